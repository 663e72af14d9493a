// Several snapshots as one, which holds each thing as it was before the first of them.
import path from 'node:path';
import { entryOf } from '../../support/files.ts';
import { isInside, selfAndParents } from '../../support/paths.ts';
import type { Move, SavedEntry, SavedGit, Snapshot } from './store.ts';

/** The entries that have been chosen so far, which no later one may contradict. */
class Choice {
  readonly entries = new Map<string, SavedEntry>();
  private readonly folders = new Set<string>();

  offer(entry: SavedEntry): void {
    const above = [...selfAndParents(path.dirname(entry.path))];
    const isUnderOther = above.some((folder) => (this.entries.get(folder)?.type ?? 'folder') !== 'folder');
    const isOverOthers = this.folders.has(entry.path) && (entry.type === 'file' || entry.type === 'link');
    if (this.entries.has(entry.path) || isUnderOther || isOverOthers) return;
    this.entries.set(entry.path, entry);
    for (const folder of above) this.folders.add(folder);
  }
}

function combineGit(snapshots: readonly Snapshot[]): SavedGit[] {
  const taken = new Set<string>();
  const isFirst = (...key: string[]): boolean => taken.size < taken.add(key.join('\0')).size;
  return snapshots.flatMap(({ id, git }) =>
    git.map(({ root, pack, staged, refs }) => ({
      root,
      pack,
      storedIn: id,
      staged: staged.filter(({ name }) => isFirst(root, 'staged', name)),
      refs: refs.filter(({ name, oid }) => isFirst(root, name, name === 'refs/stash' || name === 'HEAD' ? oid : '')),
    })),
  );
}

/** Takes them oldest first. The result has the first one's id and origin. */
export function combined(first: Snapshot, ...later: Snapshot[]): Snapshot {
  const snapshots = [first, ...later];
  const choice = new Choice();
  const moves: Move[] = [];
  for (const snapshot of snapshots) {
    for (const entry of snapshot.entries) {
      // After `mv A B`, what a later command destroys at B is A.
      const move = moves.findLast(({ from, to }) => isInside(entry.path, to) && !entryOf(from));
      const file = move ? move.from + entry.path.slice(move.to.length) : entry.path;
      choice.offer({ ...entry, path: file, storedIn: snapshot.id });
    }
    moves.push(...(snapshot.moves ?? []));
  }
  return {
    ...first,
    entries: [...choice.entries.values()],
    moves: moves.filter(({ from }) => !choice.entries.has(from)),
    folders: Object.assign({}, ...snapshots.toReversed().map(({ folders }) => folders)),
    git: combineGit(snapshots),
    leftToGit: [...new Set(snapshots.flatMap(({ leftToGit }) => leftToGit))],
    leftOut: [...new Set(snapshots.flatMap(({ leftOut = [] }) => leftOut))],
  };
}
