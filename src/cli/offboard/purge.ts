// Takes one context out of the state folder. Each step can be repeated, and a dry run only counts.
import fs from 'node:fs';
import path from 'node:path';
import { checkpointFolder, checkpointFolders } from '../../state/checkpoints/lists.ts';
import { blankLines } from '../../state/lines.ts';
import { type LogEntry, logFiles } from '../../state/log.ts';
import { LOOSE_FOLDER, type LooseFile } from '../../state/loose-files.ts';
import { fileNameFor, listPins, sessionFile, updatePin, type WorkScope } from '../../state/pins.ts';
import { MESSAGES_FOLDER } from '../../state/refused-messages.ts';
import { REMOVED_REPOS } from '../../state/removed-repos.ts';
import { SITTINGS } from '../../state/sittings.ts';
import { parseRecord, readState, statePath, writeState } from '../../state/store.ts';
import { readSwitch, SWITCH_FILE } from '../../state/switch.ts';
import { listFolder, readText } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { isAlive } from '../../support/processes.ts';
import { MEGABYTE } from '../../support/units.ts';
import { type Footprint, parsed } from './footprint.ts';
import { purgeSnapshots, type SavedCopies } from './purge-snapshots.ts';

export interface Held extends SavedCopies {
  logEntries: number;
  sessions: number;
  /** Lines and files about it in other contexts' sessions, grants, the switch and the lists of folders. */
  records: number;
  refusedMessages: number;
  caches: number;
}

const MAX_FILE_BYTES = 256 * MEGABYTE;

export class Purge {
  constructor(
    private readonly host: Host,
    private readonly footprint: Footprint,
  ) {}

  /** What a later step goes by is purged after it, so that a run after a kill finds the rest. */
  run(onStep: (what: string) => void): Held {
    const sessions = this.ownSessions();
    onStep('snapshots and trash');
    const copies = purgeSnapshots(this.host, this.footprint, sessions);
    copies.snapshots += this.checkpoints(sessions);
    onStep('the log');
    const { logEntries, grants } = this.log(sessions);
    onStep('sessions');
    const records = grants + this.sessions(sessions) + this.lists() + this.wholeFolders('runs') + this.looseFiles();
    const refusedMessages = this.wholeFolders(MESSAGES_FOLDER);
    return { ...copies, logEntries, sessions: sessions.size, records, refusedMessages, caches: this.caches() };
  }

  /** Returns the number of files. The compiled code in `cache/code` holds nothing of the user's. */
  private caches(): number {
    const folders = this.namesIn('cache').filter((name) => name !== 'cache/code');
    // The scanner's indexes hold names and secrets in forms that cannot be searched.
    const files = folders
      .flatMap((name) => this.filesIn(name))
      .filter((name) => name.startsWith('cache/scan/') || this.mentions(name));
    return this.remove(files);
  }

  /** Another context's session takes a new one at its next call. The lists go last, since they say whose the copies are. */
  private checkpoints(own: ReadonlySet<string>): number {
    const ownFolders = new Set([...own].map((session) => checkpointFolder(session)));
    const isIts = (folder: string): boolean =>
      ownFolders.has(folder) || this.namesIn(folder).some((name) => name.endsWith('.json') && this.mentions(name));
    const folders = checkpointFolders(this.host).filter(isIts);
    this.remove(folders.flatMap((folder) => this.namesIn(folder)).filter((name) => !name.endsWith('.json')));
    return this.remove(folders);
  }

  private ownSessions(): Set<string> {
    const { host, footprint } = this;
    const isIts = listPins(host).filter(({ session, scope, launchDir }) => {
      const touched = readState<{ scope: WorkScope }>(host, sessionFile(session, 'first-touch.json'))?.scope;
      const context = scope.context ?? touched?.context;
      return context ? context === footprint.context.name : footprint.whose(launchDir) === 'its';
    });
    return new Set(isIts.map(({ session }) => session));
  }

  private log(sessions: ReadonlySet<string>): { logEntries: number; grants: number } {
    const { host, footprint } = this;
    const ids = new Set<unknown>();
    const grants = new Map(this.filesIn('grants').map((name) => [name, readState<{ denial: number }>(host, name)]));
    const ended = new Set<string>();
    const isAboutIt = (line: string): boolean => {
      const entry = parseRecord<LogEntry>(line);
      if (!entry) return footprint.isNamedIn(line);
      const isIts = entry.context
        ? entry.context === footprint.context.name
        : sessions.has(entry.session ?? '') || footprint.hasRepo(entry.repo);
      if (!isIts && !ids.has(entry.grantFor) && !footprint.isNamedIn(entry)) return false;
      ids.add(entry.id);
      for (const [name, grant] of grants) if (grant?.denial === entry.id && this.remove([name])) ended.add(name);
      return true;
    };
    let logEntries = 0;
    // A hook may rotate the log meanwhile.
    for (let done = ''; done !== logFiles(host).join(); ) {
      const files = logFiles(host);
      for (const name of files) logEntries += blankLines(statePath(host, name), isAboutIt, host.dryRun);
      done = files.join();
    }
    const isItsSitting = (line: string): boolean => footprint.isNamedIn(parsed(line));
    logEntries += blankLines(statePath(host, SITTINGS), isItsSitting, host.dryRun);
    return { logEntries, grants: ended.size };
  }

