// The only place that knows every family of rules.

import type { Effect } from '../core/effects/index.ts';
import type { Rule } from '../core/rule.ts';
import type { Situation } from '../session/situation.ts';
import { createBaseFacts } from './base-facts.ts';
import { boundaryRules } from './boundary/rules.ts';
import { conditionRules } from './deploy/conditions.ts';
import { createDeployFacts, type DeployFacts } from './deploy/facts.ts';
import { targetRules } from './deploy/targets.ts';
import { teardownRules } from './deploy/teardown.ts';
import { createDisciplineFacts, type DisciplineFacts } from './disciplines/facts.ts';
import { disciplineRules } from './disciplines/rules.ts';
import { branchRules } from './history/branches.ts';
import { commitRules } from './history/commits.ts';
import { createHistoryFacts, type HistoryFacts } from './history/facts.ts';
import { identityRules } from './history/identity.ts';
import { pushRules } from './history/pushes.ts';
import { remoteRules } from './history/remotes.ts';
import { createLossFacts, type LossFacts } from './loss/facts/index.ts';
import { folderRules } from './loss/folders.ts';
import { snapshotRules } from './loss/snapshots.ts';
import { strictRules } from './loss/strict.ts';
import { subagentRules } from './loss/subagents.ts';
import { sweepRules } from './loss/sweeps.ts';
import { createOutgoingFacts } from './outgoing/facts/index.ts';
import { forgeRules } from './outgoing/forge.ts';
import { leakRules } from './outgoing/leaks.ts';
import { sendingRules } from './outgoing/sending.ts';
import { wipeRules } from './outgoing/wipes.ts';
import { createGuardFacts, type GuardFacts } from './self/facts.ts';
import { guardRules } from './self/rules.ts';
import { createSharingFacts, type SharingFacts } from './sharing/facts.ts';
import { sharingRules } from './sharing/rules.ts';
import { createSystemFacts, type SystemFacts } from './systems/facts.ts';
import { systemRules } from './systems/rules.ts';
import { createFileFacts } from './zones/facts.ts';
import { protectedPathRules } from './zones/protected-paths.ts';
import { zoneRules } from './zones/secrets.ts';

export type Facts = GuardFacts & SystemFacts & HistoryFacts & LossFacts & SharingFacts & DeployFacts & DisciplineFacts;

/** Of two findings in one tier about one effect, the earlier rule's is shown. */
export const RULES: ReadonlyArray<Rule<Facts>> = [
  ...guardRules,
  ...boundaryRules,
  ...systemRules,
  ...zoneRules,
  ...protectedPathRules,
  ...remoteRules,
  ...branchRules,
  ...pushRules,
  ...commitRules,
  ...identityRules,
  ...forgeRules,
  ...leakRules,
  ...sendingRules,
  ...wipeRules,
  ...targetRules,
  ...conditionRules,
  ...teardownRules,
  ...folderRules,
  ...sharingRules,
  ...sweepRules,
  ...snapshotRules,
  ...subagentRules,
  ...strictRules,
  ...disciplineRules,
];

/** Undefined for a rule of the user's own, and for a refusal that no rule makes. */
export const builtInRule = (id: string | undefined): Rule | undefined => RULES.find((rule) => rule.id === id);

/** Each answer is worked out only when a rule asks for it. */
export function createFacts(situation: Situation, effects: readonly Effect[]): Facts {
  const base = createBaseFacts(situation, effects);
  return {
    ...base,
    files: createFileFacts(situation, base),
    guard: createGuardFacts(situation, base),
    systems: createSystemFacts(situation, base),
    history: createHistoryFacts(situation, base),
    loss: createLossFacts(situation, base),
    sharing: createSharingFacts(situation, base),
    deploy: createDeployFacts(situation, base),
    outgoing: createOutgoingFacts(situation, base),
    disciplines: createDisciplineFacts(base),
  };
}
