// The trash is a snapshot whose entries are moved into it and not copied, so it has no limit of size.
import fs from 'node:fs';
import { errorCode } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { type Saved, type SaveRequest, saveSnapshot } from './save.ts';
import { storePath } from './store.ts';

/** Between two disks, the original goes only once the copy is whole. */
export function moveEntry(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    const partial = `${to}.ctx-partial`;
    try {
      fs.cpSync(from, partial, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
      fs.renameSync(partial, to);
    } finally {
      fs.rmSync(partial, { recursive: true, force: true });
    }
    fs.rmSync(from, { recursive: true });
  }
}

/** The manifest comes first, so that whatever a kill leaves in the trash is listed there. */
export function saveAndMoveAway(host: Host, request: SaveRequest, files: readonly string[]): Saved | undefined {
  const moved = files.map((file, index) => ({ path: file, type: 'moved' as const, name: `moved-${index}` }));
  const saved = saveSnapshot(host, { ...request, moved });
  if (saved) for (const { path, name } of moved) moveEntry(path, storePath(host, saved.id, name));
  return saved;
}
