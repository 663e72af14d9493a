// Everything that a rule may ask. Each answer is worked out only when it is asked for.
import type { Effect } from '../core/effects/index.ts';
import type { Situation } from '../session/situation.ts';
import { type BaseFacts, createBaseFacts } from './base-facts.ts';
import { createDeployFacts, type DeployFacts } from './deploy/facts.ts';
import { createDisciplineFacts, type DisciplineFacts } from './disciplines/facts.ts';
import { createHistoryFacts, type HistoryFacts } from './history/facts.ts';
import { createLossFacts, type LossFacts } from './loss/facts/index.ts';
import { createOutgoingFacts, type OutgoingFacts } from './outgoing/facts/index.ts';
import { createGuardFacts, type GuardFacts } from './self/facts.ts';
import { createFileFacts, type FileFacts } from './zones/facts.ts';

export interface Facts extends BaseFacts {
  files: FileFacts;
  guard: GuardFacts;
  history: HistoryFacts;
  loss: LossFacts;
  deploy: DeployFacts;
  outgoing: OutgoingFacts;
  disciplines: DisciplineFacts;
}

export function createFacts(situation: Situation, effects: readonly Effect[]): Facts {
  const base = createBaseFacts(situation, effects);
  return {
    ...base,
    files: createFileFacts(situation, base),
    guard: createGuardFacts(situation, base),
    history: createHistoryFacts(situation, base),
    loss: createLossFacts(situation, base),
    deploy: createDeployFacts(situation, base),
    outgoing: createOutgoingFacts(situation, base),
    disciplines: createDisciplineFacts(situation, base),
  };
}
