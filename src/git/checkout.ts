// Reads git's folder layout directly: starting git would cost more than the rest of an ordinary hook call.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { listFolder, readText, statOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { joinPath, realPath } from '../support/paths.ts';
import { runGit } from './run.ts';

/** The git hooks that ctx installs. Each runs `ctx git-hook NAME ARGS...` with git's standard input. */
export const GIT_HOOKS = ['prepare-commit-msg', 'commit-msg', 'applypatch-msg', 'pre-push'] as const;
export type GitHookName = (typeof GIT_HOOKS)[number];

/** Takes a hook's place in that command, to ask that a new clone get its identity, and hooks that suit it. */
export const WIRE_CLONE = 'wire-clone';

/** In git's folder: a copy of a message that passed in prepare-commit-msg. If it stays so, commit-msg has nothing to check. */
export const MESSAGE_NOTE = 'ctx-message';

/** One working tree. All paths are real. */
export interface Checkout {
  root: string;
  gitDir: string;
  /** What a repository's worktrees share. It differs from `gitDir` in a linked worktree only. */
  commonDir: string;
}

export const isLinkedWorktree = (checkout: Checkout): boolean => checkout.gitDir !== checkout.commonDir;

export const isSubmodule = (checkout: Checkout): boolean =>
  !isLinkedWorktree(checkout) && checkout.gitDir.includes('/modules/');

/** The top of the checkout that a linked worktree was made from, or the bare repository. */
export const mainFolderOf = (checkout: Checkout): string =>
  isLinkedWorktree(checkout) ? checkout.commonDir.replace(/\/\.(git|bare)$/, '') : checkout.root;

/** The checkout whose top folder is `root`, if there is one. */
export function checkoutAt(root: string): Checkout | undefined {
  const dotGit = joinPath(root, '.git');
  // Below a file, a stat throws, which is slow.
  const stat = existsSync(dotGit) && statOf(dotGit);
  if (!stat) return undefined;
  const pointer = stat.isDirectory() ? dotGit : /^gitdir: (.+)$/m.exec(readText(dotGit) ?? '')?.[1]?.trim();
  if (!pointer) return undefined;
  const gitDir = realPath(joinPath(root, pointer));
  if (!statOf(`${gitDir}/HEAD`)) return undefined;
  const common = stat.isDirectory() ? undefined : readText(`${gitDir}/commondir`)?.trim();
  return { root, gitDir, commonDir: common ? realPath(joinPath(gitDir, common)) : gitDir };
}

/** The linked worktrees of its repository that are still there. */
export function linkedWorktreesOf({ commonDir }: Checkout): Checkout[] {
  return listFolder(`${commonDir}/worktrees`).flatMap(({ name }) => {
    const record = `${commonDir}/worktrees/${name}`;
    const dotGit = readText(`${record}/gitdir`)?.trim();
    return (dotGit && checkoutAt(realPath(path.dirname(joinPath(record, dotGit))))) || [];
  });
}

/** The checkout that a git folder belongs to: the one around it, a linked worktree, or a submodule's. */
export function checkoutOfGitDir(host: Host, gitDir: string): Checkout | undefined {
  const leadsBack = (root: string | undefined): Checkout | undefined => {
    const checkout = root === undefined ? undefined : checkoutAt(realPath(joinPath(gitDir, root)));
    return checkout?.gitDir === gitDir ? checkout : undefined;
  };
  const dotGit = readText(`${gitDir}/gitdir`)?.trim();
  return (
    leadsBack(path.dirname(dotGit ?? gitDir)) ??
    leadsBack(runGit(host, gitDir, ['config', '--file', 'config', 'core.worktree']))
  );
}

/** What the HEAD file holds where refs are kept in a reftable, which only git can read. */
const REFTABLE_HEAD = 'ref: refs/heads/.invalid';

/** The branch that is checked out or being rebased. Undefined when HEAD is detached. */
export function branchOf(host: Host, { gitDir }: Pick<Checkout, 'gitDir'>): string | undefined {
  const read = (file: string): string | undefined => readText(`${gitDir}/${file}`)?.trim();
  const branch = (ref = ''): string | undefined => /^(?:ref: )?refs\/heads\/(.+)$/.exec(ref)?.[1];
  const stored = read('HEAD');
  const head =
    stored === REFTABLE_HEAD ? runGit(host, gitDir, ['--git-dir=.', 'symbolic-ref', '--quiet', 'HEAD']) : stored;
  return branch(head) ?? branch(read('rebase-merge/head-name')) ?? branch(read('rebase-apply/head-name'));
}

/** A branch's commit, without starting git. Undefined if the branch has not moved since git packed its refs. */
export const looseTipOf = ({ commonDir }: Checkout, branch: string): string | undefined =>
  /^[\da-f]{40,}$/m.exec(readText(`${commonDir}/refs/heads/${branch}`) ?? '')?.[0];

const holds = (gitDir: string, file: string): boolean => statOf(`${gitDir}/${file}`) !== undefined;

export const isRebasing = (gitDir: string): boolean =>
  holds(gitDir, 'rebase-merge') || holds(gitDir, 'rebase-apply/rebasing');

/** An interactive rebase has stopped so that a commit can be amended. */
export const isEditingCommit = (gitDir: string): boolean => holds(gitDir, 'rebase-merge/amend');

/** The command that git has begun and not finished, if any. */
export function unfinishedCommand(gitDir: string): string | undefined {
  if (isRebasing(gitDir)) return 'rebase';
  const markers = { am: 'rebase-apply', merge: 'MERGE_HEAD', 'cherry-pick': 'CHERRY_PICK_HEAD' };
  return Object.entries(markers).find(([, file]) => holds(gitDir, file))?.[0];
}

/** The paths that a checkout's `.gitmodules` lists, as written. */
export const listedSubmodules = (root: string): string[] =>
  Array.from(
    (readText(`${root}/.gitmodules`) ?? '').matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm),
    ([, each = '']) => each,
  );
