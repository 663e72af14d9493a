// Carries out the plan of an undo.
import fs from 'node:fs';
import path from 'node:path';
import type { Salvage } from '../../core/effects/loss.ts';
import { runGit } from '../../git/run.ts';
import { CtxError } from '../../support/errors.ts';
import { entryOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { isInside, selfAndParents } from '../../support/paths.ts';
import { copyEntry, moveEntry, placeWhole } from './placing.ts';
import type { GitStep, RefStep, UndoPlan } from './plan.ts';
import type { Saved } from './save.ts';
import { type Move, markUndone, readContent, type SavedEntry, type SnapshotOrigin, storePath } from './store.ts';
import { saveAndMoveAway } from './trash.ts';

/** All that the undo takes away, so that it can itself be undone. */
function salvageOf({ overwritten, git }: UndoPlan): Salvage[] {
  const inGit = git.flatMap(({ root, displaced, refs }): Salvage | [] => {
    const moved = refs.flatMap(({ name, oid, current }) =>
      current ? { name, oid: current, bases: [oid], subject: '' } : [],
    );
    if (displaced.length + moved.length === 0) return [];
    return { files: [], spare: [], git: { root, staged: displaced, refs: moved, isSpare: false } };
  });
  return [{ files: overwritten, spare: [] }, ...inGit];
}

function gitIn(host: Host, root: string, failure: string, args: string[], input?: string | Buffer): void {
  if (runGit(host, root, args, { input }) === undefined) throw new CtxError(failure);
}

function restoreRef(host: Host, root: string, { name, oid, subject, current, checkout }: RefStep): void {
  const failure = `git could not restore ${name} to ${oid.slice(0, 12)}.`;
  if (name === 'refs/stash') gitIn(host, root, failure, ['stash', 'store', '-m', subject, oid]);
  else if (!checkout) gitIn(host, root, failure, ['update-ref', '-m', 'ctx undo', name, oid, current ?? '']);
  else {
    const advice = 'Uncommitted changes are in the way: commit or stash them, then undo this snapshot again.';
    // Git would take stale times in the index for changes.
    runGit(host, checkout, ['update-index', '-q', '--refresh']);
    gitIn(host, checkout, `${failure} ${advice}`, ['reset', '-q', '--keep', oid]);
  }
}

function restoreStaged(host: Host, { root, staged }: GitStep): void {
  const lines = staged.map(({ mode, oid, name }) => `${mode} ${oid}\t${name}\0`).join('');
  if (lines)
    gitIn(host, root, 'git could not restore the staged content.', ['update-index', '-z', '--index-info'], lines);
}

function restoreEntry(
  host: Host,
  { snapshot, entries }: UndoPlan,
  entry: Exclude<SavedEntry, { type: 'folder' }>,
): void {
  const stored = (name: string): string => storePath(host, entry.storedIn ?? snapshot.id, name);
  if (entry.type === 'moved') {
    // Where older versions then replace some of a folder's files, the trash keeps the only copies of those.
    const isPartlyReplaced = entries.some((other) => other !== entry && isInside(other.path, entry.path));
    (isPartlyReplaced ? copyEntry : moveEntry)(host, stored(entry.name), entry.path);
    return;
  }
  placeWhole(host, entry.path, (draft) => {
    if (entry.type === 'link') return fs.symlinkSync(entry.target, draft);
    fs.copyFileSync(stored(entry.hash), draft);
    fs.chmodSync(draft, entry.mode);
  });
}

function restoreEntries(host: Host, plan: UndoPlan): void {
  const made: string[] = [];
  const makeFolder = (folder: string): void => {
    for (const missing of [...selfAndParents(folder)].filter((each) => !entryOf(each)).reverse()) {
      fs.mkdirSync(missing, { mode: 0o700 });
      made.push(missing);
    }
  };
  for (const { from, to } of plan.moves) {
    makeFolder(path.dirname(to));
    // It may have gone with an obstacle.
    if (entryOf(from)) moveEntry(host, from, to);
  }
  for (const entry of plan.entries.toSorted((a, b) => Number(b.type === 'moved') - Number(a.type === 'moved'))) {
    makeFolder(entry.type === 'folder' ? entry.path : path.dirname(entry.path));
    if (entry.type !== 'folder') restoreEntry(host, plan, entry);
  }
  // Last, since a folder may have been read-only.
  for (const folder of made.reverse()) fs.chmodSync(folder, plan.snapshot.folders[folder] ?? 0o755);
}

/** The undo's own moves, for the snapshot that takes it back. */
const recordedMoves = ({ moves, entries }: UndoPlan): Move[] =>
  moves.map((move) => ({ ...move, isRefilled: entries.some((entry) => isInside(entry.path, move.from)) }));

/** Returns the snapshot that takes the undo back, if it needs one. */
export function carryOut(host: Host, plan: UndoPlan, origin: SnapshotOrigin): Saved | undefined {
  const { id, git } = plan.snapshot;
  for (const entry of plan.entries) if (entry.type === 'file') readContent(host, entry.storedIn ?? id, entry.hash);
  // One pack's commits may stand on another's.
  for (const { root, pack, storedIn = id } of git.filter(({ root }) => plan.git.some((step) => step.root === root)))
    gitIn(
      host,
      root,
      'git could not take the saved commits back.',
      ['unpack-objects', '-q'],
      readContent(host, storedIn, pack),
    );
  const { undoes = [id] } = origin;
  const request = { salvage: salvageOf(plan), origin: { ...origin, undoes, moves: recordedMoves(plan) } };
  const saved = saveAndMoveAway(host, { ...request, maxBytes: Infinity }, plan.obstacles);
  // The list of stashes is newest first, and each that is stored goes on top.
  for (const { root, refs } of plan.git) for (const ref of refs.toReversed()) restoreRef(host, root, ref);
  for (const step of plan.git) restoreStaged(host, step);
  restoreEntries(host, plan);
  for (const each of undoes) markUndone(host, each);
  return saved;
}
