import type { Rule } from '../../core/rule.ts';
import { conditionRules } from './conditions.ts';
import { targetRules } from './targets.ts';
import { teardownRules } from './teardown.ts';

export const deployRules: readonly Rule[] = [...targetRules, ...conditionRules, ...teardownRules];
