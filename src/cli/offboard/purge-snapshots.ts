// Takes one context's files out of the snapshots and the trash. A snapshot may hold another context's too, and those stay.
import fs from 'node:fs';
import path from 'node:path';
import { dropIfUnused, dropSnapshot, readSnapshot, type Snapshot, storePath } from '../../state/snapshots/store.ts';
import { writeState } from '../../state/store.ts';
import { entryOf, listFolder, readText } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { isInside } from '../../support/paths.ts';
import { isAlive } from '../../support/processes.ts';
import type { Footprint } from './footprint.ts';

export interface SavedCopies {
  snapshots: number;
  /** The files and folders that had a copy, and the repos whose commits had one. */
  files: string[];
  trash: string[];
}

const PURGED_ACTION = '(purged by ctx offboard)';
const CONTENT_NAME = /^([\da-f]{64}|moved-\d+)$/;

/** What is left of a snapshot without the context. */
function without(footprint: Footprint, host: Host, sessions: ReadonlySet<string>, snapshot: Snapshot): Snapshot {
  const { action, cwd, repo, session = '' } = snapshot;
  const isItsCall = repo ? footprint.hasRepo(repo) : sessions.has(session) || footprint.whose(cwd) === 'its';
  function stays(file: string): boolean {
    const whose = footprint.whose(file);
    return whose === 'other' || (whose === 'unowned' && !isItsCall && !footprint.isNamedIn(file));
  }
  const entries = snapshot.entries.filter((entry) => stays(entry.path));
  const isAboveEntry = (folder: string): boolean => entries.some((entry) => isInside(entry.path, folder));
  const isNoted = (text: string): boolean =>
    text.startsWith('/') ? stays(text) : !isItsCall && !footprint.isNamedIn(text);
  const rest = {
    ...snapshot,
    entries,
    git: snapshot.git.filter(({ root }) => stays(root)),
    folders: Object.fromEntries(
      Object.entries(snapshot.folders ?? {}).filter(
        ([folder]) => footprint.whose(folder) !== 'its' || isAboveEntry(folder),
      ),
    ),
    leftToGit: snapshot.leftToGit?.filter(isNoted),
    leftOut: snapshot.leftOut?.filter(isNoted),
    checkouts: snapshot.checkouts?.filter(({ root }) => stays(root)),
    moves: snapshot.moves?.filter(({ from, to }) => stays(from) && stays(to)),
    made: snapshot.made?.filter(stays),
  };
  const isCut = JSON.stringify(rest) !== JSON.stringify(snapshot);
  if (!isCut && !isItsCall && !footprint.isNamedIn([action, cwd])) return snapshot;
  return {
    ...rest,
    folders: Object.fromEntries(Object.entries(rest.folders).filter(([folder]) => isAboveEntry(folder))),
    action: PURGED_ACTION,
    cwd: stays(cwd) ? cwd : host.home,
    ...(isItsCall && { repo: undefined, session: undefined }),
  };
}

/** A folder in the trash may be read-only, as Go's modules are. */
function removeTree(file: string): void {
  if (entryOf(file)?.isDirectory()) {
    fs.chmodSync(file, 0o700);
    for (const entry of listFolder(file)) if (entry.isDirectory()) removeTree(path.join(file, entry.name));
  }
  fs.rmSync(file, { recursive: true, force: true });
}

/** The contents that a manifest does not list. A kill may have left some. */
function unlistedIn(host: Host, { id, entries, git }: Snapshot): string[] {
  const listed = new Set([
    ...entries.map((entry) => Object(entry).hash ?? Object(entry).name),
    ...git.map(({ pack }) => pack),
  ]);
  const names = listFolder(storePath(host, id)).map(({ name }) => name);
  return names
    .filter((name) => (CONTENT_NAME.test(name) || name.endsWith('.tmp')) && !listed.has(name))
    .map((name) => storePath(host, id, name));
}

/** Its folders inside another's that went to the trash: where each was, and where it is. */
const insideTrash = (footprint: Footprint, host: Host, { id, entries }: Snapshot): Array<[string, string]> =>
  entries.flatMap((entry) =>
    entry.type === 'moved'
      ? [...footprint.context.folders, ...footprint.roots]
          .filter((root) => isInside(root, entry.path))
          .map((root): [string, string] => [root, storePath(host, id, entry.name, path.relative(entry.path, root))])
          .filter(([, stored]) => entryOf(stored))
      : [],
  );

/** A dry run only lists. */
export function purgeSnapshots(host: Host, footprint: Footprint, sessions: ReadonlySet<string>): SavedCopies {
  const found: SavedCopies = { snapshots: 0, files: [], trash: [] };
  const remove = (file: string): void => void (host.dryRun || removeTree(file));
  for (const { name: id } of listFolder(storePath(host)).filter(({ name }) => /^s\d+$/.test(name))) {
    const snapshot = readSnapshot(host, id);
    if (!snapshot) {
      if (!footprint.isNamedIn(readText(storePath(host, id, 'manifest.json')))) continue;
      found.snapshots++;
      remove(storePath(host, id));
      continue;
    }
    const rest = without(footprint, host, sessions, snapshot);
    const nested = insideTrash(footprint, host, rest);
    const kept = new Set<unknown>([...rest.entries, ...rest.git]);
    for (const entry of snapshot.entries)
      if (!kept.has(entry) && entry.type !== 'folder')
        found[entry.type === 'moved' ? 'trash' : 'files'].push(entry.path);
    for (const saved of snapshot.git) if (!kept.has(saved)) found.files.push(`${saved.root}/.git`);
    found.trash.push(...nested.map(([root]) => root));
    const isChanged = JSON.stringify(rest) !== JSON.stringify(snapshot);
    if (isChanged || nested.length) found.snapshots++;
    if (host.dryRun) continue;

    const { id: _, ...manifest } = rest;
    if (isChanged) writeState(host, `snapshots/${id}/manifest.json`, manifest);
    for (const file of [...unlistedIn(host, rest), ...nested.map(([, stored]) => stored)]) remove(file);
    if (rest.action === PURGED_ACTION && kept.size === 0) dropSnapshot(host, id);
  }
  // A draft is named after its process. One that was killed may have been saving anything.
  for (const { name } of listFolder(storePath(host, 'drafts')))
    if (!isAlive(Number.parseInt(name, 10))) remove(storePath(host, 'drafts', name));
  if (!host.dryRun)
    for (const { name } of listFolder(storePath(host, 'objects'))) dropIfUnused(storePath(host, 'objects', name));
  return { ...found, files: [...new Set(found.files)].sort(), trash: [...new Set(found.trash)].sort() };
}
