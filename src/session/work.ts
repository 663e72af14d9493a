// What a session has read, written and removed, from the record of its calls.
import { entryOf, FILE_CLOCK_SLACK_MS } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { memoize } from '../support/memo.ts';
import { selfAndParents } from '../support/paths.ts';
import { type CallRecord, callsOf, type PathLists } from './calls.ts';

/** All paths are absolute and real. */
export interface SessionWork {
  /** Whether it was shown the file, or filled it with its own text. Known only where `readBeforeEdit` is on. */
  hasSeen(file: string): boolean;
  /** Whether it made this file or folder where there was none. */
  hasCreated(file: string): boolean;
  /** Whether a scratch file still holds just the text that the agent typed for it. */
  hasComposed(file: string): boolean;
  /** Whether it made this container, volume or pod, and has not removed it since. */
  hasStarted(thing: string): boolean;
  /** The last call that wrote or removed the file. One that has left no trace on the disk does not count. */
  lastChange(file: string): CallRecord | undefined;
  /** The calls that have this very path in a list, the oldest first. */
  callsWith(list: keyof PathLists, file: string): CallRecord[];
  /** The same, for the path and the folders above it. */
  callsAbove(list: keyof PathLists, file: string): CallRecord[];
  calls: CallRecord[];
}

/** A file in a filled folder is the call's work if it changed within this time. */
const FILLING_MS = 60_000;

const byTime = (a: CallRecord, b: CallRecord): number => (a.at ?? 0) - (b.at ?? 0);

/** The work of one session, or of several as one. It reads their records, so keep the result for many questions. */
export function workOf(host: Host, ...sessions: string[]): SessionWork {
  const calls = sessions.flatMap((session) => callsOf(host, session)).sort(byTime);
  const indexOf = memoize((list: keyof PathLists) => {
    const index = new Map<string, CallRecord[]>();
    for (const call of calls)
      for (const file of call[list] ?? []) (index.get(file) ?? index.set(file, []).get(file))?.push(call);
    return index;
  });
  const callsWith: SessionWork['callsWith'] = (list, file) => indexOf(list).get(file) ?? [];
  const callsAbove: SessionWork['callsAbove'] = (list, file) =>
    [...selfAndParents(file)].flatMap((folder) => callsWith(list, folder)).sort(byTime);

  function lastChange(file: string): CallRecord | undefined {
    const changed = entryOf(file)?.ctimeMs;
    if (changed === undefined) return callsAbove('removed', file).at(-1);
    const fills = callsAbove('filled', file).filter(({ at = 0 }) => changed <= at + FILLING_MS);
    return [...callsWith('written', file), ...fills]
      .sort(byTime)
      .findLast(({ at = 0 }) => changed >= at - FILE_CLOCK_SLACK_MS);
  }

  function hasComposed(file: string): boolean {
    const writes = callsWith('written', file);
    const at = writes.findLastIndex(({ composed }) => composed?.[file] !== undefined);
    const later = writes.slice(at + 1);
    if (at < 0 || !later.every(({ authored }) => authored?.includes(file))) return false;
    // A program that ctx cannot see into may have filled it since.
    return later.length > 0 || writes[at]?.composed?.[file] === entryOf(file)?.size;
  }

  return {
    hasComposed,
    hasStarted: (thing) =>
      calls
        .findLast(({ started, ended }) => started?.includes(thing) || ended?.includes(thing))
        ?.ended?.includes(thing) === false,
    hasSeen: (file) => callsWith('files', file).length > 0,
    hasCreated: (file) => callsWith('created', file).length > 0,
    lastChange,
    callsWith,
    callsAbove,
    calls,
  };
}
