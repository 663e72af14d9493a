// What an effect would surely lose for good. What it only may lose is left to the checkpoint before its call.

import path from 'node:path';
import { programOf } from '../../../core/effects/commands.ts';
import type { Target } from '../../../core/effects/files.ts';
import type { Effect, EffectOf } from '../../../core/effects/index.ts';
import type { LossEffect } from '../../../core/effects/loss.ts';
import { isKnown, isLocated } from '../../../core/unknown.ts';
import type { Situation } from '../../../session/situation.ts';
import { entryOf } from '../../../support/files.ts';
import { memoize, once } from '../../../support/memo.ts';
import { looksLikeOutput } from '../../../support/output-names.ts';
import { isInside } from '../../../support/paths.ts';
import type { BaseFacts } from '../../base-facts.ts';
import { overwrittenBy, type ZoneFacts } from '../../zones/facts.ts';
import { standingInIndex } from './index-file.ts';
import { createInspector } from './inspector.ts';
import { type LostWork, NOTHING, together } from './lost-work.ts';
import { createPlaceFacts, type PlaceFacts } from './places.ts';
import { asSelection } from './reach.ts';
import { Allowance, SMALL } from './spare.ts';

export type LosingEffect = EffectOf<'delete' | 'write' | LossEffect['kind']>;

export interface LossFacts extends ZoneFacts {
  loss: LossAnswers;
}

interface LossAnswers extends PlaceFacts {
  of(effect: LosingEffect): LostWork;
  /** Whether a change under the home folder is small: a delete of named files or the session's own folder, or a move into a repo. */
  isTidying(effect: EffectOf<'delete'>): boolean;
}

/** Whether `git rm` or `git clean` is behind a delete. Those spare what git does not know, or have their own effects. */
export const isByGit = ({ by }: Effect): boolean => programOf(by) === 'git';

const isDestruction = ({ movedTo }: EffectOf<'delete'>): boolean => movedTo === undefined || movedTo === '/dev/null';

export function createLossFacts(situation: Situation, base: BaseFacts): LossAnswers {
  const { effects, placeOf, home, owners } = base;
  const places = createPlaceFacts(situation, base);
  const inspector = once(() => createInspector(situation, base));

  /** Other rules deny these, and a walk through them could take minutes. */
  const isBeyondSaving = (file: string): boolean =>
    !placeOf(file)?.root && (isInside(home, file) || path.dirname(file) === '/' || owners.reposUnder(file).length > 0);

  function lostAt(target: Target, isOverwrite: boolean): LostWork {
    const file = target.path;
    const entry = entryOf(file);
    if (!entry || places.isScratch(target)) return NOTHING;
    if (entry.isDirectory() && (!target.recursive || (!isOverwrite && isBeyondSaving(file)))) return NOTHING;
    if (isOverwrite && entry.isFile() && entry.size === 0) return NOTHING;
    const checkout = placeOf(file)?.innermost;
    if (/\/\.git\/.*\.lock$/.test(file)) return NOTHING;
    if (entry.isFile() && !looksLikeOutput(path.relative(checkout?.root ?? home, file))) {
      const standing = checkout ? standingInIndex(checkout, file, entry) : 'untracked';
      if (standing === 'untracked') return { files: [file], spare: [], untracked: [file] };
      if (standing === 'changed') return { files: [file], spare: [] };
      // An unchanged file may still hold staged work. Only a delete, which is rare, starts git to find out.
      if (standing === 'unchanged' && isOverwrite) return NOTHING;
    }
    // A filter that ctx knows nothing about probably matches none of these.
    const isVague = target.select?.exact === false && target.select.names.length === 0;
    return isVague ? NOTHING : inspector().lostUnder(target);
  }

  const moves = once(() =>
    effects.filter(
      (each): each is EffectOf<'delete'> => each.kind === 'delete' && !isDestruction(each) && isKnown(each.path),
    ),
  );

  /** The present places of the files that earlier commands of the line move into a target. */
  const movedInto = (target: Effect & Target): Target[] =>
    moves().flatMap((move) => {
      const { path: from, movedTo = '' } = move;
      const isWhole = target.recursive && !target.select ? isInside(movedTo, target.path) : movedTo === target.path;
      if (!(isWhole || isInside(target.path, movedTo)) || effects.indexOf(move) > effects.indexOf(target)) return [];
      return isWhole ? move : { ...target, path: from + target.path.slice(movedTo.length) };
    });

  function lostByDelete(effect: EffectOf<'delete'>): LostWork {
    if (isByGit(effect) || !isDestruction(effect) || !isLocated(effect.path)) return NOTHING;
    // A partly unknown name deletes just one of the files that fit it.
    if (!isKnown(effect.path) && !effect.recursive) return NOTHING;
    if (places.isCache(effect) && movedInto(effect).length === 0) return NOTHING;
    return together([asSelection(effect), ...movedInto(effect)].map((target) => lostAt(target, false)));
  }

  function lostByWrite(effect: EffectOf<'write'>): LostWork {
    const { how, from } = effect;
    if (how !== 'replace' || !isKnown(effect.path)) return NOTHING;
    if (from && effect.recursive) return lostAt({ ...effect, select: overwrittenBy(effect) }, true);
    // A move's own write has its source in `from`.
    const arrived = movedInto(effect).filter((target) => !from?.includes(target.path));
    return together([effect, ...arrived].map((target) => lostAt(target, true)));
  }

  function isSmall({ files, leftOut = [] }: LostWork): boolean {
    const allowance = new Allowance(SMALL);
    return leftOut.length === 0 && files.every((each) => allowance.takes(entryOf(each)?.size ?? 0));
  }

  function isTidying(effect: EffectOf<'delete'>): boolean {
    const { path: file, select, movedTo = '' } = effect;
    if (!isKnown(file) || !isInside(file, home) || isBeyondSaving(file)) return false;
    if (!isDestruction(effect)) return placeOf(movedTo)?.repo !== undefined && isSmall(lostAt(effect, false));
    const entry = entryOf(file);
    // A missing folder near the top is more likely a slip than a leftover.
    if (!entry) return path.relative(home, file).split('/').length > 2 && movedInto(effect).length === 0;
    const isNamed = select
      ? select.names.length > 0 && select.names.every((name) => /\w/.test(name))
      : !entry.isDirectory() && !effect.isUnnamed && places.emptiedOf(path.dirname(file)) <= SMALL.files;
    if (!isNamed && (select || !base.work()?.callsAbove('created', file).length)) return false;
    return isSmall(lostByDelete(effect));
  }

  return {
    ...places,
    isTidying,
    of: memoize((effect: LosingEffect): LostWork => {
      if (effect.kind === 'delete') return lostByDelete(effect);
      if (effect.kind === 'write') return lostByWrite(effect);
      return places.isScratch({ path: effect.site.path }) ? NOTHING : inspector().lostBy(effect);
    }),
  };
}
