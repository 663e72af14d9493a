// What an effect would lose for good.
import path from 'node:path';
import type { DeleteEffect, Selection, Target, WriteEffect } from '../../../core/effects/files.ts';
import type { Effect } from '../../../core/effects/index.ts';
import type { LossEffect } from '../../../core/effects/loss.ts';
import { isKnown, isLocated } from '../../../core/unknown.ts';
import type { Situation } from '../../../session/situation.ts';
import { entryOf } from '../../../support/files.ts';
import { memoize, once } from '../../../support/memo.ts';
import { isInside } from '../../../support/paths.ts';
import type { BaseFacts } from '../../base-facts.ts';
import type { ZoneFacts } from '../../zones/facts.ts';
import { standingInIndex } from './index-file.ts';
import { createInspector, type LostWork } from './inspector.ts';
import { createPlaceFacts, type PlaceFacts } from './places.ts';
import { asSelection } from './reach.ts';
import { regenerability } from './regenerable.ts';

export type LosingEffect = DeleteEffect | WriteEffect | LossEffect;

export interface LossFacts extends ZoneFacts {
  loss: LossAnswers;
}

interface LossAnswers extends PlaceFacts {
  of(effect: LosingEffect): LostWork;
  /** Whether `git rm` or `git clean` is behind a delete. Those spare what git does not know, or have their own effects. */
  isByGit(effect: DeleteEffect): boolean;
}

const NOTHING: LostWork = { files: [], spare: [] };

/** What a copy into a folder overwrites: the files that its source has too. */
function overwrittenBy({ path: top, from = [], select }: WriteEffect): Selection {
  const sourcesOf = (file: string): string[] => from.map((source) => source + file.slice(top.length));
  const isCopied = (source: string): boolean =>
    entryOf(source) !== undefined && (select?.matches(source, false) ?? true);
  return {
    matches: (file, isFolder) => !isFolder && sourcesOf(file).some(isCopied),
    enters: (folder) => sourcesOf(folder).some((source) => entryOf(source)),
    exact: true,
    names: [],
  };
}

const asSpare = ({ files, spare }: LostWork): LostWork => ({ files: [], spare: [...files, ...spare] });

const together = (losses: readonly LostWork[]): LostWork => ({
  ...losses[0],
  files: losses.flatMap(({ files }) => files),
  spare: losses.flatMap(({ spare }) => spare),
});

const isDestruction = ({ movedTo }: DeleteEffect): boolean => movedTo === undefined || movedTo === '/dev/null';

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
    const regenerable = regenerability(path.relative(checkout?.root ?? home, file));
    if (regenerable === 'surely' || /\/\.git\/.*\.lock$/.test(file)) return NOTHING;
    if (entry.isFile() && !regenerable) {
      const standing = checkout ? standingInIndex(checkout, file, entry) : 'untracked';
      if (standing === 'untracked') return { files: [file], spare: [], untracked: [file] };
      if (standing === 'changed') return { files: [file], spare: [] };
      // An unchanged file may still hold staged work. Only a delete, which is rare, starts git to find out.
      if (standing === 'unchanged' && isOverwrite) return NOTHING;
    }
    const loss = inspector().lostUnder(target);
    // A filter that ctx knows nothing about probably matches none of these, so they are saved only if that is cheap.
    const isVague = target.select?.exact === false && target.select.names.length === 0;
    return isVague ? asSpare(loss) : loss;
  }

  const moves = once(() =>
    effects.filter(
      (each): each is DeleteEffect => each.kind === 'delete' && !isDestruction(each) && isKnown(each.path),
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

  function lostByDelete(effect: DeleteEffect): LostWork {
    if (!isDestruction(effect) || !isLocated(effect.path) || isByGit(effect)) return NOTHING;
    const loss = together([asSelection(effect), ...movedInto(effect)].map((target) => lostAt(target, false)));
    // A partly unknown name deletes just one of the files that fit it, so they are saved only if that is cheap.
    return isKnown(effect.path) || effect.recursive ? loss : asSpare(loss);
  }

  function lostByWrite(effect: WriteEffect): LostWork {
    if (effect.how !== 'replace' || !isKnown(effect.path)) return NOTHING;
    if (effect.from && effect.recursive) return lostAt({ ...effect, select: overwrittenBy(effect) }, true);
    // A move's own write has its source in `from`.
    const arrived = movedInto(effect).filter((target) => !effect.from?.includes(target.path));
    return together([effect, ...arrived].map((target) => lostAt(target, true)));
  }

  const byGit = once(() => {
    let program = '';
    const isGits = (effect: Effect): boolean => {
      if (effect.kind === 'run') program = path.basename(effect.argv[0] ?? '');
      return effect.kind === 'delete' && program === 'git';
    };
    return new Set(effects.filter(isGits));
  });
  const isByGit = (effect: DeleteEffect): boolean => byGit().has(effect);

  return {
    ...places,
    isByGit,
    of: memoize((effect: LosingEffect): LostWork => {
      if (effect.kind === 'delete') return lostByDelete(effect);
      if (effect.kind === 'write') return lostByWrite(effect);
      return places.isScratch({ path: effect.site.path }) ? NOTHING : inspector().lostBy(effect);
    }),
  };
}
