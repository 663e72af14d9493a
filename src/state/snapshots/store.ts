// A snapshot is one folder: a manifest, and its contents under their SHA-256. It is built under drafts/ and renamed into
// place, so it is whole or absent whenever the process is killed. Equal contents are hard links to one file in objects/,
// which lets any snapshot be dropped without a look at the others, and without a lock.
import fs from 'node:fs';
import path from 'node:path';
import type { GitSalvage } from '../../core/effects/loss.ts';
import { attempt, CtxError, errorCode } from '../../support/errors.ts';
import { listFolder } from '../../support/files.ts';
import { hashOf } from '../../support/hash.ts';
import type { Host } from '../../support/host.ts';
import { prepareStatePath, readState, STATE_VERSION, statePath, writeState } from '../store.ts';

/** A part of a snapshot that was put together from several. */
interface Borrowed {
  /** The snapshot that holds its content. */
  storedIn?: string;
}

export type SavedEntry = Borrowed & { path: string } & (
    | { type: 'file'; mode: number; size: number; hash: string }
    | { type: 'link'; target: string }
    | { type: 'folder' }
    /** Moved into the snapshot's folder as it was, under this name. */
    | { type: 'moved'; name: string }
  );

export interface SavedGit extends GitSalvage, Borrowed {
  /** The hash of a git pack with the staged blobs and the commits. */
  pack: string;
}

export interface Move {
  from: string;
  to: string;
  /** Set by an undo that then fills `from` again. */
  isRefilled?: boolean;
}

/** What it takes to find a checkout again after it has moved. */
export interface CheckoutMark {
  root: string;
  /** The device and inode of its git folder, which a rename keeps. */
  inode: string;
  /** Set for a registered repo's main checkout. */
  repo?: string;
  isWorktree?: boolean;
}

/**
 * How likely it is that someone wants it back, the least first. Undefined is a delete or a discard that the call named.
 * - `output`: it holds only what programs of the session had made.
 * - `doubtful`: the changes came while a program ran in the background or another agent's did, and may be anyone's.
 * - `rewrite`: the files have new text, from the agent or from a program such as a formatter.
 * - `unasked`: the call destroyed work that it did not name.
 */
export const WEIGHTS = ['output', 'doubtful', 'rewrite', undefined, 'unasked'] as const;

export type SnapshotWeight = (typeof WEIGHTS)[number];

export const isMinor = (weight: SnapshotWeight): boolean => weight === 'output' || weight === 'doubtful';

export interface SnapshotOrigin {
  /** The command or tool call, with secrets masked. */
  action: string;
  cwd: string;
  session?: string;
  repo?: string;
  checkouts?: CheckoutMark[];
  /** What the command renames, in order. */
  moves?: Move[];
  /** For the snapshot that an undo makes: the snapshots that it restores. */
  undoes?: string[];
  /** What that undo puts where nothing was, if taking it back should remove that again. */
  made?: string[];
  weight?: SnapshotWeight;
}

export interface Manifest extends SnapshotOrigin {
  /** ISO 8601. */
  at: string;
  entries: SavedEntry[];
  /** The modes of the folders among and above the entries. */
  folders: Record<string, number>;
  git: SavedGit[];
  leftToGit: string[];
  /** The files, folders and refs that were at risk too, and are not in the snapshot. */
  leftOut?: string[];
  /** Written by 0.2.0: it was not known whether the command would change any of the entries. */
  isPrecaution?: boolean;
}

export interface Snapshot extends Manifest {
  id: string;
}

const MANIFEST = 'manifest.json';
const UNDONE = 'undone';

export const storePath = (host: Host, ...names: string[]): string => statePath(host, path.join('snapshots', ...names));

/** Newest first. */
export const snapshotIds = (host: Host): string[] =>
  listFolder(storePath(host))
    .map(({ name }) => name)
    .filter((name) => /^s\d+$/.test(name))
    .sort((a, b) => Number(b.slice(1)) - Number(a.slice(1)));

export function readSnapshot(host: Host, id: string): Snapshot | undefined {
  const isValid = ({ entries, git }: Partial<Manifest>): boolean => Array.isArray(entries) && Array.isArray(git);
  const manifest = readState<Manifest>(host, `snapshots/${id}/${MANIFEST}`, isValid);
  return manifest && { ...manifest, id };
}

/** Newest first. */
export function* readSnapshots(host: Host): Generator<Snapshot> {
  for (const id of snapshotIds(host)) {
    const snapshot = readSnapshot(host, id);
    if (snapshot) yield snapshot;
  }
}

export function readContent(host: Host, id: string, hash: string): Buffer {
  const bytes = attempt(() => fs.readFileSync(storePath(host, id, hash)));
  if (!bytes || hashOf(bytes) !== hash) throw new CtxError(`Snapshot ${id} is damaged, so nothing was changed.`);
  return bytes;
}

