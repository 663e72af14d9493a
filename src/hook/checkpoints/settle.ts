// Compares a checkpoint with the disk. What its call has changed becomes a snapshot, and what it has lost unawares is told.
import path from 'node:path';
import type { GitSalvage } from '../../core/effects/loss.ts';
import { createBaseFacts } from '../../guards/base-facts.ts';
import { noteCall } from '../../session/calls.ts';
import { liveSessions } from '../../session/live.ts';
import type { Situation } from '../../session/situation.ts';
import { workOf } from '../../session/work.ts';
import { copyName, copyPath, releaseCopies } from '../../state/checkpoints/copies.ts';
import { readList, type StoredList, writeList } from '../../state/checkpoints/lists.ts';
import type { Checkpoint } from '../../state/checkpoints/types.ts';
import { appendLog } from '../../state/log.ts';
import { heldSince, keepObserved, type ObservedFile } from '../../state/snapshots/observed.ts';
import { isMinor, type SnapshotWeight } from '../../state/snapshots/store.ts';
import { entryOf } from '../../support/files.ts';
import { once } from '../../support/memo.ts';
import { isInside, selfAndParents } from '../../support/paths.ts';
import { changedFiles, type FileChange } from './compare.ts';
import { outcomeInGit } from './in-git.ts';
import { lossNotice } from './notices.ts';
import { isOthersPlace, isTouched, type Surprises, unaskedLosses } from './surprises.ts';

const MAX_LOGGED_FILES = 20;

/** The topmost folder above a deleted file that is gone too. Git has the clean files that were in it. */
function goneFolders(changes: readonly FileChange[], root: string): string[] {
  const folders = new Set(
    changes.filter(({ kept }) => kept.standing === 'tracked').map((each) => path.dirname(each.path)),
  );
  const isGone = (folder: string): boolean => isInside(folder, root) && !entryOf(folder);
  return [...new Set([...folders].flatMap((folder) => [...selfAndParents(folder)].findLast(isGone) ?? []))];
}

interface Comparison {
  changes: FileChange[];
  git: GitSalvage[];
  leftToGit: string[];
  newStashes: string[];
  surprises: Surprises;
  /** Something has changed where no other agent was at work. */
  isOwnDoing: boolean;
  /** The copies that the checkpoint no longer needs. */
  copies: string[];
  /** The checkpoint has been brought up to date, and must be stored again. */
  isRevised: boolean;
}

function compare({ host }: Situation, list: StoredList, checkpoint: Checkpoint): Comparison {
  const { folder } = list;
  const { at, origin, announced } = checkpoint;
  const live = once(() => liveSessions(host).map(({ session }) => session));
  const everyone = once(() => workOf(host, ...live()));
  const others = once(() => workOf(host, ...live().filter((session) => session !== origin.session)));
  const held = once(() => heldSince(host, at, checkpoint.snapshot));
  // A call that runs beside this one may edit the same file, and one that destroys something has a snapshot of its own.
  const isLater = (call: { at?: number }): boolean => (call.at ?? 0) > at;
  const isAnotherCalls = (change: FileChange): boolean =>
    held().hasFile(change.path, change.kept.content) ||
    (change.how === 'rewritten' &&
      everyone().callsWith('written', change.path).some(isLater) &&
      !everyone().callsWith('created', change.path).some(isLater));

  const surprises: Surprises = { files: [], staged: 0, stashes: 0, readOnly: [] };
  const result: Comparison = {
    changes: [],
    git: [],
    leftToGit: [],
    newStashes: [],
    surprises,
    isOwnDoing: false,
    copies: [],
    isRevised: false,
  };
  for (const area of checkpoint.areas) {
    const all = changedFiles(host, folder, checkpoint, area);
    const stashStamp = area.git?.stashStamp;
    const { changes: unkept, lost, newStashes } = outcomeInGit(host, folder, area, all, checkpoint);
    // A file that is too large to save is worth a word only if it is lost.
    const changes = unkept.filter(
      (change) => (change.kept.content || change.how !== 'rewritten') && !isAnotherCalls(change),
    );
    const git = lost && held().without(lost);
    result.changes = result.changes.concat(changes);
    result.leftToGit.push(...goneFolders(changes, area.root));
    result.newStashes.push(...newStashes);
    if (git) result.git.push(git);
    if ((changes.length > 0 || git) && !isOthersPlace(host, list, area, at)) {
      result.isOwnDoing = true;
      surprises.files = surprises.files.concat(unaskedLosses(host, changes, checkpoint, area));
      if (git && announced.gitCommands.length === 0) surprises.staged += git.staged.length;
      if (git && !announced.gitCommands.includes('stash')) surprises.stashes += git.refs.length;
    }
    const isChangedAnyway = isTouched(host, area, all, others, at);
    if (isChangedAnyway) surprises.readOnly.push(area.root);
    if (isChangedAnyway) area.asFound = undefined;
    result.copies = result.copies.concat(all.flatMap(({ kept }) => copyName(kept.content) ?? []));
    for (const { path: file, kept } of all) area.files[file] = { ...kept, content: undefined, isSettled: true };
    result.isRevised ||= all.length > 0 || isChangedAnyway || lost !== undefined || stashStamp !== area.git?.stashStamp;
  }
  return result;
}

