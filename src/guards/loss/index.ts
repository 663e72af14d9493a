import { folderRules } from './folders.ts';
import { snapshotRules } from './snapshots.ts';
import { strictRules } from './strict.ts';
import { subagentRules } from './subagents.ts';
import { sweepRules } from './sweeps.ts';

export const lossRules = [...folderRules, ...sweepRules, ...snapshotRules, ...subagentRules, ...strictRules];
