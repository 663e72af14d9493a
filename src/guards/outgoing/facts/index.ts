import type { Effect, EffectOf, ToolEffect } from '../../../core/effects/index.ts';
import type { ForgeEffect, OutgoingEffect } from '../../../core/effects/outgoing.ts';
import type { Situation } from '../../../session/situation.ts';
import { memoize, once } from '../../../support/memo.ts';
import type { BaseFacts } from '../../base-facts.ts';
import { loggedInAccount } from './account.ts';
import { type Audiences, createAudiences } from './audience.ts';
import { createLeakFinder, type Exit, type FoundLeak } from './leaks.ts';
import { changesOfTool } from './tool-changes.ts';

export interface OutgoingFacts extends BaseFacts {
  outgoing: OutgoingAnswers;
}

interface OutgoingAnswers {
  audiences(): Audiences;
  /** An effect of this kind itself, or the one that an MCP tool amounts to. */
  as<K extends OutgoingEffect['kind']>(kind: K, effect: EffectOf<K | 'tool'>): EffectOf<K> | undefined;
  accountUsedBy(change: ForgeEffect): string | undefined;
  /** The foreign names and secrets that an effect would let out, without those that were there before. */
  leaksIn(effect: Exit): Promise<FoundLeak[]>;
  personalDataIn(effect: Exit): Promise<FoundLeak[]>;
}

export function createOutgoingFacts(situation: Situation, base: BaseFacts): OutgoingAnswers {
  const audiences = once(() => createAudiences(situation, base));
  const finder = once(() => createLeakFinder(situation, base, audiences()));
  const changesOf = memoize((tool: ToolEffect) => changesOfTool(tool, base.cwd));
  return {
    audiences,
    as: <K extends OutgoingEffect['kind']>(kind: K, effect: Effect) =>
      (effect.kind === 'tool' ? changesOf(effect) : [effect]).find((each): each is EffectOf<K> => each.kind === kind),
    accountUsedBy: (change) => loggedInAccount(change, base.home),
    leaksIn: memoize((effect: Exit) => finder()(effect, false)),
    personalDataIn: async (effect) => (await finder()(effect, true)).filter(({ kind }) => kind === 'personal'),
  };
}
