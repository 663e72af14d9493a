// What `ctx scan` and `ctx audit` report. These fields are their --json output.

import type { Leak } from '../../scan/types.ts';
import type { SkipReason } from '../../support/content.ts';

export interface Location {
  where: 'content' | 'file-name' | 'message' | 'identity' | 'ref' | 'input';
  /** The file or ref. */
  path?: string;
  commit?: string;
  /** For a commit: whether a remote-tracking branch has it. */
  pushed?: boolean;
}

/** It never holds a secret's value. */
export interface LeakFinding extends Location {
  kind: Leak['kind'] | 'identity' | 'zone' | 'copy';
  label: string;
  detail: string;
  context?: string;
  line?: number;
  column?: number;
  remedy: string;
  /** For a copy: where its content was first. */
  original?: { repo: string; path: string };
}

export interface SkippedFile {
  path: string;
  reason: SkipReason | 'secret-zone' | 'other-context';
}

export interface Report {
  findings: LeakFinding[];
  skipped: SkippedFile[];
  scanned: { files: number; commits: number };
  /** With a baseline: how many findings it took out. */
  accepted?: number;
}

const REWRITE = 'Rewrite the commit before you push: git commit --amend, or git rebase -i.';

export function remedyFor(kind: LeakFinding['kind'], { where, commit, pushed }: Location): string {
  const isSecret = kind === 'token' || kind === 'known-value' || kind === 'zone';
  if (pushed) {
    return isSecret
      ? 'It was pushed: replace the secret at its source. Rewriting the history does not recall it.'
      : 'It was pushed: decide with the owner of the remote whether to rewrite the history (git filter-repo).';
  }
  if (kind === 'identity')
    return 'Set user.email in this repo, then redo the commits: git commit --amend --reset-author.';
  if (commit) return REWRITE;
  if (kind === 'zone') return 'List it in .gitignore, and take it out of git: git rm --cached FILE.';
  if (kind === 'copy') return 'Delete it, unless its owner lets you use it here.';
  if (where === 'ref') return 'Rename the branch, or make the tag again.';
  if (where === 'file-name') return 'Rename the file.';
  if (isSecret) return 'Take it out, and read it from the environment. If others may have seen it, replace it.';
  return kind === 'name'
    ? "Reword it. If it is innocent here, add it to the repo's exceptions in the registry."
    : 'Take it out, or use made-up data.';
}
