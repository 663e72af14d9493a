import type { Situation } from '../../session/situation.ts';
import { once } from '../../support/memo.ts';
import type { BaseFacts } from '../base-facts.ts';
import type { LossFacts } from '../loss/facts/index.ts';
import { type SharingAnswers, surveySessions } from './survey.ts';

export interface SharingFacts extends LossFacts {
  /** It reads other sessions' records, which most calls never need. */
  sharing(): SharingAnswers;
}

export const createSharingFacts = (situation: Situation, base: BaseFacts): SharingFacts['sharing'] =>
  once(() => surveySessions(situation, base));
