// Commands that change which branch a working tree is on.
import path from 'node:path';
import { isKnown, UNKNOWN } from '../../../core/unknown.ts';
import { branchIn, HEADS, REMOTES } from '../../../git/refs.ts';
import { entryOf } from '../../../support/files.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import type { GitCall } from '../invocation.ts';
import { createBranch, setUpstream } from './branches.ts';
import type { Head } from './line.ts';
import type { HistoryReader, RepoView } from './repo-view.ts';

const CREATES = ['-b', '-c', '--create', '--orphan'];
const OVERWRITES = ['-B', '-C', '--force-create'];

/** The branch that -b and its kin make, if any. */
function newBranch(repo: RepoView, options: Options, start = 'HEAD'): Head | undefined {
  const tracked = options.has('-t', '--track') ? repo.disk.remoteBranchIn(start) : undefined;
  const branch = options.value(...CREATES, ...OVERWRITES) ?? tracked;
  if (branch === undefined) return undefined;
  createBranch(repo, branch, start, options.has(...OVERWRITES), options);
  return { branch };
}

function previousHead(repo: RepoView, word: string): Head {
  if (repo.tree.previous) return repo.tree.previous;
  const ref = repo.disk.ask('rev-parse', '--symbolic-full-name', word === '-' ? '@{-1}' : word);
  return { branch: branchIn(ref ?? '') };
}

/** Where a name takes HEAD: to a branch, to a remote's branch of that name, or to a commit. Undefined if to none. */
function headFor(repo: RepoView, word: string): Head | undefined {
  if (word === '-' || /^@\{-\d+\}$/.test(word)) return previousHead(repo, word);
  if (word === 'HEAD') return repo.head;
  if (!isKnown(word) || repo.hasBranch(word)) return { branch: word };
  if (repo.disk.commitOf(repo.revision(word)) || word === 'FETCH_HEAD') return { revision: repo.revision(word) };
  const [copy] = repo.disk.remoteCopies(word);
  if (!copy) return undefined;
  repo.tree.shared.refs.set(HEADS + word, true);
  repo.tree.shared.tips.set(word, copy);
  setUpstream(repo, word, copy.slice(REMOTES.length, -word.length - 1), word);
  return { branch: word };
}

const namesFiles = ({ call }: GitCall, repo: RepoView, word: string): boolean =>
  /[*?:]|^\./.test(word) || entryOf(call.path(word)) !== undefined || Boolean(repo.disk.ask('ls-files', '--', word));

function destination(git: GitCall, repo: RepoView, options: Options): Head | undefined {
  const { operands, dashesAt = operands.length } = options;
  const [word] = operands;
  const created = newBranch(repo, options, word);
  if (created) return created;
  if (options.has('-d', '--detach')) return { revision: repo.revision(word ?? 'HEAD') };
  const mayNameFiles = git.command === 'checkout';
  if (!word || (mayNameFiles && (operands.length > 1 || dashesAt === 0))) return undefined;
  if (options.has('-p', '--patch', '--ours', '--theirs')) return undefined;
  const head = headFor(repo, word);
  if (head || (mayNameFiles && namesFiles(git, repo, word))) return head;
  // A name that is nothing yet may be a branch that a fetch brings. In `switch main || switch master` it is not.
  const previous = git.call.earlier.filter((effect) => effect.kind === 'git-change').at(-2);
  return previous?.command === git.command && /^(main|master)$/.test(word) ? undefined : { branch: word };
}

const switchBranch: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: [...CREATES, ...OVERWRITES, '--conflict', '--pathspec-from-file'].join(' '),
    flags: '--detach --track --no-track --force --patch --ours --theirs',
  });
  const head = destination(git, repo, options);
  if (head) repo.moveHead(head);
};

const worktree: HistoryReader = ({ call, args }, repo) => {
  const options = parseOptions(args, { valued: '-b -B --reason', flags: '--detach --track --no-track --orphan' });
  const [action, folder, start] = options.operands;
  if (action !== 'add' || !folder) return;
  const namedAfterFolder = (): Head => {
    const branch = path.basename(folder);
    if (!repo.hasBranch(branch)) createBranch(repo, branch, 'HEAD', false);
    return { branch };
  };
  const isDetached = options.has('-d', '--detach') || (start === 'HEAD' && !options.has('-b', '-B'));
  const head = isDetached
    ? { revision: repo.revision(start ?? 'HEAD') }
    : (newBranch(repo, options, start) ?? (start ? (headFor(repo, start) ?? { branch: start }) : namedAfterFolder()));
  repo.line.addWorktree(call.path(folder), repo.tree, head);
};

const stash: HistoryReader = ({ args: [action, branch] }, repo) => {
  if (action !== 'branch' || !branch) return;
  createBranch(repo, branch, UNKNOWN, false);
  repo.moveHead({ branch });
};

const symbolicRef: HistoryReader = ({ args }, repo) => {
  const [name, target] = parseOptions(args, { valued: '-m' }).operands;
  if (name === 'HEAD' && target) repo.moveHead({ branch: branchIn(target) });
};

export const switchReaders: Record<string, HistoryReader> = {
  switch: switchBranch,
  checkout: switchBranch,
  worktree,
  stash,
  'symbolic-ref': symbolicRef,
};
