// What a commit would add, read before git has staged any of it.
import path from 'node:path';
import { BlobReader, type GitSource } from '../../git/blobs.ts';
import { type AddedFile, additionsOf, blobsOf, type Change, RAW_FORMAT, takeChanges } from '../../git/changes.ts';
import { runGit } from '../../git/run.ts';
import { decodeText } from '../../support/content.ts';
import { entryOf, readBytes } from '../../support/files.ts';
import { MEGABYTE } from '../../support/units.ts';

/** Files that are taken from the working tree, as `git add` or `git commit` names them. */
export interface Picked {
  cwd: string;
  pathspecs: readonly string[];
  withUntracked: boolean;
}

/** So that a call is judged within its time limit. */
const MAX_FILES = 200;
const MAX_FILE_BYTES = MEGABYTE;

/** Takes an absolute path in place of a blob's id. */
class BlobsAndFiles extends BlobReader {
  override read(id: string): ReturnType<BlobReader['read']> {
    if (!path.isAbsolute(id)) return super.read(id);
    const bytes = entryOf(id)?.isFile() ? readBytes(id, MAX_FILE_BYTES) : undefined;
    return { text: (bytes && decodeText(bytes)) ?? '' };
  }
}

const fieldsOf = ({ host, cwd }: GitSource, ...args: string[]): string[] =>
  runGit(host, cwd, args)?.split('\0').filter(Boolean) ?? [];

const diff = (source: GitSource, against: string, pathspecs: readonly string[] = []): Change[] =>
  takeChanges(fieldsOf(source, 'diff', ...RAW_FORMAT, against, '--', ...pathspecs), { at: 0 });

function pickedChanges({ host, cwd: root }: GitSource, { cwd, pathspecs, withUntracked }: Picked): Change[] {
  const listing = ['ls-files', '-z', '--full-name', '--others', '--exclude-standard', '--', ...pathspecs];
  const untracked = withUntracked ? fieldsOf({ host, cwd }, ...listing) : [];
  return [
    ...diff({ host, cwd }, 'HEAD', pathspecs),
    ...untracked.map((file) => ({ path: file, isNewPath: true, before: [], after: file })),
  ].map((change) => ({ ...change, after: change.after && path.join(root, change.path) }));
}

/** `source` is the checkout's root. `isLeftOut` is asked with each file's absolute path. */
export function readUncommitted(
  source: GitSource,
  withStaged: boolean,
  picks: readonly Picked[],
  isLeftOut: (file: string) => boolean,
): Iterable<AddedFile> {
  const all = [
    ...(withStaged ? diff(source, '--cached') : []),
    ...picks.flatMap((pick) => pickedChanges(source, pick)),
  ];
  const latest = [...new Map(all.map((change) => [change.path, change])).values()];
  const changes = latest.filter((change) => !isLeftOut(path.join(source.cwd, change.path))).slice(0, MAX_FILES);
  const ids = blobsOf(changes).filter((id) => !path.isAbsolute(id));
  return additionsOf(changes, new BlobsAndFiles(source, ids));
}
