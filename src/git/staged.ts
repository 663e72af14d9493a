import { CtxError } from '../support/errors.ts';
import { readText } from '../support/files.ts';
import { words } from '../support/text.ts';
import { BlobReader } from './blobs.ts';
import { type AddedFile, additionsOf, blobsOf, RAW_FORMAT, type RawChange, takeChanges } from './changes.ts';
import type { Checkout } from './checkout.ts';
import type { Repository } from './repository.ts';

function changesSince(repository: Repository, commit?: string): RawChange[] {
  const args = ['diff', '--cached', '--diff-filter=u', ...RAW_FORMAT, ...(commit ? [commit] : []), '--'];
  const output = repository.run(args);
  if (output === undefined) throw new CtxError('git could not read the staged changes');
  return takeChanges(output.split('\0'), { at: 0 });
}

/** Keeps what differs from the other parent too, as git does for a merge commit. */
function combine(changes: readonly RawChange[], others: readonly RawChange[]): RawChange[] {
  const byPath = new Map(others.map((change) => [change.path, change]));
  return changes.flatMap((change) => {
    const other = byPath.get(change.path);
    if (!other) return [];
    return { ...change, isNewPath: change.isNewPath && other.isNewPath, before: [...change.before, ...other.before] };
  });
}

/**
 * What the index adds to HEAD. In a git hook, give the repository GIT_INDEX_FILE: `commit -a` uses an index of its own.
 * `merged` are the other parents of a merge in progress, whose content is no addition.
 */
export function readStaged(repository: Repository, merged: readonly string[] = []): Iterable<AddedFile> {
  const changes = merged.reduce(
    (kept, parent) => combine(kept, changesSince(repository, parent)),
    changesSince(repository),
  );
  return additionsOf(changes, new BlobReader(repository, blobsOf(changes)));
}

/** The commits being merged in, if a merge is in progress. */
export const mergeHeads = ({ gitDir }: Pick<Checkout, 'gitDir'>): string[] =>
  words(readText(`${gitDir}/MERGE_HEAD`) ?? '');
