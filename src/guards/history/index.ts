import { branchRules } from './branches.ts';
import { commitRules } from './commits.ts';
import { identityRules } from './identity.ts';
import { pushRules } from './pushes.ts';
import { remoteRules } from './remotes.ts';

export const historyRules = [...remoteRules, ...branchRules, ...pushRules, ...commitRules, ...identityRules];
