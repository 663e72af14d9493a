import type { Deed } from '../../core/effects/index.ts';
import { type Checkout, checkoutAt, checkoutOfGitDir } from '../../git/checkout.ts';
import { type KnownOutput, Repository } from '../../git/repository.ts';
import { runGit } from '../../git/run.ts';
import { readRepoRecord } from '../../install/records.ts';
import type { Reading } from '../../programs/git/commit-contents.ts';
import type { Situation } from '../../session/situation.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { joinPath, realPath } from '../../support/paths.ts';

/** One run of a hook, in the repository that git runs it for. */
export interface HookRun extends Reading {
  host: Host;
  args: readonly string[];
  gitDir: string;
  /** Undefined for a bare repository that ctx has not wired. */
  checkout?: Checkout;
}

/** What git is about to do. A repeat has the same `action`, which is what a grant applies to. */
export interface GitAttempt {
  action: string;
  effects: Iterable<Deed>;
  dryRun?: boolean;
}

/** The repository that git runs a hook for, known by its git folder: with GIT_DIR, the working folder may be any. */
export function locateRepository(host: Host): { gitDir: string; checkout?: Checkout } {
  const cwd = realPath(host.cwd);
  const here = checkoutAt(cwd);
  const found = host.env.GIT_DIR ?? here?.gitDir ?? runGit(host, cwd, ['rev-parse', '--absolute-git-dir']);
  if (!found) throw new CtxError('this folder is in no git repository');
  const gitDir = realPath(joinPath(cwd, found));
  const recorded = (): Checkout | undefined => readRepoRecord(host, { root: cwd, gitDir, commonDir: gitDir })?.checkout;
  return { gitDir, checkout: here?.gitDir === gitDir ? here : (checkoutOfGitDir(host, gitDir) ?? recorded()) };
}

export function startHookRun(
  { host, loaded: { registry }, owners }: Situation,
  args: readonly string[],
  answers?: KnownOutput,
): HookRun {
  const { GIT_INDEX_FILE } = host.env;
  const { gitDir, checkout } = locateRepository(host);
  const site = {
    cwd: realPath(host.cwd),
    path: checkout?.root ?? gitDir,
    globalArgs: [`--git-dir=${gitDir}`],
    env: {},
  };
  return {
    host,
    registry,
    owners,
    args,
    gitDir,
    checkout,
    site,
    repository: new Repository(host, site, { GIT_INDEX_FILE }, answers),
  };
}
