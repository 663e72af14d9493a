// Commands that make, move, rename and delete branches by name.
import type { BranchMoveEffect } from '../../../core/effects/history.ts';
import { UNKNOWN } from '../../../core/unknown.ts';
import { configValue } from '../../../git/config.ts';
import { branchIn, HEADS } from '../../../git/refs.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import { reachOf } from '../changes.ts';
import type { HistoryReader, RepoView } from './repo-view.ts';

export function moveBranch(
  repo: RepoView,
  branch: string | undefined,
  how: BranchMoveEffect['how'],
  to: string,
  remoteBranch?: string,
): void {
  if (branch === undefined) return;
  const summary = how === 'rewrite' ? `rewrite ${branch}` : `${how} ${branch} ${how === 'merge' ? 'with' : 'to'} ${to}`;
  repo.emit({ kind: 'branch-move', site: repo.site, branch, how, to, remoteBranch, summary });
}

export function setUpstream(repo: RepoView, branch: string | undefined, remote: string, name: string): void {
  repo.configure(`branch.${branch}.remote`, remote);
  repo.configure(`branch.${branch}.merge`, HEADS + name);
}

/** Makes a branch follow a remote-tracking one or, with `evenLocal`, any other. */
function track(repo: RepoView, branch: string | undefined, start: string, evenLocal: boolean): void {
  const name = start.includes('/') ? repo.disk.remoteBranchIn(start) : undefined;
  if (name) setUpstream(repo, branch, start.replace(/^(refs\/)?remotes\//, '').slice(0, -name.length - 1), name);
  else if (evenLocal) setUpstream(repo, branch, '.', start);
}

/** Makes a branch at a typed revision or, if `overwrites`, resets the one that has its name. */
export function createBranch(
  repo: RepoView,
  branch: string,
  start: string,
  overwrites: boolean,
  options?: Options,
): void {
  const to = repo.revision(start);
  const { refs, tips } = repo.tree.shared;
  if (overwrites && repo.hasBranch(branch)) {
    moveBranch(repo, branch, 'reset', to);
  } else {
    repo.emit({ kind: 'branch-create', site: repo.site, branch, summary: `create the branch ${branch}` });
    repo.store('the branch name', 'name', branch);
  }
  refs.set(HEADS + branch, true);
  tips.set(branch, start === 'HEAD' ? repo.tip : to);
  if (!options || start === 'HEAD' || options.has('--no-track')) return;
  const isAskedFor = options.has('-t', '--track');
  const mode = isAskedFor ? 'always' : (configValue(repo.config(), 'branch.autosetupmerge') ?? 'true');
  if (mode === 'true' || mode === 'always' || (mode === 'simple' && start.endsWith(`/${branch}`)))
    track(repo, branch, start, mode === 'always');
}

function deleteBranch(repo: RepoView, branch: string): void {
  repo.emit({ kind: 'branch-delete', site: repo.site, branch, summary: `delete the branch ${branch}` });
  repo.tree.shared.refs.set(HEADS + branch, false);
}

function copyBranch(repo: RepoView, options: Options): void {
  const [to = '', from = repo.branch ?? UNKNOWN] = options.operands.toReversed();
  if (!to || to === from) return;
  // Whatever the two hold now, this replaces a branch with another.
  if (repo.hasBranch(to)) moveBranch(repo, to, 'rewrite', UNKNOWN);
  createBranch(repo, to, from === repo.branch ? 'HEAD' : from, options.has('-M', '-C', '-f', '--force'));
  const prefix = `branch.${from}.`;
  repo.editConfig((config) => [
    ...config,
    ...config.flatMap(([key, value]) =>
      key.startsWith(prefix) ? [[`branch.${to}.${key.slice(prefix.length)}`, value] as const] : [],
    ),
  ]);
  if (!options.has('-m', '-M', '--move')) return;
  deleteBranch(repo, from);
  if (from === repo.branch) repo.tree.head = { branch: to };
}

const branch: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: '-u --set-upstream-to --sort --format',
    flags: '--delete --move --copy --force --remotes --all --track --no-track --unset-upstream --edit-description',
  });
  const [name, start = 'HEAD'] = options.operands;
  const upstream = options.value('-u', '--set-upstream-to');
  if (!reachOf(git) || options.has('-r', '--remotes', '-a', '--all', '--edit-description')) return;
  if (upstream) track(repo, name ?? repo.branch, upstream, true);
  else if (options.has('--unset-upstream')) repo.configure(`branch.${name ?? repo.branch}.merge`);
  else if (options.has('-d', '-D', '--delete')) for (const each of options.operands) deleteBranch(repo, each);
  else if (options.has('-m', '-M', '--move', '-c', '-C', '--copy')) copyBranch(repo, options);
  else if (name) createBranch(repo, name, start, options.has('-f', '--force'), options);
};

function updateOneRef(repo: RepoView, ref: string, value: string | undefined): void {
  const name = ref === 'HEAD' ? repo.branch : branchIn(ref);
  if (name === undefined) return;
  if (value === undefined || /^0{40,}$/.test(value)) deleteBranch(repo, name);
  else createBranch(repo, name, value, true);
}

const updateRef: HistoryReader = ({ call, args }, repo) => {
  const options = parseOptions(args, { valued: '-m' });
  const [ref, value] = options.operands;
  if (ref && (value || options.has('-d'))) updateOneRef(repo, ref, options.has('-d') ? undefined : value);
  const orders = options.has('--stdin') ? call.stdin.text().matchAll(/^(update|create|delete) (\S+) ?(\S*)/gm) : [];
  for (const [, order, name = '', to] of orders) updateOneRef(repo, name, order === 'delete' ? undefined : to);
};

export const branchReaders: Record<string, HistoryReader> = { branch, 'update-ref': updateRef };
