// Which context's session last wrote a file that has no owner by its place. Each file has a record of its own.
import { entryOf, FILE_CLOCK_SLACK_MS, listFolder } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { digestOf } from './pins.ts';
import { readState, removeState, statePath, writeState } from './store.ts';

export const LOOSE_FOLDER = 'loose';

export interface LooseFile {
  path: string;
  /** Undefined if the session had no private context. */
  context?: string;
  /** When the call was let through, in milliseconds since 1970. */
  at: number;
  /** Whose the file stays if that call never runs. */
  before?: string;
}

/** So long may a call wait for the user's approval. */
const APPROVAL_MS = 86_400_000;

const nameFor = (file: string): string => `${LOOSE_FOLDER}/${digestOf(file)}.json`;

const read = (host: Host, name: string): LooseFile | undefined =>
  readState<LooseFile>(host, name, ({ path, at }) => typeof path === 'string' && typeof at === 'number');

export const looseFileAt = (host: Host, file: string): LooseFile | undefined => read(host, nameFor(file));

export const looseFiles = (host: Host): LooseFile[] =>
  listFolder(statePath(host, LOOSE_FOLDER)).flatMap(({ name }) => read(host, `${LOOSE_FOLDER}/${name}`) ?? []);

export function writerOf({ path, context, at, before }: LooseFile): string | undefined {
  const changed = entryOf(path)?.ctimeMs;
  if (changed === undefined) return undefined;
  return changed >= at - FILE_CLOCK_SLACK_MS ? context : before;
}

export function noteWriter(host: Host, path: string, context: string | undefined): void {
  const known = looseFileAt(host, path);
  const before = known && writerOf(known);
  if (known ? before !== context || known.context !== context : context)
    writeState(host, nameFor(path), { path, context, at: Date.now(), before } satisfies LooseFile);
}

/** For a file that is there already. */
export const noteOwner = (host: Host, path: string, context: string): void =>
  writeState(host, nameFor(path), { path, context, at: Date.now(), before: context } satisfies LooseFile);

export function pruneLooseFiles(host: Host): void {
  for (const record of looseFiles(host))
    if (!writerOf(record) && Date.now() - record.at > APPROVAL_MS) removeState(host, nameFor(record.path));
}
