// Which of the files under a path git could not bring back.
import path from 'node:path';
import type { Target } from '../../../core/effects/files.ts';
import { MAX_SAVED_FILES, MAX_SPARE_FILES } from '../../../core/effects/loss.ts';
import { type Checkout, checkoutAt, isLinkedWorktree } from '../../../git/checkout.ts';
import { timeLeft } from '../../../support/deadline.ts';
import { entryOf, listFolder } from '../../../support/files.ts';
import type { Host } from '../../../support/host.ts';
import { isInside } from '../../../support/paths.ts';
import { reachOf, type TargetReach } from './reach.ts';
import { isBuildFolderName, regenerability } from './regenerable.ts';
import { type StatusEntry, Tree } from './status.ts';

export interface Casualty {
  path: string;
  standing: StatusEntry['standing'];
  /** A tool can probably make it again. */
  isSpare: boolean;
  /** The linked worktree that it lies in, if that goes as a whole. */
  worktree?: string;
}

/** The changes in a checkout, at least those at or under `top`. */
export type ChangeSource = (checkout: Checkout, top: string) => StatusEntry[] | undefined;

interface Origin extends Pick<Casualty, 'standing' | 'worktree'> {
  /** Names are judged from this folder down. */
  base: string;
}

export class LossSurvey {
  readonly casualties: Casualty[] = [];
  private readonly reach: TargetReach;
  private spareCount = 0;

  constructor(
    private readonly host: Host,
    private readonly changesOf: ChangeSource,
    private readonly target: Target,
  ) {
    this.reach = reachOf(target);
  }

  /** `checkout` is the one that holds the target, if any does. */
  run(checkout: Checkout | undefined): Casualty[] {
    const top = this.target.path;
    const isInWorkingTree = checkout && checkout.root !== top && !isInside(top, `${checkout.root}/.git`);
    if (isInWorkingTree) this.visitChanges(checkout, top);
    else this.visit(top, { standing: 'untracked', base: checkout?.root ?? this.host.home });
    return this.casualties;
  }

  private visitChanges(checkout: Checkout, top: string, worktree?: string): void {
    const base = checkout.root;
    // If git gives no answer, every file counts as untracked.
    const everything = (): StatusEntry[] =>
      (top === base ? childrenOf(top) : [top]).map((file) => ({ path: file, standing: 'untracked', isUnstaged: true }));
    for (const { path: file, standing } of this.changesOf(checkout, top) ?? everything()) {
      const start = isInside(file, top) ? file : isInside(top, file) ? top : undefined;
      const isOutput = standing === 'ignored' && isBuildFolderName(path.basename(file)) && entryOf(file)?.isDirectory();
      if (start && !isOutput) this.visit(start, { standing, base, worktree });
    }
  }

  private visit(file: string, origin: Origin): void {
    if (this.casualties.length > MAX_SAVED_FILES + MAX_SPARE_FILES) return;
    const { standing, base, worktree } = origin;
    const name = isInside(file, base) ? file.slice(base.length) : path.basename(file);
    const regenerable = standing === 'tracked' || name.includes('/.git/') ? undefined : regenerability(name);
    if (regenerable === 'surely' || (regenerable && this.spareCount >= MAX_SPARE_FILES)) return;
    const entry = entryOf(file);
    // A file whose name is not UTF-8 cannot be opened. It stays listed, so that the snapshot fails instead of missing it.
    if (!entry && !file.includes('\ufffd')) return;
    const reach = this.reach(file, entry?.isDirectory() ?? false);
    if (entry?.isDirectory()) {
      if (reach) this.visitFolder(file, origin, reach === 'taken', regenerable !== undefined);
    } else if (reach === 'taken') {
      this.casualties.push({ path: file, standing, worktree, isSpare: regenerable !== undefined });
      if (regenerable) this.spareCount++;
    }
  }

  private visitFolder(folder: string, origin: Origin, isTaken: boolean, isSpare: boolean): void {
    timeLeft();
    const nested = checkoutAt(folder);
    const losesHistory = nested && isTaken && isInside(nested.commonDir, folder) && this.hasOwnCommits(nested);
    if (nested && !losesHistory) {
      this.visitChanges(nested, folder, isTaken && isLinkedWorktree(nested) ? folder : undefined);
      return;
    }
    const children = childrenOf(folder);
    // Empty folders in .git are saved too: without `refs`, git does not recognise the repository.
    if (children.length === 0 && isTaken && folder.includes('/.git/'))
      this.casualties.push({ path: folder, standing: origin.standing, isSpare });
    for (const child of children) this.visit(child, nested ? { ...origin, base: folder } : origin);
  }

  private hasOwnCommits({ root }: Checkout): boolean {
    return (
      new Tree(this.host, root).ask('rev-list', '-1', '--exclude=refs/tags/*', '--all', '--not', '--remotes') !== ''
    );
  }
}

const childrenOf = (folder: string): string[] => listFolder(folder).map(({ name }) => path.join(folder, name));

/** Everything in a folder but output and repositories, or undefined if that is more than a snapshot takes along. */
export function contentsOf(top: string): string[] | undefined {
  const found = [top];
  for (const file of found) {
    if (!entryOf(file)?.isDirectory() || (file !== top && checkoutAt(file))) continue;
    for (const { name } of listFolder(file)) {
      if (name !== '.git' && !isBuildFolderName(name) && regenerability(name) !== 'surely')
        found.push(`${file}/${name}`);
    }
    if (found.length > MAX_SPARE_FILES) return undefined;
  }
  return found;
}
