// Carries out the plan of an undo.
import fs from 'node:fs';
import path from 'node:path';
import type { Salvage } from '../../core/effects/loss.ts';
import { runGit } from '../../git/run.ts';
import { CtxError } from '../../support/errors.ts';
import { entryOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { selfAndParents } from '../../support/paths.ts';
import type { GitStep, RefStep, UndoPlan } from './plan.ts';
import type { Saved } from './save.ts';
import { readContent, type SavedEntry, type SnapshotOrigin, storePath } from './store.ts';
import { moveEntry, saveAndMoveAway } from './trash.ts';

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

/** Each file appears whole or not at all. */
function restoreEntry(host: Host, id: string, entry: Exclude<SavedEntry, { type: 'folder' }>): void {
  if (entry.type === 'moved') {
    moveEntry(storePath(host, id, entry.name), entry.path);
    return;
  }
  const draft = path.join(path.dirname(entry.path), `.ctx-undo-${process.pid}`);
  try {
    if (entry.type === 'link') fs.symlinkSync(entry.target, draft);
    else {
      fs.copyFileSync(storePath(host, id, entry.hash), draft);
      fs.chmodSync(draft, entry.mode);
    }
    fs.renameSync(draft, entry.path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function restoreEntries(host: Host, { snapshot, entries }: UndoPlan): void {
  const made: string[] = [];
  for (const entry of entries) {
    const folder = entry.type === 'folder' ? entry.path : path.dirname(entry.path);
    for (const missing of [...selfAndParents(folder)].filter((each) => !entryOf(each)).reverse()) {
      fs.mkdirSync(missing, { mode: 0o700 });
      made.push(missing);
    }
    if (entry.type !== 'folder') restoreEntry(host, snapshot.id, entry);
  }
  // Last, since a folder may have been read-only.
  for (const folder of made.reverse()) fs.chmodSync(folder, snapshot.folders[folder] ?? 0o755);
}

/** Returns the snapshot of what was overwritten, if anything was. */
export function carryOut(host: Host, plan: UndoPlan, origin: SnapshotOrigin): Saved | undefined {
  const { id } = plan.snapshot;
  for (const entry of plan.entries) if (entry.type === 'file') readContent(host, id, entry.hash);
  for (const { root, pack } of plan.git)
    gitIn(
      host,
      root,
      'git could not take the saved commits back.',
      ['unpack-objects', '-q'],
      readContent(host, id, pack),
    );
  const saved = saveAndMoveAway(host, { salvage: salvageOf(plan), origin, maxBytes: Infinity }, plan.obstacles);
  // The list of stashes is newest first, and each that is stored goes on top.
  for (const { root, refs } of plan.git) for (const ref of refs.toReversed()) restoreRef(host, root, ref);
  for (const step of plan.git) restoreStaged(host, step);
  restoreEntries(host, plan);
  return saved;
}
