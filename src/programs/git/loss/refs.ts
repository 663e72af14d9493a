// Commands that drop commits, worktrees, or the means to get them back.
import type { EraseHistoryEffect } from '../../../core/effects/loss.ts';
import { parseOptions } from '../../../support/options.ts';
import type { GitCall, GitCommands, GitReader } from '../invocation.ts';
import { lineOf } from './line.ts';

export function dropRef(git: GitCall, name: string, target?: string): void {
  const { branch, hasCopiedCommits = false } = lineOf(git);
  // After a switch in the same line, HEAD is not what it is now.
  const ref = name === 'HEAD' && branch ? `refs/heads/${branch}` : name;
  const to = branch ? target?.replace(/^(HEAD|@)(?=$|[~^])/, () => branch) : target;
  const summary = `${to ? 'move' : 'delete'} ${ref.replace(/^refs\/(heads\/)?/, '')}`;
  git.call.emit({
    kind: 'drop-ref',
    site: git.site,
    ref,
    to,
    head: branch ?? 'HEAD',
    copied: hasCopiedCommits,
    summary,
  });
}

const branch: GitReader = (git) => {
  const options = parseOptions(git.args, { flags: '--delete --force --move --copy --remotes --list' });
  const { operands } = options;
  const isForced = options.has('-f', '--force', '-D', '-M', '-C');
  if (operands.length === 0 || options.has('-r', '--remotes', '-l', '--list')) return;
  if (options.has('-d', '-D', '--delete')) {
    // Without force, git itself refuses to delete unmerged work.
    if (isForced) for (const name of operands) dropRef(git, `refs/heads/${name}`);
  } else if (!isForced) {
    lineOf(git).hasCopiedCommits = true;
  } else if (options.has('-m', '-M', '--move', '-c', '-C', '--copy')) {
    dropRef(git, `refs/heads/${operands.at(-1)}`, operands.at(-2) ?? 'HEAD');
  } else {
    dropRef(git, `refs/heads/${operands[0]}`, operands[1] ?? 'HEAD');
  }
};

const tag: GitReader = (git) => {
  const options = parseOptions(git.args, { valued: '-m -F -u --message --file', flags: '--delete --force' });
  const [name, target = 'HEAD'] = options.operands;
  if (options.has('-d', '--delete')) for (const each of options.operands) dropRef(git, `refs/tags/${each}`);
  else if (name && options.has('-f', '--force')) dropRef(git, `refs/tags/${name}`, target);
};

const updateRef: GitReader = (git) => {
  const options = parseOptions(git.args, { valued: '-m' });
  const [ref, target] = options.operands;
  if (ref === 'refs/stash') git.call.emit({ kind: 'drop-stash', site: git.site, applied: false });
  else if (ref && !ref.startsWith('refs/remotes/')) dropRef(git, ref, options.has('-d') ? undefined : target);
};

const worktree: GitReader = (git) => {
  const options = parseOptions(git.args, { valued: '-b -B --reason', flags: '--force' });
  const [action, name, start = 'HEAD'] = options.operands;
  const replaced = options.value('-B');
  if (action === 'add' && replaced) dropRef(git, `refs/heads/${replaced}`, start);
  if (action !== 'remove' || !name) return;
  const force = options.has('-f', '--force');
  git.call.emit({ kind: 'remove-worktree', site: git.site, name, force, summary: `remove the worktree ${name}` });
};

export function erase({ call, site }: GitCall, how: EraseHistoryEffect['how'], command: string): void {
  call.emit({ kind: 'erase-history', site, how, command, summary: `erase history with git ${command}` });
}

const isDryRun = ({ args }: GitCall): boolean => parseOptions(args).has('-n', '--dry-run');

const filter: GitReader = (git) => {
  if (!git.args.some((arg) => /^--(analyze|dry-run|version|help)$/.test(arg))) erase(git, 'rewrite', git.command);
};

const reflog: GitReader = (git) => {
  const [action = ''] = git.args;
  if (['expire', 'delete', 'drop'].includes(action) && !isDryRun(git)) erase(git, 'expire', `reflog ${action}`);
};

/** An expiry that leaves less than a day to notice a mistake. */
const AT_ONCE = /^(now|all|0\b.*|\d+[. ]?(second|minute|hour).*)$/i;

const collect: GitReader = (git) => {
  const options = parseOptions(git.args, { flags: '--prune' });
  const settings = git.config.filter(([key]) => /^gc\.(prune|reflog)expire/i.test(key)).map(([, value]) => value);
  const expiries = [...options.values('--prune', '--unpack-unreachable', '--cruft-expiration'), ...settings];
  if (expiries.some((expiry) => AT_ONCE.test(expiry))) erase(git, 'expire', `${git.command} with immediate pruning`);
};

const prune: GitReader = (git) => {
  const expiry = parseOptions(git.args, { valued: '--expire' }).value('--expire') ?? 'now';
  if (AT_ONCE.test(expiry) && !isDryRun(git)) erase(git, 'expire', 'prune');
};

export const refCommands: GitCommands = {
  branch,
  tag,
  'update-ref': updateRef,
  worktree,
  'filter-branch filter-repo': filter,
  lfs: (git) => {
    const rewrites = /^migrate (import|export)\b/.test(git.args.join(' ')) && !git.args.includes('--no-rewrite');
    if (rewrites) erase(git, 'rewrite', 'lfs migrate');
  },
  reflog,
  'gc repack maintenance': collect,
  prune,
};
