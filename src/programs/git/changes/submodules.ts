// What a command in a repository does to the work in its submodules.
import type { DiscardEffect } from '../../../core/effects/loss.ts';
import { checkoutAt, listedSubmodules } from '../../../git/checkout.ts';
import { configFlag } from '../../../git/config.ts';
import { isInside } from '../../../support/paths.ts';
import { checkoutOf, type GitCall } from '../invocation.ts';
import { isPlainPath } from '../line.ts';
import { coversAll, discard } from './losses.ts';
import type { RepoView } from './repo-view.ts';

const MAX_NESTING = 8;

/** The folders of the submodules that are checked out, with theirs if `depth` is more than 1. */
export function submodulesOf(git: GitCall, depth = MAX_NESTING, root = checkoutOf(git)?.root): string[] {
  return (root && depth > 0 ? listedSubmodules(root) : [])
    .map((folder) => git.call.path(`${root}/${folder}`))
    .filter((folder) => folder !== root && checkoutAt(folder))
    .flatMap((folder) => [folder, ...submodulesOf(git, depth - 1, folder)]);
}

/** The same command, as if it ran in each submodule that the pathspecs take. */
export function inSubmodules(git: GitCall, pathspecs: readonly string[]): GitCall[] {
  const takes = (folder: string): boolean =>
    pathspecs.length === 0 || pathspecs.some((word) => !isPlainPath(word) || isInside(folder, git.call.path(word)));
  return submodulesOf(git)
    .filter(takes)
    .map((cwd) => ({ ...git, site: { ...git.site, cwd, path: cwd, globalArgs: [] } }));
}

/** With `--recurse-submodules` or its setting, a discard also resets each submodule. */
export function discardInSubmodules(git: GitCall, repo: RepoView, pathspecs: readonly string[]): void {
  const { options, command } = git;
  const inside = options.has('--no-recurse-submodules') ? [] : inSubmodules(git, pathspecs);
  if (inside.length === 0) return;
  const typed = git.config.filter(([key]) => key.toLowerCase() === 'submodule.recurse');
  if (!options.has('--recurse-submodules') && !configFlag([...repo.config(), ...typed], 'submodule.recurse')) return;
  const isGentle = options.has('--keep', '--merge');
  const breadth = isGentle ? 'incidental' : coversAll(git, pathspecs) ? 'whole' : 'named';
  for (const each of inside) discard(each, [], { command: `${command} --recurse-submodules`, resets: 'both', breadth });
}

/** Git refuses to remove a submodule with changes unless it is forced, but it deletes the ignored files. */
export function emptySubmodules(git: GitCall, pathspecs: readonly string[], breadth: DiscardEffect['breadth']): void {
  const isForced = git.options.has('--force');
  for (const each of inSubmodules(git, pathspecs)) {
    const clean = (cleaned: DiscardEffect['breadth'], ...args: string[]): void =>
      git.call.emit({ kind: 'clean', site: each.site, command: 'clean', breadth: cleaned, args, earlier: [] });
    clean('named', '-ffdX');
    if (!isForced) continue;
    discard(each, [], { command: `${git.command} --force`, resets: 'both', breadth });
    clean(breadth, '-ffd');
  }
}
