// What git's own discards would lose.
import path from 'node:path';
import type { CleanEffect, DiscardEffect, Keeping, Salvage } from '../../../core/effects/loss.ts';
import { entryOf } from '../../../support/files.ts';
import { isInside } from '../../../support/paths.ts';
import { changesIn, type StatusEntry, type Tree } from './status.ts';

const TAKEN: ReadonlyArray<StatusEntry['standing']> = ['tracked', 'untracked', 'ignored'];

/** Where a change's content is by the time the earlier commands of the line have run. */
export function afterKeeping(change: StatusEntry, earlier: readonly Keeping[]) {
  let state = { standing: change.standing, isUnstaged: change.isUnstaged, isStaged: change.staged !== undefined };
  for (const { how, paths, takes } of earlier) {
    const isCovered = paths?.some((each) => isInside(change.path, each)) ?? true;
    if (!isCovered || TAKEN.indexOf(state.standing) > TAKEN.indexOf(takes)) continue;
    if (how === 'commit') state.isStaged = false;
    else
      state = {
        standing: 'tracked',
        isUnstaged: false,
        isStaged: how === 'stage' && (state.isStaged || state.isUnstaged),
      };
  }
  return state;
}

/** Git silently overwrites an untracked file if the commit has one of that name. */
function untrackedInTheWay(tree: Tree, { source, pathspecs }: DiscardEffect): StatusEntry[] {
  const args = ['diff-index', '--cached', '--name-only', '-z', '--diff-filter=D', `${source}`, '--', ...pathspecs];
  return tree
    .records(...args)
    .map((name) => path.join(tree.root, name))
    .filter((file) => entryOf(file)?.isDirectory() === false)
    .map((file) => ({ path: file, standing: 'untracked', isUnstaged: true }));
}

export function lostByDiscard(tree: Tree, effect: DiscardEffect): Salvage {
  const { resets, earlier, pathspecs, source, breadth } = effect;
  const mayStageUntracked = earlier.some(({ how }) => how === 'stage');
  const changes = changesIn(tree, pathspecs, mayStageUntracked ? 'untracked' : 'tracked') ?? [];
  // HEAD has nothing that the index lacks unless a deletion is staged, which is listed as a change.
  const mayOverwrite = resets !== 'index' && source && (source !== 'HEAD' || changes.some(isStagedDeletion));
  const inTheWay = mayOverwrite ? untrackedInTheWay(tree, effect) : [];

  const isLost = (change: StatusEntry, steps: readonly Keeping[]): boolean => {
    const { standing, isStaged, isUnstaged } = afterKeeping(change, steps);
    if (standing !== 'tracked') return inTheWay.includes(change);
    if (resets === 'index') return isStaged && (isUnstaged || !entryOf(change.path));
    return isUnstaged || (resets === 'both' && isStaged);
  };
  // An earlier command may fail, so what it should keep is saved all the same.
  const atRisk = [...changes, ...inTheWay].filter((change) => isLost(change, []) || isLost(change, earlier));
  const lost = new Set(breadth === 'incidental' ? [] : atRisk.filter((change) => isLost(change, earlier)));
  const pathsOf = (list: Iterable<StatusEntry>): string[] =>
    resets === 'index' ? [] : [...list].map((each) => each.path);
  const staged = resets === 'files' ? [] : atRisk.flatMap((change) => change.staged ?? []);
  return {
    files: pathsOf(lost),
    spare: pathsOf(atRisk.filter((change) => !lost.has(change))),
    git: staged.length > 0 ? { root: tree.root, staged, refs: [], isSpare: lost.size === 0 } : undefined,
  };
}

const isStagedDeletion = ({ standing, staged, isUnstaged }: StatusEntry): boolean =>
  standing === 'tracked' && !staged && !isUnstaged;

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/** Git puts an unusual name in quotes, with the escapes of C. */
const unquoted = (name: string): string =>
  name.startsWith('"')
    ? name
        .slice(1, -1)
        .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
          code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
        )
    : name;

/** The files and folders that `git clean` would remove, in git's own words. */
export const cleanedBy = (tree: Tree, { args }: CleanEffect): string[] =>
  tree
    .lines('-c', 'core.quotePath=false', 'clean', '-n', ...args)
    .flatMap((line) => /^Would remove (.+)$/s.exec(line)?.[1] ?? [])
    .map((name) => path.resolve(tree.cwd, unquoted(name)));
