// The trash is a snapshot whose entries are moved into it and not copied, so it has no limit of size.
import type { Host } from '../../support/host.ts';
import { moveEntry } from './placing.ts';
import { type Saved, type SaveRequest, saveSnapshot } from './save.ts';
import { storePath } from './store.ts';

/** The manifest comes first, so that whatever a kill leaves in the trash is listed there. */
export function saveAndMoveAway(host: Host, request: SaveRequest, files: readonly string[]): Saved | undefined {
  const moved = files.map((file, index) => ({ path: file, type: 'moved' as const, name: `moved-${index}` }));
  const saved = saveSnapshot(host, { ...request, moved });
  if (saved) for (const { path, name } of moved) moveEntry(host, path, storePath(host, saved.id, name));
  return saved;
}
