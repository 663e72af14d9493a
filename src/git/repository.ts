import type { GitSite } from '../core/effects/git.ts';
import { isKnown } from '../core/unknown.ts';
import type { Env, Host } from '../support/host.ts';
import { once } from '../support/memo.ts';
import { type GitConfig, readGitConfig, remoteNames } from './config.ts';
import { REMOTES } from './refs.ts';
import { type GitOptions, runGit, runGitBytes } from './run.ts';

const USUAL_DEFAULT_BRANCHES = ['main', 'master'];

/** Output that is known already, by git's arguments with spaces between them. */
export type KnownOutput = ReadonlyMap<string, string>;

/** Questions about one repository, as it is on disk. Git starts only when one is asked. */
export class Repository {
  readonly cwd: string;
  private readonly globalArgs: readonly string[];

  /** `env` holds any variables that point git at another index or other objects. */
  constructor(
    readonly host: Host,
    site: Pick<GitSite, 'cwd'> & Partial<Pick<GitSite, 'globalArgs'>>,
    private readonly env: Env = {},
    private readonly answers?: KnownOutput,
  ) {
    this.cwd = site.cwd;
    this.globalArgs = site.globalArgs ?? [];
  }

  /** Git's output. Undefined if git fails, or if an argument is not known yet. */
  ask(...args: string[]): string | undefined {
    return args.every(isKnown) ? this.run(args) : undefined;
  }

  /** The output of a command that is given `-z`. Empty if there is no answer. */
  records(...args: string[]): string[] {
    return (
      this.ask(...args)
        ?.split('\0')
        .filter(Boolean) ?? []
    );
  }

  lines(...args: string[]): string[] {
    return (
      this.ask(...args)
        ?.split('\n')
        .filter(Boolean) ?? []
    );
  }

  run(args: readonly string[], { env, ...rest }: GitOptions = {}): string | undefined {
    return (
      this.answers?.get(args.join(' ')) ??
      runGit(this.host, this.cwd, [...this.globalArgs, ...args], { ...rest, env: { ...this.env, ...env } })
    );
  }

  bytes(args: readonly string[], { env, ...rest }: GitOptions = {}): Buffer | undefined {
    return runGitBytes(this.host, this.cwd, [...this.globalArgs, ...args], { env: { ...this.env, ...env }, ...rest });
  }

  readonly config = once((): GitConfig => readGitConfig(this.host, this.cwd, this.globalArgs));

  /** Each full name, with the ref that it points to if it is symbolic. */
  readonly refs = once((): Map<string, string> => {
    const lines = this.lines('for-each-ref', '--format=%(refname) %(symref)');
    return new Map(lines.map((line) => line.split(' ') as [string, string]));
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
    return this.lines('for-each-ref', '--format=%(refname)', `--contains=${commit}`, REMOTES);
  }

  /** The name on its remote of a remote-tracking branch, given as `origin/topic` or in full. */
  remoteBranchIn(revision: string): string | undefined {
    const name = revision.replace(/^(refs\/)?remotes\//, '');
    const remote = remoteNames(this.config()).find((each) => name.startsWith(`${each}/`));
    return remote && name.slice(remote.length + 1);
  }

  /** True for `main`, for `master`, and for the branch that a remote's HEAD points to. */
  isDefaultBranch(branch: string): boolean {
    if (USUAL_DEFAULT_BRANCHES.includes(branch)) return true;
    return this.remoteCopies('HEAD').some((head) => this.remoteBranchIn(this.refs().get(head) ?? '') === branch);
  }
}
