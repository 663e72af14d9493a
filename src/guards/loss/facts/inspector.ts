// The questions about loss that need git. Most tool calls ask none of them.
import path from 'node:path';
import type { Target } from '../../../core/effects/files.ts';
import type { GitSite } from '../../../core/effects/git.ts';
import type { CleanEffect, LossEffect, RemoveWorktreeEffect, Salvage } from '../../../core/effects/loss.ts';
import { isKnown, isLocated, knownPart, replaceUnknown } from '../../../core/unknown.ts';
import { type Checkout, isLinkedWorktree } from '../../../git/checkout.ts';
import { Repository } from '../../../git/repository.ts';
import type { Situation } from '../../../session/situation.ts';
import { isFolder } from '../../../support/files.ts';
import { memoize } from '../../../support/memo.ts';
import { isInside, joinPath, realPath } from '../../../support/paths.ts';
import { matchesWildcard } from '../../../support/patterns.ts';
import type { BaseFacts } from '../../base-facts.ts';
import { lostByDrop, lostByStashDrop } from './commits.ts';
import { changesIn, type StatusEntry, Tree } from './status.ts';
import { type Casualty, contentsOf, LossSurvey } from './survey.ts';
import { afterKeeping, cleanedBy, lostByDiscard } from './uncommitted.ts';

export interface LostWork extends Salvage {
  /** Those of `files` that git has never seen. */
  untracked?: string[];
  /** A worktree that would go as a whole, with uncommitted work in it. */
  dirtyWorktree?: string;
}

export interface Inspector {
  lostUnder(target: Target): LostWork;
  lostBy(effect: LossEffect): LostWork;
}

const MAX_PATHSPECS = 100;

function lossOf(casualties: readonly Casualty[]): LostWork {
  const real = casualties.filter(({ isSpare }) => !isSpare);
  const pathsOf = (list: readonly Casualty[]): string[] => list.map((each) => each.path);
  return {
    files: pathsOf(real),
    spare: pathsOf(casualties.filter(({ isSpare }) => isSpare)),
    untracked: pathsOf(real.filter(({ standing }) => standing !== 'tracked')),
    dirtyWorktree: real.find(({ worktree, standing }) => worktree && standing !== 'ignored')?.worktree,
  };
}

export function createInspector({ host }: Situation, { effects, placeOf }: BaseFacts): Inspector {
  const checkoutOf = (file: string): Checkout | undefined => placeOf(file)?.innermost;
  const targets = effects.flatMap((effect) =>
    (effect.kind === 'delete' || effect.kind === 'write') && isLocated(effect.path) ? knownPart(effect.path) : [],
  );

  const statusOf = (root: string, tops: readonly string[]): StatusEntry[] | undefined => {
    const pathspecs =
      tops.length > MAX_PATHSPECS ? ['.'] : tops.map((top) => `:(literal)${path.relative(root, top) || '.'}`);
    return changesIn(new Tree(host, root), pathspecs, 'ignored');
  };
  // One status answers for all the targets that a line has in a checkout.
  const targetsIn = memoize((root: string) => new Set(targets.filter((file) => checkoutOf(file)?.root === root)));
  const statusOfTargets = memoize((root: string) => statusOf(root, [...targetsIn(root)]));
  const statusOfAll = memoize((root: string) => statusOf(root, [root]));
  const changesOf = ({ root }: Checkout, top: string): StatusEntry[] | undefined =>
    (targetsIn(root).has(top) ? statusOfTargets : statusOfAll)(root);
  const survey = (target: Target): Casualty[] => new LossSurvey(host, changesOf, target).run(checkoutOf(target.path));

  function lostUnder(target: Target): LostWork {
    const loss = lossOf(survey(target));
    if (loss.files.length === 0 || target.select || !isFolder(target.path)) return loss;
    // Undoing a folder's deletion should bring back the folder, not only the part of it that git lacks.
    const contents = contentsOf(target.path);
    return contents ? { ...loss, spare: [...loss.spare, ...contents] } : { ...loss, leftToGit: [target.path] };
  }

  function treeOf(site: GitSite): Tree | undefined {
    const { cwd, globalArgs } = site;
    if (!isKnown(cwd) || !isFolder(cwd) || !globalArgs.every(isKnown)) return undefined;
    const root =
      (globalArgs.length === 0 && checkoutOf(site.path)?.root) ||
      new Repository(host, site).ask('rev-parse', '--show-toplevel');
    return root ? new Tree(host, root, site) : undefined;
  }

  function lostByClean(tree: Tree, effect: CleanEffect): LostWork {
    const casualties = cleanedBy(tree, effect).flatMap((file) => survey({ path: file, recursive: true }));
    const isSpare = (each: Casualty): boolean =>
      afterKeeping({ ...each, isUnstaged: true }, effect.earlier).standing === 'tracked' ||
      // A file that only looks like build output may go if git ignores it, or if the command names it.
      (each.isSpare && (each.standing === 'ignored' || effect.breadth === 'named'));
    return lossOf(casualties.map((each) => ({ ...each, isSpare: isSpare(each) })));
  }

  function lostWithWorktree(tree: Tree, { name, force }: RemoveWorktreeEffect): LostWork {
    const typed = isKnown(name) ? realPath(joinPath(tree.cwd, name)) : undefined;
    const ending = `*/${replaceUnknown(name.replace(/^\.?\//, ''), '*')}`;
    const roots = tree
      .lines('worktree', 'list', '--porcelain')
      .flatMap((line) => /^worktree (.+)$/.exec(line)?.[1] ?? [])
      .map((root) => checkoutOf(realPath(root)))
      .flatMap((checkout) => (checkout && isLinkedWorktree(checkout) ? checkout.root : []))
      .filter((root) => root === typed || matchesWildcard(root, ending));
    const casualties = roots.flatMap((root) => survey({ path: root, recursive: true }));
    // Without force, git refuses a worktree with changes, but it deletes ignored files.
    return lossOf(casualties.filter(({ standing }) => force || standing === 'ignored'));
  }

  function lostBy(effect: LossEffect): LostWork {
    const tree = treeOf(effect.site);
    if (!tree || effect.kind === 'erase-history') return lossOf([]);
    if (effect.kind === 'discard') return lostByDiscard(tree, effect);
    if (effect.kind === 'clean') return lostByClean(tree, effect);
    if (effect.kind === 'remove-worktree') return lostWithWorktree(tree, effect);
    if (effect.kind === 'drop-stash') return lostByStashDrop(tree, effect);
    const dropped = effects.flatMap((each) =>
      each.kind === 'drop-ref' && isInside(each.site.path, tree.root) ? each.ref : [],
    );
    return lostByDrop(tree, effect, dropped);
  }

  return { lostUnder, lostBy };
}
