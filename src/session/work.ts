// What a session has done to files: one line for each call that was let through. Calls do not always run, so an entry
// says what the session set out to do.
import type { WriteEffect } from '../core/effects/files.ts';
import type { Effect } from '../core/effects/index.ts';
import { isKnown, showUnknown } from '../core/unknown.ts';
import { settingsFor } from '../registry/lookup.ts';
import { sessionFile } from '../state/pins.ts';
import { appendRecord, readRecords } from '../state/store.ts';
import { entryOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { selfAndParents } from '../support/paths.ts';
import type { Situation } from './situation.ts';

interface CallRecord {
  /** Milliseconds since 1970. */
  at?: number;
  /** The files that it has seen, kept only where `readBeforeEdit` is on. */
  files?: string[];
  written?: string[];
  /** Folders in which it writes files that it does not name. */
  filled?: string[];
  /** Those of `written` and `filled` that did not exist before. */
  created?: string[];
  removed?: string[];
}

/** All paths are absolute and real. */
export interface SessionWork {
  /** Whether it was shown the file, or filled it with its own text. Known only where `readBeforeEdit` is on. */
  hasSeen(file: string): boolean;
  /** Whether it wrote or changed the file, by a tool or a shell line. */
  hasWritten(file: string): boolean;
  /** Whether it made this file or folder where there was none. */
  hasCreated(file: string): boolean;
  /** When it last wrote or removed the file, in milliseconds since 1970. */
  changedAt(file: string): number | undefined;
  /** The files and folders that it has written or removed, as its calls named them. */
  paths: string[];
}

/** A file in a filled folder is the call's work if it changed within this time. */
const FILLING_MS = 60_000;
/** A file's times come from a coarser clock. */
const CLOCK_SLACK_MS = 20;

const workFile = (session: string): string => sessionFile(session, 'seen.jsonl');

/** A change whose text the agent wrote. Copies, a program's output and formatting do not count. */
export function isHandEdit({ how, text, oldText, from, recursive, select }: WriteEffect): boolean {
  if (recursive || select || from) return false;
  if (how === 'edit') return (text ?? oldText) !== undefined;
  return (how === 'replace' || how === 'append') && text !== undefined && (!text || /[^…\s]/.test(showUnknown(text)));
}

/** The file that an effect shows to the agent, or fills with the agent's own text. */
export function fileSeenIn(effect: Effect): string | undefined {
  const isRead = effect.kind === 'read' && effect.use === 'show';
  const isWritten = effect.kind === 'write' && (effect.how === 'replace' || isHandEdit(effect));
  return (isRead || isWritten) && isKnown(effect.path) ? effect.path : undefined;
}

/** Call it before the tool runs, while a new file can still be told from an old one. */
export function noteWork({ host, loaded, owners, actor }: Situation, effects: readonly Effect[]): void {
  const { registry } = loaded;
  const mustBeRead = (file: string): boolean =>
    settingsFor(registry, actor.scope).readBeforeEdit ||
    settingsFor(registry, { repo: owners.placeOf(file).repo?.name }).readBeforeEdit;
  const lists: Omit<CallRecord, 'at'> = {};
  const add = (list: keyof typeof lists, path: string): void => {
    lists[list] ??= [];
    lists[list].push(path);
  };
  for (const effect of effects) {
    const seen = fileSeenIn(effect);
    if (seen && mustBeRead(seen)) add('files', seen);
    if ((effect.kind !== 'write' && effect.kind !== 'delete') || !isKnown(effect.path)) continue;
    const { path, recursive, select } = effect;
    if (effect.kind === 'delete') {
      if (!select) add('removed', path);
      continue;
    }
    const entry = entryOf(path);
    if (path.startsWith('/dev/') || (entry && effect.how === 'create')) continue;
    if (!entry) add('created', path);
    if (!entry?.isDirectory()) add('written', path);
    if (!entry?.isFile() && (recursive || select || effect.how === 'generate')) add('filled', path);
  }
  if (actor.session && Object.keys(lists).length > 0)
    appendRecord(host, workFile(actor.session), { at: Date.now(), ...lists });
}

/** It reads one file, so keep the result for many questions. */
export function workOf(host: Host, session: string): SessionWork {
  const records = readRecords<CallRecord>(host, workFile(session));
  const timesIn = (list: Exclude<keyof CallRecord, 'at'>): Map<string, number[]> => {
    const times = new Map<string, number[]>();
    for (const record of records)
      for (const path of record[list] ?? []) (times.get(path) ?? times.set(path, []).get(path))?.push(record.at ?? 0);
    return times;
  };
  const [seen, written, filled] = [timesIn('files'), timesIn('written'), timesIn('filled')];
  const [created, removed] = [timesIn('created'), timesIn('removed')];
  const timesAbove = (file: string, times: Map<string, number[]>): number[] =>
    [...selfAndParents(file)].flatMap((folder) => times.get(folder) ?? []);
  const filledAt = (file: string): number | undefined => {
    const times = timesAbove(file, filled);
    const changed = times.length > 0 ? entryOf(file)?.ctimeMs : undefined;
    return changed && times.find((at) => changed >= at - CLOCK_SLACK_MS && changed <= at + FILLING_MS);
  };
  const writtenAt = (file: string): number | undefined => written.get(file)?.at(-1) ?? filledAt(file);
  return {
    hasSeen: (file) => seen.has(file),
    hasWritten: (file) => writtenAt(file) !== undefined,
    hasCreated: (file) => created.has(file),
    changedAt: (file) => (entryOf(file) ? writtenAt(file) : timesAbove(file, removed).at(-1)),
    paths: [...new Set([...written.keys(), ...filled.keys(), ...removed.keys()])],
  };
}
