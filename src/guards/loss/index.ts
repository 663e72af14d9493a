import type { Rule } from '../../core/rule.ts';
import { folderRules } from './folders.ts';
import { snapshotRules } from './snapshots.ts';
import { strictRules } from './strict.ts';
import { subagentRules } from './subagents.ts';
import { sweepRules } from './sweeps.ts';

export const lossRules: Rule[] = [...folderRules, ...sweepRules, ...snapshotRules, ...subagentRules, ...strictRules];
