// Copies files and git objects into a new snapshot. Nothing in the repository is touched.
import fs from 'node:fs';
import path from 'node:path';
import { type GitSalvage, MAX_SAVED_FILES, MAX_SPARE_FILES, type Salvage } from '../../core/effects/loss.ts';
import { runGitBytes } from '../../git/run.ts';
import { timeLeft } from '../../support/deadline.ts';
import { attempt, CtxError } from '../../support/errors.ts';
import { entryOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { selfAndParents } from '../../support/paths.ts';
import { formatSize, MEGABYTE } from '../../support/units.ts';
import { Draft, type SavedEntry, type SavedGit, type SnapshotOrigin } from './store.ts';

const MAX_SPARE_BYTES = 20 * MEGABYTE;

export interface Saved {
  id: string;
  newBytes: number;
}

export interface SaveRequest {
  salvage: readonly Salvage[];
  origin: SnapshotOrigin;
  maxBytes: number;
  /** What the caller will move into the snapshot. */
  moved?: readonly SavedEntry[];
}

const sizeOf = (file: string): number => entryOf(file)?.size ?? 0;

/** Undefined for what is gone by now, or has no content: a socket, a FIFO or a device. */
function saveEntry(draft: Draft, file: string): SavedEntry | undefined {
  timeLeft();
  const entry = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!entry && file.includes('\ufffd')) throw new CtxError("a file's name is not valid UTF-8");
  if (entry?.isSymbolicLink()) return { path: file, type: 'link', target: fs.readlinkSync(file) };
  if (entry?.isDirectory()) return { path: file, type: 'folder' };
  if (!entry?.isFile()) return undefined;
  const bytes = fs.readFileSync(file);
  return { path: file, type: 'file', mode: entry.mode & 0o7777, size: bytes.length, hash: draft.add(bytes) };
}

function packOf(host: Host, { root, staged, refs }: GitSalvage): Buffer {
  const revisions = [...staged, ...refs]
    .map(({ oid }) => oid)
    .concat(refs.flatMap(({ bases }) => bases.map((base) => `^${base}`)));
  const pack = runGitBytes(host, root, ['pack-objects', '--revs', '--stdout', '-q'], {
    input: `${revisions.join('\n')}\n`,
  });
  if (!pack) throw new CtxError('git could not read the commits or the staged content');
  return pack;
}

function folderModes(entries: readonly SavedEntry[]): Record<string, number> {
  const modes: Record<string, number> = {};
  for (const entry of entries) {
    for (const folder of selfAndParents(entry.type === 'folder' ? entry.path : path.dirname(entry.path))) {
      if (folder in modes) break;
      modes[folder] = (entryOf(folder)?.mode ?? 0o755) & 0o7777;
    }
  }
  return modes;
}

const tooLarge = (maxBytes: number): CtxError =>
  new CtxError(`it is larger than a snapshot's limit of ${formatSize(maxBytes)}`);

/** The files that must be saved, and their size. Throws if they are past a limit. */
export function requiredFiles({ salvage, maxBytes }: SaveRequest): [files: Set<string>, bytes: number] {
  const files = new Set(salvage.flatMap((each) => each.files));
  if (files.size > MAX_SAVED_FILES)
    throw new CtxError(`it is more than a snapshot's limit of ${MAX_SAVED_FILES} files`);
  const bytes = [...files].reduce((sum, file) => sum + sizeOf(file), 0);
  if (bytes > maxBytes) throw tooLarge(maxBytes);
  return [files, bytes];
}

function fill(host: Host, draft: Draft, request: SaveRequest): [SavedEntry[], SavedGit[]] {
  const { salvage, maxBytes } = request;
  const [files, requiredBytes] = requiredFiles(request);
  let room = maxBytes - requiredBytes;
  const claim = (bytes: number): void => {
    if (bytes > room) throw tooLarge(maxBytes);
    room -= bytes;
  };
  const entries = [...files].flatMap((file) => saveEntry(draft, file) ?? []);

  const git = salvage.flatMap((each): SavedGit | [] => {
    if (!each.git) return [];
    const { isSpare, ...wanted } = each.git;
    const save = (): SavedGit => {
      const pack = packOf(host, wanted);
      claim(pack.length);
      return { ...wanted, pack: draft.add(pack) };
    };
    return isSpare ? (attempt(save) ?? []) : save();
  });

  room = Math.min(room, MAX_SPARE_BYTES);
  const spare = [...new Set(salvage.flatMap((each) => each.spare))].filter((file) => !files.has(file));
  for (const file of spare.slice(0, MAX_SPARE_FILES)) {
    attempt(() => {
      claim(sizeOf(file));
      entries.push(...[saveEntry(draft, file) ?? []].flat());
    });
  }
  return [entries, git];
}

/** Undefined if there turns out to be nothing to save. On a failure nothing is left behind. */
export function saveSnapshot(host: Host, request: SaveRequest): Saved | undefined {
  const draft = new Draft(host);
  try {
    const [copied, git] = fill(host, draft, request);
    const entries = [...copied, ...(request.moved ?? [])];
    if (entries.length + git.length > 0) {
      const leftToGit = request.salvage.flatMap((each) => each.leftToGit ?? []);
      const contents = { entries, folders: folderModes(entries), git, leftToGit };
      return {
        id: draft.publish({ ...request.origin, at: new Date().toISOString(), ...contents }),
        newBytes: draft.newBytes,
      };
    }
  } catch (error) {
    draft.abandon();
    throw error;
  }
  draft.abandon();
  return undefined;
}
