// The files that git does not track, and yet replaces or drops when it fills a working tree.
import path from 'node:path';
import type { CheckOutEffect, NarrowEffect } from '../../../core/effects/loss.ts';
import { entryOf } from '../../../support/files.ts';
import { memoize } from '../../../support/memo.ts';
import { isInside, selfAndParents } from '../../../support/paths.ts';
import type { Tree } from './status.ts';

/** What stands where these files would go: a file or folder of that name, or a file in the place of a folder above. */
function obstaclesTo({ root }: Tree, names: readonly string[]): string[] {
  const obstacleAbove = memoize((folder: string): string | undefined =>
    [...selfAndParents(folder)].findLast((each) => isInside(each, root) && entryOf(each)?.isDirectory() === false),
  );
  const found = [...new Set(names)].flatMap((name) => {
    const file = path.join(root, name);
    return obstacleAbove(path.dirname(file)) ?? (entryOf(file) ? file : []);
  });
  return [...new Set(found)];
}

/** What stands in the way of the files that a commit has and the index lacks. */
export function inTheWayOf(tree: Tree, source: string, pathspecs: readonly string[] = []): string[] {
  const options = ['--cached', '--name-only', '-z', '--diff-filter=D', '--ignore-submodules', '--end-of-options'];
  return obstaclesTo(tree, tree.records('diff-index', ...options, source, '--', ...pathspecs));
}

const ADDED_OR_DELETED = ['--format=', '--name-only', '-z', '--no-renames', '--no-relative', '--diff-filter=AD'];

/** A commit that is replayed may add a file that the next one takes out again, so the tip alone does not tell. */
export function inTheWayOfCheckOut(tree: Tree, { sources, replayed = [] }: CheckOutEffect): string[] {
  const log = ['log', '--no-show-signature', '--no-walk', ...ADDED_OR_DELETED, '--end-of-options', ...replayed, '--'];
  const touched = replayed.length > 0 ? obstaclesTo(tree, tree.records(...log)) : [];
  return [...touched, ...sources.flatMap((source) => inTheWayOf(tree, source))];
}

/** The tracked folders that a sparse checkout leaves out. Git removes each with the ignored files in it. */
export function foldersOutside(tree: Tree, { folders, adds }: NarrowEffect): string[] {
  const listed = adds ? tree.lines('-c', 'core.quotePath=false', 'sparse-checkout', 'list') : [];
  const kept = [...folders, ...listed.map((name) => path.join(tree.root, name))];
  const isAboveKept = (folder: string): boolean => folder === tree.root || kept.some((each) => isInside(each, folder));
  return tree
    .records('ls-tree', '-d', '-r', '-z', '--name-only', '--full-tree', 'HEAD')
    .map((name) => path.join(tree.root, name))
    .filter((folder) => !isAboveKept(folder) && !kept.some((each) => isInside(folder, each)))
    .filter((folder) => isAboveKept(path.dirname(folder)) && entryOf(folder));
}
