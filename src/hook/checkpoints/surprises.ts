// Which of a call's changes are worth a word.
import path from 'node:path';
import { checkoutAt } from '../../git/checkout.ts';
import { listedChanges, Tree } from '../../guards/loss/facts/status.ts';
import { visitTo } from '../../session/calls.ts';
import type { SessionWork } from '../../session/work.ts';
import { checkpointFolders, listPath, readList, type StoredList, storedLists } from '../../state/checkpoints/lists.ts';
import type { Area, Checkpoint } from '../../state/checkpoints/types.ts';
import { entryOf, FILE_CLOCK_SLACK_MS, listFolder } from '../../support/files.ts';
import { groupBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';
import { selfAndParents } from '../../support/paths.ts';
import { type FileChange, holdsKept } from './compare.ts';

/** What a call has done that its line did not say. */
export interface Surprises {
  files: FileChange[];
  staged: number;
  stashes: number;
  /** The checkouts that it changed, and that the session may only read. */
  readOnly: string[];
}

const MAX_CANDIDATES = 20;
const MAX_COUNTED_FOLDERS = 500;

/** Whether a folder has at least so many files that are newer than a time. */
function hasNewFiles(top: string, count: number, since: number): boolean {
  const folders = [top];
  let found = 0;
  for (const folder of folders) {
    for (const child of listFolder(folder)) {
      const file = path.join(folder, child.name);
      if (!child.isDirectory()) found += Number((entryOf(file)?.ctimeMs ?? 0) >= since);
      else if (folders.length < MAX_COUNTED_FOLDERS) folders.push(file);
      if (found >= count) return true;
    }
  }
  return false;
}

/** The losses that the line did not announce. An ignored folder that is emptied and filled again is a build's. */
function unannounced(changes: readonly FileChange[], { announced, at }: Checkpoint, area: Area): FileChange[] {
  const lost = changes.filter(({ how, kept }) => how !== 'rewritten' && kept.size > 0 && !kept.isLeftover);
  const byFolder = groupBy(lost, ({ kept }) => kept.folder ?? '');
  const isRefilled = memoize((folder: string) =>
    hasNewFiles(folder, (byFolder.get(folder)?.length ?? 0) / 2, at - FILE_CLOCK_SLACK_MS),
  );
  const named = new Set(announced.paths);
  if (area.git && !entryOf(area.root) && announced.gitCommands.includes('worktree')) return [];
  return lost.filter(
    ({ path: file, kept }) =>
      ![...selfAndParents(file)].some((each) => named.has(each)) && !(kept.folder && isRefilled(kept.folder)),
  );
}

/** A file that a program has given another name is not lost. */
function withoutRenamed(host: Host, lost: FileChange[], { root, git, files }: Area): FileChange[] {
  if (!git || !lost.some(({ how }) => how === 'deleted')) return lost;
  const listed = listedChanges(new Tree(host, root), [], 'untracked', { submodules: 'all' }) ?? [];
  const made = listed.map((change) => change.path).filter((file) => !files[file]);
  const bySize = groupBy(made, (file) => entryOf(file)?.size);
  const isRenamed = ({ kept }: FileChange): boolean =>
    (bySize.get(kept.size) ?? []).slice(0, MAX_CANDIDATES).some((file) => holdsKept(file, kept));
  return lost.filter((change) => change.how !== 'deleted' || !isRenamed(change));
}

export const unaskedLosses = (
  host: Host,
  changes: readonly FileChange[],
  checkpoint: Checkpoint,
  area: Area,
): FileChange[] => withoutRenamed(host, unannounced(changes, checkpoint, area), area);

/** Whether a nested checkout is still there, and another agent has run a program in it since a time. */
export function isOthersPlace(host: Host, own: StoredList, { root, listedAt }: Area, since: number): boolean {
  if (!listedAt || !checkoutAt(root)) return false;
  return checkpointFolders(host)
    .flatMap((folder) => storedLists(host, folder))
    .filter((list) => list.folder !== own.folder || list.agent !== own.agent)
    .filter((list) => list.state !== 'closed' || (entryOf(listPath(host, list))?.ctimeMs ?? 0) >= since)
    .some((list) => readList(host, list)?.areas.some((area) => area.root === root && !area.listedAt));
}

/** Whether a checkout that the session may only read has changed, and no other session has been at work there. */
export function isTouched(
  host: Host,
  area: Area,
  changes: readonly FileChange[],
  others: () => SessionWork,
  at: number,
): boolean {
  const { root, asFound } = area;
  const checkout = asFound && checkoutAt(root);
  if (!asFound || !checkout) return false;
  const listed = listedChanges(new Tree(host, root), [], 'untracked', { submodules: 'all' }) ?? [];
  const before = new Set(asFound.changed);
  const differs =
    changes.some(({ kept }) => kept.standing !== 'ignored') ||
    listed.some((change) => !before.has(change.path)) ||
    visitTo(host, checkout).reflog !== asFound.reflog;
  return differs && !others().calls.some((call) => (call.at ?? 0) > at && call.visits?.[root]);
}
