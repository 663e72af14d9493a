// What goes with a linked worktree besides its files: the commits that only its detached HEAD has.
import type { Salvage, SavedRef } from '../../../core/effects/loss.ts';
import { isKnown, replaceUnknown } from '../../../core/unknown.ts';
import { joinPath, realPath } from '../../../support/paths.ts';
import { matchesWildcard } from '../../../support/patterns.ts';
import { commitsOnlyOf } from './commits.ts';
import { Tree } from './status.ts';

/** Whether a worktree's folder is the one that `git worktree remove` is given: a path, or the end of one. */
export function isNamed({ cwd }: Tree, name: string): (root: string) => boolean {
  const typed = isKnown(name) ? realPath(joinPath(cwd, name)) : undefined;
  const ending = `*/${replaceUnknown(name.replace(/^\.?\//, ''), '*')}`;
  return (root) => root === typed || matchesWildcard(root, ending);
}

/** The folders of a repository's linked worktrees that `goes` picks, and their commits. */
export function lostWorktrees(tree: Tree, goes: (root: string) => boolean): { roots: string[]; git: Salvage['git'] } {
  const [main, ...linked] = (tree.ask('worktree', 'list', '--porcelain') ?? '').split('\n\n').map((record) => ({
    root: realPath(/^worktree (.+)$/m.exec(record)?.[1] ?? tree.root),
    detachedAt: /^HEAD (\w+)\ndetached$/m.exec(record)?.[1],
  }));
  const going = linked.filter(({ root }) => goes(root));
  // The worktree will be gone, so its commits come back in the main one.
  const home = new Tree(tree.host, main?.root ?? tree.root);
  const refs = going.flatMap(({ detachedAt: oid }): SavedRef[] =>
    oid ? commitsOnlyOf(home, { oid, name: 'HEAD', subject: 'a detached worktree' }, []) : [],
  );
  return {
    roots: going.map(({ root }) => root),
    git: refs.length > 0 ? { root: home.root, staged: [], refs, isSpare: false } : undefined,
  };
}
