// What git has gained and lost since a checkpoint. Git starts only if the index or the list of stashes has changed.
import path from 'node:path';
import type { GitSalvage, StagedFile } from '../../core/effects/loss.ts';
import { blobIdsOf } from '../../git/blob-id.ts';
import { checkoutAt, isLinkedWorktree } from '../../git/checkout.ts';
import { isStashApplied, stashesIn } from '../../guards/loss/facts/commits.ts';
import { Tree } from '../../guards/loss/facts/status.ts';
import type { Area, Checkpoint } from '../../state/checkpoints/types.ts';
import { indexEntries } from '../../state/snapshots/plan.ts';
import type { Host } from '../../support/host.ts';
import { once } from '../../support/memo.ts';
import { type FileChange, savedBytes } from './compare.ts';
import { indexStampOf, stashStampOf } from './finding.ts';

export interface GitOutcome {
  /** The changes whose saved version no new commit or stash holds. */
  changes: FileChange[];
  /** The staged versions and the stashes that are gone. */
  lost?: GitSalvage;
  newStashes: string[];
}

const MAX_COMMITS = 200;

/** The blobs that the commits made since then bring, a stash's included. */
function committedSince(tree: Tree, at: number, stashes: readonly string[]): Set<string> {
  const since = `--since=${new Date(at - 1000).toISOString()}`;
  const format = ['--format=', '--raw', '--no-abbrev', '--no-renames', '--no-show-signature', '--root', '-m'];
  const raw = tree.ask('log', ...format, `-${MAX_COMMITS}`, since, '--all', ...stashes, '--') ?? '';
  return new Set(Array.from(raw.matchAll(/^:\d+ \d+ \w+ (\w+) /gm), ([, oid = '']) => oid));
}

/** Brings the area's record of git up to date, so that each loss is found once. */
export function outcomeInGit(
  host: Host,
  folder: string,
  area: Area,
  changes: FileChange[],
  { at, announced }: Checkpoint,
): GitOutcome {
  const { root, git } = area;
  const checkout = checkoutAt(root);
  if (!git || !checkout) return { changes, newStashes: [] };
  const tree = new Tree(host, root);
  const hasNewIndex = indexStampOf(checkout) !== git.indexStamp;
  // A worktree shares its stashes with the checkout around it.
  const stashStamp = area.listedAt && isLinkedWorktree(checkout) ? git.stashStamp : stashStampOf(checkout);
  const stashes = stashStamp === git.stashStamp ? git.stashes : stashesIn(tree);
  const lacks = (list: typeof stashes, { oid }: { oid: string }): boolean => !list.some((each) => each.oid === oid);
  const newStashes = stashes.filter((each) => lacks(git.stashes, each)).map(({ oid }) => oid);
  const committed = once(() => (hasNewIndex ? committedSince(tree, at, newStashes) : new Set<string>()));
  const isCommitted = (bytes: Buffer | undefined): boolean => {
    const [example] = committed();
    return Boolean(bytes && example && blobIdsOf(bytes, example).some((id) => committed().has(id)));
  };
  const left = changes.filter(({ bytes }) => !isCommitted(bytes()));

  const index = once(() => indexEntries(host, root));
  const stages = announced.gitCommands.some((name) => /^(add|stage|commit)$/.test(name));
  const changed = new Set(left.map((change) => change.path));
  const isLost = ({ name, oid }: StagedFile): boolean => {
    const [file, now] = [path.join(root, name), index().get(name)?.oid];
    if (now === oid || committed().has(oid)) return false;
    const kept = area.files[file];
    const bytes = kept && savedBytes(host, folder, kept);
    const versions = bytes ? blobIdsOf(bytes, oid) : [];
    // The file itself may hold the staged version. Or the line has asked for its newer one to be staged.
    if (versions.includes(oid)) return changed.has(file);
    return !stages || !versions.some((id) => id === now || committed().has(id));
  };
  const staged = hasNewIndex ? git.staged.filter(isLost) : [];
  const refs = git.stashes.filter((each) => lacks(stashes, each) && !isStashApplied(tree, each.oid));
  Object.assign(git, { staged: git.staged.filter((each) => !staged.includes(each)), stashStamp, stashes });
  return { changes: left, lost: staged.length + refs.length > 0 ? { root, staged, refs } : undefined, newStashes };
}
