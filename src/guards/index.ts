import type { Rule } from '../core/rule.ts';
import { boundaryRules } from './boundary/rules.ts';
import { deployRules } from './deploy/index.ts';
import { disciplineRules } from './disciplines/rules.ts';
import { historyRules } from './history/index.ts';
import { lossRules } from './loss/index.ts';
import { outgoingRules } from './outgoing/index.ts';
import { guardRules } from './self/rules.ts';
import { protectedPathRules } from './zones/protected-paths.ts';
import { zoneRules } from './zones/secrets.ts';

/** Of two findings in one tier about one effect, the earlier rule's is shown. */
export const RULES: readonly Rule[] = [
  ...guardRules,
  ...boundaryRules,
  ...zoneRules,
  ...protectedPathRules,
  ...historyRules,
  ...outgoingRules,
  ...deployRules,
  ...lossRules,
  ...disciplineRules,
];
