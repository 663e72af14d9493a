import { type Options, parseOptions } from '../../../support/options.ts';
import type { GitCall, GitReader } from '../invocation.ts';
import { checkoutOf } from '../invocation.ts';
import { discard } from './discards.ts';
import { keep, lineOf } from './line.ts';

function push(git: GitCall, options: Options, pathspecs: readonly string[]): void {
  if (options.has('-p', '--patch')) return;
  const takes = options.has('-a', '--all')
    ? 'ignored'
    : options.has('-u', '--include-untracked')
      ? 'untracked'
      : 'tracked';
  if (takes === 'ignored')
    for (const file of pathspecs.length ? pathspecs : [checkoutOf(git)?.root ?? '.'])
      git.call.read(file, 'stage', { recursive: true });
  keep(git, options.has('-S', '--staged') ? 'commit' : 'stash', takes, pathspecs);
}

/** Forgets the last stash that the line itself made. False if it made none. */
function forgetOwnStash(git: GitCall): boolean {
  const { kept } = lineOf(git);
  const index = kept.findLastIndex(({ how }) => how === 'stash');
  return index >= 0 && kept.splice(index, 1).length > 0;
}

function drop(git: GitCall, position: number | undefined): void {
  const applied = position !== undefined && lineOf(git).hasAppliedStash === true;
  // `git stash && git stash drop` is a hard reset by another name.
  if (!position && forgetOwnStash(git) && !applied) discard(git, [], { command: 'stash drop', resets: 'both' });
  const summary = position === undefined ? 'drop stashes' : `drop stash@{${position}}`;
  git.call.emit({ kind: 'drop-stash', site: git.site, position, applied, summary });
}

export const stash: GitReader = (git) => {
  const options = parseOptions(git.args, { valued: '-m --message', flags: '--all --include-untracked --staged' });
  const [action = 'push', ...rest] = options.dashesAt === 0 ? ['push', ...options.operands] : options.operands;
  const position = /^(?:(?:refs\/)?stash@\{)?(\d+)\}?$/.exec(rest[0] ?? '0')?.[1];
  if (action === 'push' || action === 'save') push(git, options, action === 'push' ? rest : []);
  else if (action === 'pop') forgetOwnStash(git);
  else if (action === 'apply') lineOf(git).hasAppliedStash = true;
  else if (action === 'drop') drop(git, position === undefined ? undefined : Number(position));
  else if (action === 'clear') drop(git, undefined);
};
