// The work of git's hooks, for where git will not run them.
import path from 'node:path';
import type { Push } from '../../../core/effects/history.ts';
import type { SendEffect } from '../../../core/effects/outgoing.ts';
import { isKnown } from '../../../core/unknown.ts';
import { BlobReader } from '../../../git/blobs.ts';
import { type AddedFile, additionsOf, blobsOf, RAW_FORMAT, type RawChange, takeChanges } from '../../../git/changes.ts';
import { outgoingCommits, remotesAt } from '../../../git/history.ts';
import { remoteKey } from '../../../git/remote-url.ts';
import { Repository } from '../../../git/repository.ts';
import type { Call } from '../../../shell/call.ts';
import { scannable } from '../../../support/content.ts';
import { entryOf, readBytes } from '../../../support/files.ts';
import type { Options } from '../../../support/options.ts';
import { isInside } from '../../../support/paths.ts';
import { MEGABYTE } from '../../../support/units.ts';
import { addedFileEffects, commitEffects, type Reading, textInto } from '../effects.ts';
import type { RepoView } from './repo-view.ts';

/** Files that are taken from the working tree, as `git add` or `git commit` names them. */
interface Picked {
  cwd: string;
  pathspecs: readonly string[];
  withUntracked: boolean;
}

/** So that a call is judged within its time limit. */
const MAX_FILES = 200;
const MAX_WORKING_FILE_BYTES = MEGABYTE;

/** Takes an absolute path in place of a blob's id. */
class BlobsAndFiles extends BlobReader {
  override read(id: string): ReturnType<BlobReader['read']> {
    if (!path.isAbsolute(id)) return super.read(id);
    const entry = entryOf(id);
    if (!entry?.isFile()) return { text: '' };
    if (entry.size > MAX_WORKING_FILE_BYTES) return { text: '', skipped: 'too-large' };
    const bytes = readBytes(id);
    return bytes ? scannable(bytes) : { text: '', skipped: 'unreadable' };
  }
}

/** Only the newest are read, so that the call is judged within its time limit. */
const MAX_COMMITS = 200;
const KEEPS_COMMITS = /^(add|stage|rm|mv|commit|fetch|config|remote|tag|push)$/;

const readingOf = ({ site, disk }: RepoView): Reading => ({ site, repository: disk });

const pastLimit = ({ site }: RepoView, what: string): SendEffect => ({
  ...textInto(site, what, 'file', ''),
  unscanned: 'too-many',
});

const diff = (repository: Repository, against: string, pathspecs: readonly string[] = []): RawChange[] =>
  takeChanges(repository.records('diff', ...RAW_FORMAT, against, '--', ...pathspecs), { at: 0 });

function pickedChanges({ host, cwd: root }: Repository, { cwd, pathspecs, withUntracked }: Picked): RawChange[] {
  const here = new Repository(host, { cwd });
  const listing = ['ls-files', '-z', '--full-name', '--others', '--exclude-standard', '--', ...pathspecs];
  const untracked = withUntracked ? here.records(...listing) : [];
  return [
    ...diff(here, 'HEAD', pathspecs),
    ...untracked.map((file) => ({ path: file, isNewPath: true, before: [], after: file })),
  ].map((change) => ({ ...change, after: change.after && path.join(root, change.path) }));
}

/** What a commit would add, read before git has staged any of it. `isLeftOut` is asked with each file's absolute path. */
function readUncommitted(
  repository: Repository,
  withStaged: boolean,
  picks: readonly Picked[],
  isLeftOut: (file: string) => boolean,
): { files: Iterable<AddedFile>; isCut: boolean } {
  const all = [
    ...(withStaged ? diff(repository, '--cached') : []),
    ...picks.flatMap((pick) => pickedChanges(repository, pick)),
  ];
  const latest = [...new Map(all.map((change) => [change.path, change])).values()];
  const changes = latest.filter((change) => !isLeftOut(path.join(repository.cwd, change.path)));
  const isCut = changes.splice(MAX_FILES).length > 0;
  const ids = blobsOf(changes).filter((id) => !path.isAbsolute(id));
  return { files: additionsOf(changes, new BlobsAndFiles(repository, ids)), isCut };
}

/** Scans what a commit adds, except the files that the line writes: their text is judged where it is written. */
export function readCommittedFiles(call: Call, repo: RepoView, options: Options, withStaged: boolean): void {
  const reading = readingOf(repo);
  const { root } = repo.tree;
  const picks = call.earlier.flatMap((effect): Picked[] =>
    effect.kind === 'stage'
      ? [{ ...effect.site, pathspecs: effect.pathspecs, withUntracked: !effect.trackedOnly }]
      : [],
  );
  const pathspecs = options.has('--all') ? [':/'] : options.operands;
  const usable = [...(withStaged ? picks : []), { cwd: call.path('.'), pathspecs, withUntracked: false }]
    .map((pick) => ({ ...pick, pathspecs: pick.pathspecs.filter(isKnown) }))
    .filter((pick) => pick.pathspecs.length > 0 && repo.line.treeAt(pick.cwd).root === root);
  const changed = call.earlier.flatMap((effect) =>
    effect.kind === 'write' || effect.kind === 'delete' ? effect.path : [],
  );
  const isLeftOut = (file: string): boolean => changed.some((each) => isInside(file, each));
  const { files, isCut } = readUncommitted(repo.disk, withStaged, usable, isLeftOut);
  if (isCut) call.emit(pastLimit(repo, `the files after the first ${MAX_FILES}`));
  for (const effect of addedFileEffects(reading, files, [{ type: 'repository', site: repo.site }])) call.emit(effect);
}

/** Scans the commits to be pushed, as far as they exist already. */
export function readOutgoingCommits(
  call: Call,
  repo: RepoView,
  { urls, updates }: Push,
  sources: readonly string[],
): void {
  const mayBeRewritten =
    !repo.earlierCommands.every((command) => KEEPS_COMMITS.test(command)) ||
    call.earlier.some((effect) => effect.kind === 'commit' && effect.amends);
  const { site } = repo;
  const [url] = urls;
  if (!url || mayBeRewritten || updates.every(({ how }) => how === 'delete')) return;
  const reading = readingOf(repo);
  const remotes = [...remotesAt(remoteKey(url, site.cwd, call.host.home), repo.disk), 'upstream'];
  const ids = outgoingCommits(
    sources.filter((source) => /^\w/.test(source) && isKnown(source)),
    remotes,
    repo.disk,
  );
  if (ids.length > MAX_COMMITS) call.emit(pastLimit(repo, `the commits before the last ${MAX_COMMITS}`));
  for (const effect of commitEffects(ids.slice(-MAX_COMMITS), [{ type: 'repository', site }], reading, remotes))
    call.emit(effect);
}