  /** Its own go whole, the pin last. Another's loses what is about it, and keeps its pin. */
  private sessions(own: ReadonlySet<string>): number {
    const { host, footprint } = this;
    const ownFolders = new Set([...own].map((session) => `sessions/${fileNameFor(session)}`));
    const pinned = new Set(listPins(host).map(({ session }) => `sessions/${fileNameFor(session)}`));
    // A `ctx run` keeps its sessions' reports in a folder of its own.
    for (const run of this.namesIn('sessions').filter((folder) => folder.startsWith('sessions/run-')))
      this.remove(this.namesIn(`${run}/reports`).filter((name) => ownFolders.has(`sessions/${path.basename(name)}`)));
    let count = 0;
    for (const folder of this.namesIn('sessions')) {
      const files = this.filesIn(folder).filter((name) => name !== `${folder}/pin.json`);
      const parent = readState<{ session: string }>(host, `${folder}/parent.json`)?.session;
      const hasItsDamagedPin = !pinned.has(folder) && this.mentions(`${folder}/pin.json`);
      if (ownFolders.has(folder) || own.has(parent ?? '') || hasItsDamagedPin) {
        this.remove([...files, folder]);
        continue;
      }
      for (const name of files) {
        if (name.endsWith('.jsonl'))
          count += blankLines(statePath(host, name), (line) => footprint.isNamedIn(parsed(line)), host.dryRun);
        else if (this.mentions(name)) count += this.remove([name]);
      }
    }
    for (const { lastSeen, ...pin } of listPins(host)) {
      if (own.has(pin.session) || footprint.whose(pin.launchDir) !== 'its') continue;
      updatePin(host, { ...pin, launchDir: host.home });
      count++;
    }
    return count;
  }

  /** The files at the top: the switch, lists that mix the contexts, and what a killed process left. */
  private lists(): number {
    const { host, footprint } = this;
    const switched = Object.entries(readSwitch(host));
    const kept = switched.filter(
      ([, name]) => !footprint.hasRepo(String(name)) && name !== `${footprint.context.name}/*`,
    );
    let count = switched.length - kept.length;
    if (count) writeState(host, SWITCH_FILE, Object.fromEntries(kept));
    for (const entry of listFolder(host.stateDir)) {
      const { name } = entry;
      if (!entry.isFile() || name === REMOVED_REPOS || name === SWITCH_FILE || !this.mentions(name)) continue;
      const stored = name.endsWith('.json') ? readState<object>(host, name) : undefined;
      const filtered = Object.entries(stored ?? {}).map(([key, value]) => [
        key,
        Array.isArray(value) ? value.filter((item) => !footprint.isNamedIn(item)) : value,
      ]);
      if (stored) writeState(host, name, Object.fromEntries(filtered));
      else this.remove([name]);
      count++;
    }
    return count;
  }

  private looseFiles(): number {
    const isIts = (name: string): boolean => {
      const { context, before } = readState<LooseFile>(this.host, name) ?? {};
      return [context, before].includes(this.footprint.context.name) || this.mentions(name);
    };
    return this.remove(this.filesIn(LOOSE_FOLDER).filter(isIts));
  }

  /** For folders that are about one thing each. A `ctx run` that still lasts needs its own. */
  private wholeFolders(parent: string): number {
    const isInUse = (folder: string): boolean =>
      isAlive(readState<{ pid: number }>(this.host, `${folder}/run.json`)?.pid);
    const folders = this.namesIn(parent).filter(
      (folder) => !isInUse(folder) && this.filesIn(folder).some((name) => this.mentions(name)),
    );
    // The text goes first, since the record beside it may be all that says whose it is.
    this.remove(folders.flatMap((folder) => this.filesIn(folder)).filter((name) => !name.endsWith('.json')));
    return this.remove(folders);
  }

  private mentions(name: string): boolean {
    const inName = path.basename(name).replaceAll('%2F', '/');
    return this.footprint.isNamedIn([inName, parsed(readText(statePath(this.host, name), MAX_FILE_BYTES) ?? '')]);
  }

  private namesIn(folder: string): string[] {
    return listFolder(statePath(this.host, folder)).map(({ name }) => `${folder}/${name}`);
  }

  private filesIn(folder: string): string[] {
    return listFolder(statePath(this.host, folder)).flatMap((entry) =>
      entry.isDirectory() ? this.filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
  }

  private remove(names: readonly string[]): number {
    if (!this.host.dryRun)
      for (const name of names) fs.rmSync(statePath(this.host, name), { recursive: true, force: true });
    return names.length;
  }
}