export const isUndone = (host: Host, id: string): boolean => fs.existsSync(storePath(host, id, UNDONE));

/** Undoing an undo puts its snapshots back in line, and so on down. */
export function markUndone(host: Host, id: string, isSo = true): void {
  const marker = storePath(host, id, UNDONE);
  attempt(() => (isSo ? fs.writeFileSync(marker, '', { mode: 0o600 }) : fs.rmSync(marker)));
  for (const earlier of readSnapshot(host, id)?.undoes ?? []) markUndone(host, earlier, !isSo);
}

const draftPrefix = (host: Host): string => prepareStatePath(host, `snapshots/drafts/${process.pid}-`);

const makeDraftFolder = (host: Host): string => fs.mkdtempSync(draftPrefix(host));

/** A free name for a draft. Processes in different sandboxes may have the same id. */
export const draftPath = (host: Host): string => draftPrefix(host) + Math.random().toString(36).slice(2);

/** A kill leaves a draft, which a later sweep clears, and never part of a snapshot. */
export function dropSnapshot(host: Host, id: string): void {
  const grave = makeDraftFolder(host);
  fs.renameSync(storePath(host, id), grave);
  const names = listFolder(grave).map(({ name }) => name);
  fs.rmSync(grave, { recursive: true, force: true });
  for (const name of names) dropIfUnused(storePath(host, 'objects', name));
}

const linked = (from: string, to: string): boolean => attempt(() => fs.linkSync(from, to) ?? true) === true;

/** A snapshot in the making. */
export class Draft {
  /** What it adds to the store. */
  newBytes = 0;
  private readonly folder: string;
  private readonly hashes = new Set<string>();

  constructor(private readonly host: Host) {
    this.folder = makeDraftFolder(host);
    fs.mkdirSync(storePath(host, 'objects'), { recursive: true, mode: 0o700 });
  }

  /** Returns the content's hash. */
  add(bytes: Buffer): string {
    return this.store(hashOf(bytes), bytes.length, (own) => fs.writeFileSync(own, bytes, { mode: 0o600 }));
  }

  /** Takes a file of the state folder that has this hash, and that nothing will change. */
  adopt(file: string, hash: string): string {
    return this.store(hash, fs.statSync(file).size, (own) => linked(file, own) || fs.copyFileSync(file, own));
  }

  adoptWhole(file: string, name: string): string {
    fs.linkSync(file, `${this.folder}/${name}`);
    return name;
  }

  private store(hash: string, size: number, write: (own: string) => unknown): string {
    if (this.hashes.has(hash)) return hash;
    const [own, shared] = [`${this.folder}/${hash}`, storePath(this.host, 'objects', hash)];
    const isShared = fs.statSync(shared, { throwIfNoEntry: false })?.size === size && linked(shared, own);
    if (!isShared) {
      try {
        write(own);
      } catch (error) {
        // On a full disk, the part that was written would take the room that the manifest needs.
        fs.rmSync(own, { force: true });
        throw error;
      }
      linked(own, shared);
      this.newBytes += size;
    }
    this.hashes.add(hash);
    return hash;
  }

  /** Adds its contents to a snapshot. The new manifest comes last, so the snapshot is whole before and after. */
  mergeInto(id: string, manifest: Manifest): string {
    for (const { name } of listFolder(this.folder))
      fs.renameSync(`${this.folder}/${name}`, storePath(this.host, id, name));
    writeState(this.host, `snapshots/${id}/${MANIFEST}`, manifest);
    fs.rmSync(this.folder, { recursive: true });
    return id;
  }

  /** Returns the id. Of two processes that want the same one, the rename lets only one have it. */
  publish(manifest: Manifest): string {
    const text = JSON.stringify({ version: STATE_VERSION, ...manifest });
    fs.writeFileSync(`${this.folder}/${MANIFEST}`, text, { mode: 0o600 });
    for (let number = Number(snapshotIds(this.host)[0]?.slice(1) ?? 0) + 1; ; number++) {
      try {
        fs.renameSync(this.folder, storePath(this.host, `s${number}`));
        return `s${number}`;
      } catch (error) {
        if (errorCode(error) !== 'ENOTEMPTY' && errorCode(error) !== 'EEXIST') throw error;
      }
    }
  }

  /** Gives back the room that it took, which matters most when the disk is full. */
  abandon(): void {
    fs.rmSync(this.folder, { recursive: true, force: true });
    for (const hash of this.hashes) dropIfUnused(storePath(this.host, 'objects', hash));
  }
}

export function dropIfUnused(object: string): void {
  if (fs.statSync(object, { throwIfNoEntry: false })?.nlink === 1) fs.rmSync(object, { force: true });
}
