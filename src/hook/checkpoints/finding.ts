// Finds the work that git could not bring back: in a checkout, or under a folder outside any.
import type fs from 'node:fs';
import path from 'node:path';
import { MAX_SAVED_FILES } from '../../core/effects/loss.ts';
import { type Checkout, checkoutAt, isLinkedWorktree, listedSubmodules } from '../../git/checkout.ts';
import { stashesIn } from '../../guards/loss/facts/commits.ts';
import { type Regenerable, regenerableFile, regenerableFolder, stronger } from '../../guards/loss/facts/regenerable.ts';
import { flaggedFiles, listedChanges, Tree } from '../../guards/loss/facts/status.ts';
import type { Area, KeptFile } from '../../state/checkpoints/types.ts';
import { entryOf, listFolder, stampOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';

export interface FoundFile extends Pick<KeptFile, 'standing' | 'bases' | 'folder' | 'isLeftover'> {
  path: string;
  entry: fs.Stats;
}

/** What programs keep beside a file that they have open. */
const COMPANION = /(-wal|-shm|-journal|\.lock|\.sock|~)$/;

const stampAt = (file: string): string | undefined => {
  const entry = entryOf(file);
  return entry && stampOf(entry);
};

export const indexStampOf = ({ gitDir }: Checkout): string | undefined => stampAt(`${gitDir}/index`);

/** Git keeps the list of stashes in a reflog, or in a reftable with all other refs. */
export const stashStampOf = ({ commonDir }: Checkout): string | undefined =>
  stampAt(`${commonDir}/logs/refs/stash`) ?? stampAt(`${commonDir}/reftable/tables.list`);

export class WorkFinder {
  readonly files: FoundFile[] = [];
  readonly skipped: string[] = [];
  /** Those that it has come across, and not gone into. */
  readonly checkouts: Checkout[] = [];

  /** `tooLarge` are the folders that an earlier walk gave up on. `isOpen` says whether a folder or file may be looked at. */
  constructor(
    private readonly tooLarge: readonly string[],
    private readonly isOpen: (file: string, isFolder: boolean) => boolean,
  ) {}

  add(file: string, details: Omit<FoundFile, 'path' | 'entry'>, entry = entryOf(file)): void {
    const made = details.standing === 'tracked' ? undefined : regenerableFile(file);
    // A name that is not UTF-8 cannot be opened.
    if (!entry && file.includes('\ufffd')) this.skipped.push(file);
    if (made === 'surely' || !entry || !(entry.isFile() || entry.isSymbolicLink())) return;
    const isLeftover =
      details.isLeftover || made !== undefined || (details.standing === 'ignored' && COMPANION.test(file));
    if (details.standing !== 'ignored' || !made)
      this.files.push({ ...details, path: file, entry, isLeftover: isLeftover || undefined });
  }

  enters(folder: string, isIgnored: boolean): boolean {
    const made = regenerableFolder(folder, isIgnored);
    if (isIgnored ? made !== undefined : made === 'surely' || made === 'likely') return false;
    const checkout = checkoutAt(folder);
    if (checkout) this.checkouts.push(checkout);
    return !checkout;
  }

  /** Takes all of a folder's files or, if they are more than `limit`, none. */
  walk(top: string, details: Omit<FoundFile, 'path' | 'entry'>, limit: number): void {
    const start = this.files.length;
    const folders = this.tooLarge.includes(top) ? [] : [top];
    let left = Math.min(limit, MAX_SAVED_FILES - start);
    for (const folder of folders) {
      const children = listFolder(folder);
      left -= children.length;
      if (left < 0) break;
      for (const child of children) {
        const file = path.join(folder, child.name);
        if (!this.isOpen(file, child.isDirectory())) continue;
        if (!child.isDirectory()) this.add(file, details);
        else if (this.enters(file, details.standing === 'ignored')) folders.push(file);
      }
    }
    if (left >= 0 && folders.length > 0) return;
    this.files.length = start;
    this.skipped.push(top);
  }
}

export interface CheckoutWork {
  git: NonNullable<Area['git']>;
  /** All that git lists, but what it ignores. */
  changed: string[];
  /** Its submodules, and the repos in it that it neither tracks nor ignores. */
  inner: Checkout[];
}

/** Starts git once, unless the index or the stashes differ from `before`. Undefined if git cannot read the checkout. */
export function findInCheckout(
  host: Host,
  checkout: Checkout,
  finder: WorkFinder,
  before: Area['git'],
  timeout: number,
): CheckoutWork | undefined {
  const { root } = checkout;
  const tree = new Tree(host, root);
  const [indexStamp, stashStamp] = [indexStampOf(checkout), stashStampOf(checkout)];
  const changes = listedChanges(tree, [], 'ignored', { submodules: 'all', timeout });
  if (!changes) return undefined;
  const flagged = before && before.indexStamp === indexStamp ? before.flagged : flaggedFiles(tree, [], /^[hsS]/);
  const stashes = before && before.stashStamp === stashStamp ? before.stashes : stashStamp ? stashesIn(tree) : [];

  const madeAbove = memoize(
    (folder: string): Regenerable =>
      folder.length <= root.length
        ? undefined
        : stronger(madeAbove(path.dirname(folder)), regenerableFolder(folder, false)),
  );
  const inner = listedSubmodules(root).map((name) => path.resolve(root, name));
  const ignoredFolders: string[] = [];
  for (const file of flagged) finder.add(file, { standing: 'tracked' });
  for (const { path: file, standing, bases } of changes) {
    const made = standing === 'tracked' ? undefined : madeAbove(path.dirname(file));
    if (standing === 'submodule' || made === 'surely') continue;
    const entry = entryOf(file);
    if (!entry?.isDirectory()) finder.add(file, { standing, bases, isLeftover: made !== undefined }, entry);
    else if (standing === 'untracked') inner.push(file);
    else if (standing === 'ignored' && finder.enters(file, true)) ignoredFolders.push(file);
  }
  // These come last, so that a large one does not crowd out a single file such as .env.
  for (const folder of ignoredFolders) finder.walk(folder, { standing: 'ignored', folder }, Infinity);
  return {
    git: { indexStamp, flagged, staged: changes.flatMap(({ staged }) => staged ?? []), stashStamp, stashes },
    changed: changes.filter(({ standing }) => standing !== 'ignored').map((change) => change.path),
    inner: inner.flatMap((each) => (each !== root && checkoutAt(each)) || []).filter((each) => !isLinkedWorktree(each)),
  };
}
