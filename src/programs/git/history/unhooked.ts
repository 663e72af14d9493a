// The work of git's hooks, for where git will not run them.
import type { Push } from '../../../core/effects/history.ts';
import { isKnown } from '../../../core/unknown.ts';
import { outgoingCommits, remotesAt } from '../../../git/outgoing-commits.ts';
import { remoteKey } from '../../../git/remote-url.ts';
import type { Call } from '../../../shell/call.ts';
import type { Options } from '../../../support/options.ts';
import { isInside } from '../../../support/paths.ts';
import { addedFileEffects, commitEffects, type Reading } from '../contents.ts';
import { type Picked, readUncommitted } from '../working-changes.ts';
import type { RepoView } from './repo-view.ts';

/** The newest of them, so that the call is judged within its time limit. */
const MAX_COMMITS = 200;
const KEEPS_COMMITS = /^(add|stage|rm|mv|commit|fetch|config|remote|tag|push)$/;

const readingOf = ({ host }: Call, { site, disk }: RepoView): Reading => ({
  site,
  repository: disk,
  source: { host, cwd: site.cwd },
  skipped: new Set(),
});

/** What a commit adds, but for the files that the line writes: their text is judged where it is written. */
export function readCommittedFiles(call: Call, repo: RepoView, options: Options, withStaged: boolean): void {
  const reading = readingOf(call, repo);
  const { root } = repo.tree;
  const picks = call.earlier.flatMap((effect): Picked[] =>
    effect.kind === 'stage'
      ? [{ ...effect.site, pathspecs: effect.pathspecs, withUntracked: !effect.trackedOnly }]
      : [],
  );
  const pathspecs = options.has('-a', '--all') ? [':/'] : options.operands;
  const usable = [...(withStaged ? picks : []), { cwd: call.path('.'), pathspecs, withUntracked: false }]
    .map((pick) => ({ ...pick, pathspecs: pick.pathspecs.filter(isKnown) }))
    .filter((pick) => pick.pathspecs.length > 0 && repo.line.treeAt(pick.cwd).root === root);
  const changed = call.earlier.flatMap((effect) =>
    effect.kind === 'write' || effect.kind === 'delete' ? effect.path : [],
  );
  const isLeftOut = (file: string): boolean => changed.some((each) => isInside(file, each));
  const files = readUncommitted(reading.source, withStaged, usable, isLeftOut);
  for (const effect of addedFileEffects(reading, files, [{ type: 'repository', site: repo.site }])) call.emit(effect);
}

/** The commits to be pushed that exist already. */
export function readOutgoingCommits(
  call: Call,
  repo: RepoView,
  { urls, updates }: Push,
  sources: readonly string[],
): void {
  const mayBeRewritten = call.earlier.some(
    (effect) =>
      (effect.kind === 'git-change' && !KEEPS_COMMITS.test(effect.command)) ||
      (effect.kind === 'commit' && effect.amends),
  );
  const { site } = repo;
  const [url] = urls;
  if (!url || mayBeRewritten || updates.every(({ how }) => how === 'delete')) return;
  const reading = readingOf(call, repo);
  const remotes = [...remotesAt(remoteKey(url, site.cwd, call.host.home), reading), 'upstream'];
  const ids = outgoingCommits(
    sources.filter((source) => /^\w/.test(source) && isKnown(source)),
    remotes,
    reading,
  );
  for (const effect of commitEffects(ids.slice(-MAX_COMMITS), [{ type: 'repository', site }], reading))
    call.emit(effect);
}
