import { conditionRules } from './conditions.ts';
import { targetRules } from './targets.ts';
import { teardownRules } from './teardown.ts';

export const deployRules = [...targetRules, ...conditionRules, ...teardownRules];
