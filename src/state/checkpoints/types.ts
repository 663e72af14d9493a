import type { SavedRef, StagedFile } from '../../core/effects/loss.ts';
import type { SnapshotOrigin } from '../snapshots/store.ts';

/** A copy under its SHA-256, a large file's clone, or a symlink's target. */
export type KeptContent = { hash: string } | { clone: string } | { target: string };

/** One piece of uncommitted work, as a checkpoint found it. */
export interface KeptFile {
  /** Empty if the disk's clock is too coarse to tell a later change by it. */
  stamp: string;
  mode: number;
  size: number;
  modified: number;
  /** Undefined if it is too large, or could not be copied. */
  content?: KeptContent;
  standing: 'tracked' | 'untracked' | 'ignored';
  /** The blobs that HEAD and the index have for it. */
  bases?: string[];
  /** The ignored folder that holds it. */
  folder?: string;
  /** It is named like a log or a leftover. */
  isLeftover?: boolean;
  /** A program of the session made this version, of a file that is ignored or was no one's work before. */
  isOutput?: boolean;
  /** Its change has been dealt with. */
  isSettled?: boolean;
}

/** One checkout's work or, with no `git`, the files outside checkouts that a call names. */
export interface Area {
  root: string;
  /** By absolute path. */
  files: Record<string, KeptFile>;
  /** The folders that hold too much to walk, and the names that cannot be opened. */
  skipped: string[];
  git?: {
    indexStamp?: string;
    /** The files that are marked assume-unchanged or skip-worktree. */
    flagged: string[];
    staged: StagedFile[];
    stashStamp?: string;
    stashes: SavedRef[];
  };
  /** Set where the session may only read: all that git lists as changed, and the length of HEAD's reflog. */
  asFound?: { changed: string[]; reflog?: number };
  /** When git last took too long there. */
  slowAt?: number;
  /** Set for a worktree or an ignored clone that only lies inside a covered checkout: when git last listed its files. */
  listedAt?: number;
}

/** What a line says that it does, so that a loss of it is no news. */
export interface Announced {
  /** The files and folders that it replaces, removes or puts back. */
  paths: string[];
  /** Those that it only adds to, or gives another mode. */
  extended: string[];
  /** The git commands that it runs. */
  gitCommands: string[];
}

/** The uncommitted work before one call. */
export interface Checkpoint {
  /** Milliseconds since 1970. */
  at: number;
  via: string;
  tool: string;
  context?: string;
  subagent?: string;
  origin: SnapshotOrigin;
  announced: Announced;
  /** The call's own snapshot, once it has one. */
  snapshot?: string;
  /** It leaves a program running. */
  lasts?: boolean;
  areas: Area[];
  /** Areas of earlier calls, whose copies are kept for when a call goes there again. */
  idle: Area[];
}
