// Streams commits with what each adds, a batch at a time, so memory does not grow with the history.

import { CtxError } from '../support/errors.ts';
import { BlobReader, type GitSource } from './blobs.ts';
import { type AddedFile, additionsOf, blobsOf, type Change, RAW_FORMAT, takeChanges } from './changes.ts';
import { runGit } from './run.ts';

export interface Person {
  name: string;
  email: string;
}

export interface Commit {
  id: string;
  /** As stored, without .mailmap. */
  author: Person;
  committer: Person;
  message: string;
  /** Read them before taking the next commit. A merge gives only what none of its parents has. */
  files(): Iterable<AddedFile>;
}

const COMMITS_IN_BATCH = 250;
const FIELDS = ['%H', '%an', '%ae', '%cn', '%ce', '%B'];
const LOG = [
  ...['-c', 'log.showRoot=true', 'log', '--stdin', '--no-walk=unsorted', '-c', '--no-show-signature', '--no-notes'],
  ...['--encoding=UTF-8', `--format=${FIELDS.join('%x00')}`, ...RAW_FORMAT],
];

/** The ids that `git rev-list` gives for these arguments, oldest first. Undefined if git rejects them. */
export function listCommits({ host, cwd, env }: GitSource, revisions: readonly string[]): string[] | undefined {
  const args = ['--no-replace-objects', 'rev-list', '--reverse', '--topo-order', ...revisions, '--'];
  return runGit(host, cwd, args, { env })?.split('\n').filter(Boolean);
}

function readBatch({ host, cwd, env }: GitSource, ids: readonly string[]) {
  const output = runGit(host, cwd, LOG, { env, input: `${ids.join('\n')}\n` });
  if (output === undefined) throw new CtxError('git could not read the history');
  const fields = output.split('\0');
  const cursor = { at: 0 };
  return ids.map((id): { commit: Omit<Commit, 'files'>; changes: Change[] } => {
    const [shown, author = '', authorEmail = '', committer = '', committerEmail = '', message = ''] = fields.slice(
      cursor.at,
      cursor.at + FIELDS.length,
    );
    if (shown !== id) throw new CtxError(`git's account of commit ${id} could not be read`);
    cursor.at += FIELDS.length;
    // A merge has an empty field before its records.
    if (fields[cursor.at] === '') cursor.at++;
    return {
      commit: {
        id,
        author: { name: author, email: authorEmail },
        committer: { name: committer, email: committerEmail },
        message,
      },
      changes: takeChanges(fields, cursor),
    };
  });
}

/** `ids` are full commit ids, as `listCommits` gives them. */
export function* readCommits(repository: GitSource, ids: readonly string[]): Generator<Commit> {
  // A replacement would hide the commit that a push really sends, and a partial clone would go to the network.
  const source = { ...repository, env: { ...repository.env, GIT_NO_REPLACE_OBJECTS: '1', GIT_NO_LAZY_FETCH: '1' } };
  for (let first = 0; first < ids.length; first += COMMITS_IN_BATCH) {
    const batch = readBatch(source, ids.slice(first, first + COMMITS_IN_BATCH));
    const blobs = new BlobReader(
      source,
      batch.flatMap(({ changes }) => blobsOf(changes)),
    );
    for (const { commit, changes } of batch) yield { ...commit, files: () => additionsOf(changes, blobs) };
  }
}
