import type { Env } from '../../support/host.ts';

/** Where and how one git command runs. */
export interface GitSite {
  /** The folder that it runs in, after `-C`. It may be unknown. */
  cwd: string;
  /** A path inside the repository that it acts on: `cwd`, unless `--git-dir` or `GIT_DIR` says otherwise. */
  path: string;
  /** The global options that make another git process see the same repository and settings. */
  globalArgs: string[];
  /** The variables that the command line sets or, as undefined, removes. */
  env: Env;
}

/** Any git command that changes a repository or its remote. The effects that say how come beside it. */
export interface GitChangeEffect {
  kind: 'git-change';
  site: GitSite;
  command: string;
  /** `shared` changes only what all worktrees have in common, as `fetch` and `worktree add` do. */
  reach: 'checkout' | 'shared';
}

/** `git add`. Which files it takes depends on what git ignores. */
export interface StageEffect {
  kind: 'stage';
  site: GitSite;
  pathspecs: string[];
  force: boolean;
  trackedOnly: boolean;
}

export interface CloneEffect {
  kind: 'clone';
  /** A URL or an absolute path. */
  source: string;
}

export type GitEffect = GitChangeEffect | StageEffect | CloneEffect;
