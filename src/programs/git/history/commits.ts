// Commands that make commits, tags and notes.
import path from 'node:path';
import { isEditingCommit, isRebasing } from '../../../git/head.ts';
import { TAGS } from '../../../git/refs.ts';
import { mergeHeads } from '../../../git/staged.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import { reachOf } from '../changes.ts';
import { commitEffect } from '../history-effects.ts';
import type { GitCall } from '../invocation.ts';
import type { HistoryReader, RepoView } from './repo-view.ts';
import { sign, storeMessage } from './signing.ts';
import { readCommittedFiles } from './unhooked.ts';

const MESSAGE_OPTIONS = '-m -F --message --file';
const KEEPS_STAGED_FILES = /^(add|stage|fetch|switch|branch|config|remote|tag)$/;

export function makeCommit(repo: RepoView, amends?: string): void {
  repo.emit(commitEffect({ site: repo.site, root: repo.tree.root, branch: repo.branch, amends }));
  repo.tip = undefined;
}

/** Files that were staged before this command line go into the commit too. */
function takeFiles({ call }: GitCall, repo: RepoView, options: Options): void {
  const { root, onDisk } = repo.tree;
  const withStaged = options.operands.length === 0 || options.has('-i', '--include');
  const before = call.earlier.filter((effect) => effect.kind === 'git-change').slice(0, -1);
  if (onDisk?.root !== root || !before.every(({ command }) => KEEPS_STAGED_FILES.test(command))) return;
  if (mergeHeads(onDisk).length) return;
  if (repo.isUnhooked && !isRebasing(onDisk.gitDir)) readCommittedFiles(call, repo, options, withStaged);
  if (!withStaged) return;
  const added = repo.disk.ask('diff', '--cached', '--name-only', '-z', '--no-renames', '--diff-filter=A');
  for (const file of added?.split('\0').filter(Boolean) ?? [])
    call.emit({ kind: 'read', use: 'stage', path: path.join(root, file) });
}

const commit: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: `${MESSAGE_OPTIONS} -C -c -t --reuse-message --reedit-message --template --author --date --fixup --squash
      --trailer --cleanup --pathspec-from-file`,
    attached: '-S -u',
    flags: '--all --amend --allow-empty --dry-run --short --porcelain --long --reset-author --signoff --only --include',
  });
  if (options.has('--dry-run', '--short', '--porcelain', '--long')) return;
  const { onDisk } = repo.tree;
  const amends = options.has('--amend');
  const isAskedFor = amends && onDisk !== undefined && isEditingCommit(onDisk.gitDir);
  makeCommit(repo, amends && !isAskedFor ? repo.tip : undefined);

  const author = options.value('--author');
  const keepsAuthor = amends || options.has('-C', '-c', '--reuse-message', '--reedit-message');
  if (author !== undefined || !keepsAuthor || options.has('--reset-author')) sign(git, repo, 'author', author);
  sign(git, repo, 'committer');
  repo.store('the author', 'name', author);
  storeMessage(git, repo, options, 'the commit message');
  takeFiles(git, repo, options);
};

const commitTree: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, { valued: '-m -F -p', attached: '-S' });
  sign(git, repo, 'author');
  sign(git, repo, 'committer');
  storeMessage(git, repo, options, 'the commit message');
  if (!options.has('-m', '-F')) repo.store('the commit message', 'message', git.call.stdin.text());
};

/** A pick and a patch keep their author, and a revert is the user's own work. */
const replay: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: '-X --strategy --strategy-option',
    attached: '-S',
    flags: '--abort --quit --no-commit --show-current-patch',
  });
  const leavesStaged = git.command !== 'am' && options.has('-n', '--no-commit');
  if (leavesStaged || options.has('--abort', '--quit', '--show-current-patch')) return;
  makeCommit(repo);
  if (git.command === 'revert') sign(git, repo, 'author');
  sign(git, repo, 'committer');
};

const tag: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: `${MESSAGE_OPTIONS} -u --local-user --cleanup --trailer --sort --format`,
    attached: '-n',
    flags: '--annotate --sign --delete --verify --force',
  });
  const [name] = options.operands;
  if (!name || !reachOf(git) || options.has('-d', '--delete', '-v', '--verify', '-n')) return;
  repo.tree.shared.refs.set(TAGS + name, true);
  repo.store('the tag name', 'name', name);
  storeMessage(git, repo, options, 'the tag message');
  if (options.has('-a', '--annotate', '-s', '--sign', '-u', '-m', '--message', '-F', '--file'))
    sign(git, repo, 'committer');
};

const notes: HistoryReader = (git, repo) =>
  storeMessage(git, repo, parseOptions(git.args, { valued: `${MESSAGE_OPTIONS} -C -c --ref`, flags: '' }), 'the note');

export const commitReaders: Record<string, HistoryReader> = {
  commit,
  'commit-tree': commitTree,
  'cherry-pick': replay,
  revert: replay,
  am: replay,
  tag,
  notes,
};
