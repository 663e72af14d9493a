// Makes a snapshot of what a call was seen to change, from the copies that a checkpoint holds.
import type { GitSalvage } from '../../core/effects/loss.ts';
import { attempt } from '../../support/errors.ts';
import { entryOf, FILE_CLOCK_SLACK_MS } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { selfAndParents } from '../../support/paths.ts';
import { briefly, namesIn } from './left-out.ts';
import { applyRetention, type SnapshotLimits } from './retention.ts';
import { folderModes, packOf } from './save.ts';
import {
  Draft,
  dropSnapshot,
  isUndone,
  type Manifest,
  readSnapshot,
  type SavedEntry,
  type SavedGit,
  type Snapshot,
  type SnapshotOrigin,
  snapshotIds,
  storePath,
  WEIGHTS,
} from './store.ts';

type Content = { hash?: string; target?: string; clone?: string };

export interface ObservedFile {
  path: string;
  mode: number;
  size: number;
  /** Undefined if it was not saved. */
  content?: Content;
  /** Where the checkpoint has it. */
  copy?: string;
}

export interface Observed extends Pick<Manifest, 'leftToGit' | 'weight'> {
  origin: SnapshotOrigin;
  /** When the checkpoint was taken. */
  at: number;
  files: ObservedFile[];
  git: GitSalvage[];
}

const MAX_RECENT = 30;

/** What some snapshots hold. */
class Holdings {
  private readonly keys = new Set<string>();

  constructor(snapshots: readonly Snapshot[]) {
    for (const { entries, git } of snapshots) {
      for (const entry of entries)
        this.keys.add(`${entry.path}\0${Object(entry).hash ?? Object(entry).target ?? entry.type}`);
      for (const { oid } of git.flatMap(({ staged, refs }) => [...staged, ...refs])) this.keys.add(oid);
    }
  }

  hasFile(file: string, { hash, target }: Content = {}): boolean {
    return (
      this.keys.has(`${file}\0${hash ?? target}`) ||
      [...selfAndParents(file)].some((each) => this.keys.has(`${each}\0moved`))
    );
  }

  /** Undefined if they hold all of it. */
  without({ root, ...wanted }: GitSalvage): GitSalvage | undefined {
    const lacks = ({ oid }: { oid: string }): boolean => !this.keys.has(oid);
    const [staged, refs] = [wanted.staged.filter(lacks), wanted.refs.filter(lacks)];
    return staged.length + refs.length > 0 ? { root, staged, refs } : undefined;
  }
}

const recent = (host: Host, isWanted: (id: string) => boolean): Snapshot[] =>
  snapshotIds(host)
    .slice(0, MAX_RECENT)
    .flatMap((id) => (isWanted(id) && readSnapshot(host, id)) || []);

/** What the snapshots of other calls have saved since a time. */
export function heldSince(host: Host, at: number, own: string | undefined): Holdings {
  const isNew = (id: string): boolean =>
    id !== own && (entryOf(storePath(host, id))?.mtimeMs ?? 0) >= at - FILE_CLOCK_SLACK_MS;
  return new Holdings(recent(host, isNew).filter(({ weight }) => weight !== 'output'));
}

/** A clone may be of any size, so it is kept as the trash is: whole and unread. */
function adopt(
  draft: Draft,
  { path, mode, size, content, copy = '' }: ObservedFile,
  number: number,
): SavedEntry | undefined {
  if (content?.target !== undefined) return { path, type: 'link', target: content.target };
  if (content?.hash) return { path, type: 'file', mode, size, hash: draft.adopt(copy, content.hash) };
  return content && { path, type: 'moved', name: draft.adoptWhole(copy, `moved-${number}`) };
}

/** Only the latest version of a program's own output is kept, so that a thousand runs take the room of one. */
function dropEarlierOutput(host: Host, id: string, { action, entries, cwd }: Manifest): void {
  const paths = new Set(entries.map(({ path }) => path));
  for (const earlier of recent(host, (each) => each !== id)) {
    const isRepeated =
      (earlier.action === action && earlier.cwd === cwd) || earlier.entries.every(({ path }) => paths.has(path));
    if (earlier.weight === 'output' && isRepeated) dropSnapshot(host, earlier.id);
  }
}

/** Adds to the call's own snapshot, if it has one that has not been undone. Returns the id. */
export function keepObserved(host: Host, limits: SnapshotLimits, observed: Observed, own?: string): string | undefined {
  const base = own && !isUndone(host, own) ? readSnapshot(host, own) : undefined;
  const held = new Holdings(base ? [base] : []);
  const paths = new Set(base?.entries.map(({ path }) => path));
  const files = observed.files.filter(({ path, content }) => !paths.has(path) && !held.hasFile(path, content));
  const salvage = observed.git.flatMap((each) => held.without(each) ?? []);
  if (files.length + salvage.length === 0) return base?.id;

  const draft = new Draft(host);
  try {
    const missing: string[] = [];
    const entries = files.flatMap((file, index) => {
      const entry = attempt(() => adopt(draft, file, paths.size + index));
      if (!entry) missing.push(file.path);
      return entry ?? [];
    });
    const git = salvage.flatMap((each): SavedGit | [] => {
      const pack = attempt(() => draft.add(packOf(host, each)));
      if (!pack) missing.push(...namesIn(each));
      return pack ? { ...each, pack } : [];
    });
    const { id: _, ...earlier } = base ?? { ...observed.origin, id: '', at: new Date(observed.at).toISOString() };
    const leftOut = briefly([...(base?.leftOut ?? []), ...missing]);
    const manifest: Manifest = {
      ...earlier,
      entries: [...(base?.entries ?? []), ...entries],
      folders: { ...folderModes(entries), ...base?.folders },
      git: [...(base?.git ?? []), ...git],
      leftToGit: [...new Set([...(base?.leftToGit ?? []), ...observed.leftToGit])],
      leftOut: leftOut.length > 0 ? leftOut : undefined,
      weight: WEIGHTS.findLast((each) => each === observed.weight || (base && each === base.weight)),
    };
    const id = base ? draft.mergeInto(base.id, manifest) : draft.publish(manifest);
    if (manifest.weight === 'output') attempt(() => dropEarlierOutput(host, id, manifest));
    applyRetention(host, limits, draft.newBytes);
    return id;
  } catch (error) {
    draft.abandon();
    throw error;
  }
}
