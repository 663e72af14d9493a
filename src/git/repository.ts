import type { GitSite } from '../core/effects/git.ts';
import { isKnown } from '../core/unknown.ts';
import type { Host } from '../support/host.ts';
import { once } from '../support/memo.ts';
import { words } from '../support/text.ts';
import { type GitConfig, readGitConfig, remoteNames } from './config.ts';
import { REMOTES } from './refs.ts';
import { runGit } from './run.ts';

const USUAL_DEFAULT_BRANCHES = ['main', 'master'];

/** Questions about the repository that a git command acts on, as it is on disk. Git starts only when one is asked. */
export class Repository {
  constructor(
    private readonly host: Host,
    private readonly site: Pick<GitSite, 'cwd' | 'globalArgs'>,
  ) {}

  /** Undefined if git fails, or if an argument is not known yet. */
  ask(...args: string[]): string | undefined {
    return args.every(isKnown) ? runGit(this.host, this.site.cwd, [...this.site.globalArgs, ...args]) : undefined;
  }

  readonly config = once((): GitConfig => readGitConfig(this.host, this.site.cwd, this.site.globalArgs));

  /** Each full name, with the ref that it points to if it is symbolic. */
  readonly refs = once((): Map<string, string> => {
    const lines = this.ask('for-each-ref', '--format=%(refname) %(symref)')?.split('\n') ?? [];
    return new Map(lines.filter(Boolean).map((line) => line.split(' ') as [string, string]));
  });

  commitOf(revision: string): string | undefined {
    return this.ask('rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`);
  }

  /** False also if either is no commit here. */
  contains(tip: string, commit: string): boolean {
    return this.ask('merge-base', '--is-ancestor', '--end-of-options', commit, tip) !== undefined;
  }

  /** Whether each has commits that the other lacks. False if either is no commit here. */
  haveDiverged(one: string, other: string): boolean {
    const counts = this.ask('rev-list', '--left-right', '--count', '--end-of-options', `${one}...${other}`, '--');
    return counts?.split('\t').every((count) => count !== '0') ?? false;
  }

  /** The remote-tracking refs of the branches with this name. */
  remoteCopies(branch: string): string[] {
    return remoteNames(this.config())
      .map((remote) => `${REMOTES}${remote}/${branch}`)
      .filter((ref) => this.refs().has(ref));
  }

  /** The remote-tracking refs that have a commit. */
  remoteRefsWith(commit: string): string[] {
    return words(this.ask('for-each-ref', '--format=%(refname)', `--contains=${commit}`, REMOTES) ?? '');
  }

  /** The name on its remote of a remote-tracking branch, given as `origin/topic` or in full. */
  remoteBranchIn(revision: string): string | undefined {
    const name = revision.replace(/^(refs\/)?remotes\//, '');
    const remote = remoteNames(this.config()).find((each) => name.startsWith(`${each}/`));
    return remote && name.slice(remote.length + 1);
  }

  /** What a remote's HEAD was last seen to name, and the names that nearly always are the default. */
  isDefaultBranch(branch: string): boolean {
    if (USUAL_DEFAULT_BRANCHES.includes(branch)) return true;
    return this.remoteCopies('HEAD').some((head) => this.remoteBranchIn(this.refs().get(head) ?? '') === branch);
  }
}
