// `jj git push`. It runs no hook, so what it sends is read here.
// The commits are read as jj last stored them, and a revset other than `@`, `@-` or a name is taken for `@`.
import type { Push, RefUpdate } from '../../core/effects/history.ts';
import { isKnown, UNKNOWN } from '../../core/unknown.ts';
import { fetchRemote, pushUrls } from '../../git/push.ts';
import { branchIn, HEADS, REMOTES } from '../../git/refs.ts';
import { matchesWildcard } from '../../support/patterns.ts';
import { pushEffect, textInto } from '../git/effects.ts';
import { pushedContents } from '../git/push-contents.ts';
import { MAX_FORECAST_COMMITS } from '../git/push-forecast.ts';
import { type JjRepo, readWorkingCopy } from './repo.ts';
import { storedSetting } from './settings.ts';

/** A bookmark, with the revision that it is pushed at. Undefined is a deletion. */
type Pushed = [name: string, revision: string | undefined];

function chosenBookmarks(repo: JjRepo, copyOf: (name: string) => string | undefined): Pushed[] {
  const { git, repository, bookmarks, gitDir } = repo;
  const { options } = git;
  const onDisk = [...repository.refs().keys()].flatMap((ref): Pushed[] =>
    branchIn(ref) ? [[branchIn(ref) ?? '', ref]] : [],
  );
  const all = [...new Map([...onDisk, ...bookmarks])];
  const byName = (typed: string): Pushed[] => {
    const pattern = typed.replace(/^(glob|exact):|"/g, '');
    const found = all.filter(([name]) => matchesWildcard(name, pattern));
    if (found.length > 0 || /[*?]/.test(pattern)) return found;
    return [[pattern, gitDir && copyOf(pattern) ? undefined : UNKNOWN]];
  };
  const named: Pushed[] = [
    ...options.values('-b', '--bookmark').flatMap(byName),
    ...options.values('--named').map((pair): Pushed => [pair.replace(/=.*/s, ''), pair.replace(/^[^=]*=/, '')]),
    ...options.values('-c', '--change').map((revision): Pushed => [`push-${UNKNOWN}`, revision]),
    ...(options.has('--deleted') ? [[UNKNOWN, undefined] satisfies Pushed] : []),
  ];
  if (named.length > 0 && !options.has('--all', '--tracked', '-r', '--revision')) return named;
  const isInRange = (revision: string): boolean =>
    !revision.startsWith(HEADS) || repository.contains('HEAD', `${revision}^`);
  const isTaken = ([name, revision]: Pushed): boolean => {
    const copy = copyOf(name);
    if (revision === undefined || (copy && revision.startsWith(HEADS) && repository.contains(copy, revision)))
      return false;
    return (
      options.has('--all') ||
      (copy !== undefined && (options.has('--tracked', '-r', '--revision') || isInRange(revision)))
    );
  };
  return [...named, ...all.filter(isTaken)];
}

/** The commit on disk below a revision, and whether the working copy goes with it. */
function sourceOf({ repository, gitDir }: JjRepo, revision: string): { source: string; hasWorkingCopy: boolean } {
  if (!gitDir) return { source: UNKNOWN, hasWorkingCopy: false };
  if (/^@-+$/.test(revision)) return { source: `HEAD~${revision.length - 2}`, hasWorkingCopy: false };
  const commit = revision === '@' ? undefined : repository.commitOf(revision);
  if (!commit) return { source: 'HEAD', hasWorkingCopy: true };
  return { source: revision, hasWorkingCopy: repository.commitOf(`${commit}^`) === repository.commitOf('HEAD') };
}

export function readPush(repo: JjRepo): void {
  const { git, repository, site, root } = repo;
  const { call, options } = git;
  const config = repository.config();
  const remote = String(
    options.value('--remote') ?? storedSetting(call, root, 'git', 'push') ?? fetchRemote({ config, branch: undefined }),
  );
  const copyOf = (name: string): string | undefined =>
    [`${REMOTES}${remote}/${name}`].find((ref) => repository.refs().has(ref));
  let hasWorkingCopy = false;
  const updates = chosenBookmarks(repo, copyOf).map(([name, revision]): RefUpdate => {
    const [ref, was] = [HEADS + name, copyOf(name)];
    if (revision === undefined) return { ref, how: 'delete', was };
    const { source, ...more } = sourceOf(repo, revision);
    hasWorkingCopy ||= more.hasWorkingCopy;
    // jj overwrites the remote's bookmark if that is still where it was last fetched.
    const rewrites = was !== undefined && isKnown(source) && !repository.contains(source, was);
    return { ref, how: rewrites ? 'lease' : 'update', source, was };
  });
  const push: Push = { remote, urls: pushUrls(config, remote), updates, mirror: false };
  call.emit(pushEffect(site, push));
  for (const text of options.values('-o', '--option')) call.emit(textInto(site, 'a push option', 'message', text));
  for (const effect of pushedContents(push, repo, MAX_FORECAST_COMMITS)) call.emit(effect);
  if (hasWorkingCopy) readWorkingCopy(repo);
}
