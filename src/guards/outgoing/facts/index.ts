import { doneBy, type Effect, type EffectOf } from '../../../core/effects/index.ts';
import type { Destination, ForgeEffect, OutgoingEffect } from '../../../core/effects/outgoing.ts';
import { runGit } from '../../../git/run.ts';
import { isComposed } from '../../../session/calls.ts';
import type { Situation } from '../../../session/situation.ts';
import { memoize, once } from '../../../support/memo.ts';
import { escapeRegExp } from '../../../support/patterns.ts';
import { areOwn, type BaseFacts } from '../../base-facts.ts';
import { isKeptOnForge } from '../../kept-branches.ts';
import { loggedInAccount } from './account.ts';
import { type Audiences, createAudiences } from './audience.ts';
import { type FilledSecret, filledSecretIn } from './filled-secrets.ts';
import { createLeakFinder, type Exit, type FoundLeak } from './leaks.ts';
import { isOwnAddress } from './own-address.ts';
import { changesOfTool } from './tool-changes.ts';

export interface OutgoingFacts extends BaseFacts {
  outgoing: OutgoingAnswers;
}

interface OutgoingAnswers {
  audiences(): Audiences;
  /** An effect of this kind itself, or the one that an MCP tool amounts to. */
  as<K extends OutgoingEffect['kind']>(kind: K, effect: EffectOf<K | 'tool'>): EffectOf<K> | undefined;
  isOwnAddress(email: string): boolean;
  accountUsedBy(change: ForgeEffect): string | undefined;
  /** Whether it takes only what the session started, or a branch whose work the remote keeps. */
  losesNothing(wipe: EffectOf<'wipe'>): boolean;
  /** Whether it is reached by ssh, is no other context's, and the repo's committed files name it. */
  isProjectServer(to: Destination): boolean;
  /** Whether all that is sent is scratch files of the agent's own text. */
  isOwnText(upload: EffectOf<'upload'>): boolean;
  /** The foreign names and secrets that an effect would let out, without those that were there before. */
  leaksIn(effect: Exit): FoundLeak[];
  personalDataIn(effect: Exit): FoundLeak[];
  filledSecretIn(send: EffectOf<'send'>): FilledSecret | undefined;
}

export function createOutgoingFacts(situation: Situation, base: BaseFacts): OutgoingAnswers {
  const audiences = once(() => createAudiences(situation, base));
  const finder = once(() => createLeakFinder(situation, base, audiences()));
  const changesOf = memoize((tool: EffectOf<'tool'>) =>
    changesOfTool(tool, base.cwd).map((deed): Effect => doneBy(tool.by, deed)),
  );
  function holdsOwnText(file: string, upload: EffectOf<'upload'>): boolean {
    const { effects, placeOf, work } = base;
    const writes = effects
      .slice(0, effects.indexOf(upload))
      .flatMap((each) => (each.kind === 'write' && each.path === file ? each : []));
    if (!placeOf(file)?.scratch || !writes.every((write) => isComposed(write, effects))) return false;
    return writes.some(({ how }) => how === 'replace') || work()?.hasComposed(file) === true;
  }
  function isProjectServer(to: Destination): boolean {
    const root = base.activeRepo?.path;
    if (!root || to.type !== 'host' || to.alias === undefined || !/^[\w-]+(\.[\w-]+)+$/.test(to.host)) return false;
    if (situation.owners.holdersOfHost(to.host, to.alias).length > 0) return false;
    const pattern = `(^|[^[:alnum:]._-])${escapeRegExp(to.host)}($|[^[:alnum:]._-]|\\.($|[^[:alnum:]]))`;
    return runGit(situation.host, root, ['grep', '-qIE', pattern, 'HEAD', '--']) !== undefined;
  }
  return {
    audiences,
    isProjectServer,
    losesNothing: (wipe) =>
      wipe.branch ? isKeptOnForge(situation.host, wipe, base) : areOwn(wipe.removes ?? [], base),
    isOwnText: (upload) => Boolean(upload.body?.length && upload.body.every((file) => holdsOwnText(file, upload))),
    as: <K extends OutgoingEffect['kind']>(kind: K, effect: Effect) =>
      (effect.kind === 'tool' ? changesOf(effect) : [effect]).find((each): each is EffectOf<K> => each.kind === kind),
    isOwnAddress: (email) => isOwnAddress(situation.host, email, base),
    accountUsedBy: (change) => loggedInAccount(change, base.home),
    leaksIn: memoize((effect: Exit) => finder()(effect, false)),
    filledSecretIn: (send) => filledSecretIn(send, base, audiences),
    personalDataIn: (effect) => finder()(effect, true).filter(({ kind }) => kind === 'personal'),
  };
}