function weightOf({ changes, git, surprises, isOwnDoing }: Comparison, list: StoredList): SnapshotWeight {
  if (surprises.files.length + surprises.staged + surprises.stashes > 0) return 'unasked';
  if (git.length > 0 && isOwnDoing) return undefined;
  if (git.length === 0 && changes.every(({ kept }) => kept.isOutput || kept.isLeftover)) return 'output';
  if (list.state === 'lasting' || !isOwnDoing) return 'doubtful';
  return changes.every(({ how }) => how === 'rewritten') ? 'rewrite' : undefined;
}

function saveChanges(situation: Situation, list: StoredList, checkpoint: Checkpoint, found: Comparison): void {
  const { host, loaded } = situation;
  const { via, tool, context, subagent, origin, snapshot: earlier } = checkpoint;
  const files = found.changes.map(({ path: file, kept }): ObservedFile => {
    const name = copyName(kept.content);
    return { ...kept, path: file, copy: name && copyPath(host, list.folder, name) };
  });
  const weight = weightOf(found, list);
  const { git, leftToGit } = found;
  const observed = { origin, at: checkpoint.at, files, git, leftToGit, weight };
  checkpoint.snapshot = keepObserved(host, loaded.registry.snapshots, observed, earlier);
  if (isMinor(weight) || checkpoint.snapshot === earlier) return;
  const { show } = createBaseFacts(situation, []);
  const { action, cwd, session, repo } = origin;
  const effects = found.changes.slice(0, MAX_LOGGED_FILES).map((change) => `${change.how} ${show(change.path)}`);
  const entry = { via, tool, context, subagent, action, cwd, session, repo, effects, findings: [] };
  appendLog(host, { ...entry, outcome: 'passed', tier: 'snapshot', snapshot: checkpoint.snapshot });
}

/** Returns the notice of a loss. `isLate` says that the call's own answer has gone out already. */
export function settleCheckpoint(
  situation: Situation,
  list: StoredList,
  isLate: boolean,
): { checkpoint?: Checkpoint; notice?: string } {
  const { host } = situation;
  const checkpoint = readList(host, list);
  if (!checkpoint) return {};
  const found = compare(situation, list, checkpoint);
  const { session } = checkpoint.origin;
  if (session && found.newStashes.length > 0 && checkpoint.announced.gitCommands.includes('stash'))
    noteCall(host, session, { stashes: found.newStashes });
  if (found.changes.length + found.git.length > 0) saveChanges(situation, list, checkpoint, found);
  if (found.isRevised) {
    writeList(host, list, checkpoint);
    releaseCopies(host, list.folder, found.copies);
  }
  return { checkpoint, notice: lossNotice(situation, checkpoint, found.surprises, isLate ? list.state : undefined) };
}
