// What a judge has done for one call. If it fails halfway, the call is judged again, and takes these results over.
// A judge that is killed between an act and its note has that act repeated, and a one-time grant is then lost.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../support/errors.ts';
import { readText } from '../support/files.ts';
import type { Host, Journal } from '../support/host.ts';
import { realPath } from '../support/paths.ts';

/** In the state folder. It holds the calls' journals, and a folder of pipes for each client's process. */
export const JUDGES_FOLDER = 'judges';

/** The journal that caller.sh names. Its first line is the call's ticket, and each other one a result. */
export function openJournal({ env, stateDir }: Host): Journal | undefined {
  const file = env.CTX_JOURNAL;
  const isOwn = (folder: string): boolean => folder === `${stateDir}/${JUDGES_FOLDER}`;
  if (!file || !(isOwn(path.dirname(file)) || isOwn(realPath(path.dirname(file))))) return undefined;
  const [ticket = '', ...lines] = (readText(file) ?? '').split('\n');
  return { file, ticket, earlier: lines.flatMap((line) => (line && attempt(() => JSON.parse(line))) || []) };
}

export const closeJournal = (journal: Journal | undefined): void =>
  void attempt(() => journal && fs.unlinkSync(journal.file));

export const noteInJournal = ({ file }: Journal, key: string, value: unknown): void =>
  void attempt(() => fs.appendFileSync(file, `${JSON.stringify({ key, value })}\n`));

/** What an earlier judge of this call noted under the key. Each note is given once. */
export function recall<T>({ journal }: Host, key: string): T | undefined {
  const at = journal?.earlier.findIndex((each) => each.key === key) ?? -1;
  return at < 0 ? undefined : (journal?.earlier.splice(at, 1)[0]?.value as T);
}

/** Does the work, unless an earlier judge of this call has. The result must be JSON. */
export function oncePerCall<T>(host: Host, key: string, work: () => T): T {
  if (!host.journal || host.dryRun) return work();
  const earlier = recall<T>(host, key);
  if (earlier !== undefined) return earlier;
  const value = work();
  if (value !== undefined) noteInJournal(host.journal, key, value);
  return value;
}
