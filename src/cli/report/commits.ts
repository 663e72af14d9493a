// The user's commits. Git knows which were made, and the log which of them ctx checked.
import { checkoutAt } from '../../git/checkout.ts';
import { ALL_COMMITS, AS_STORED } from '../../git/history.ts';
import { Repository } from '../../git/repository.ts';
import type { Registry, Repo } from '../../registry/types.ts';
import { partitionPoint } from '../../scan/spans.ts';
import { groupBy } from '../../support/groups.ts';
import type { Workspace } from '../command.ts';
import type { LoggedStep, Period } from './activity.ts';
import { withoutEchoes } from './activity.ts';

export interface MadeCommit {
  at: number;
  repo?: string;
  /** Undefined if no branch has it any more. */
  id?: string;
  subject?: string;
  parent?: string;
  /** The log's record of its check. */
  check?: LoggedStep;
}

/** Git takes the time before its hooks run, and another tool's pre-commit hook may be slow. */
const HOOK_DELAY_MS = 600_000;
/** From an agent's call to the commit that it makes. */
const CALL_DELAY_MS = 120_000;
const SECOND = 1000;

/** An identity's wildcards also match colleagues, so there the name decides. */
function userTest(
  { contexts, repos }: Registry,
  repo: Repo,
  git: Repository,
): (name: string, email: string) => boolean {
  const listed = [...contexts, ...repos].flatMap(({ identity }) => identity?.emails ?? []);
  const addresses = new Set([...listed, git.ask('config', 'user.email')].map((each) => each?.toLowerCase()));
  return (name, email) => addresses.has(email.toLowerCase()) || name === repo.identity?.name;
}

/** Each commit at the time it was written, and again when it was committed: an amendment has its own check. */
function stampsIn({ host, registry }: Workspace, repo: Repo, since: number): Array<{ at: number; commit: MadeCommit }> {
  if (!checkoutAt(repo.path)) return [];
  const git = new Repository(host, { cwd: repo.path });
  const isUser = userTest(registry, repo, git);
  const format = ['%H', '%P', '%at', '%ct', '%cn', '%ce', '%s'].join('%x00');
  const from = `--max-age=${Math.max(0, Math.floor((since - HOOK_DELAY_MS) / SECOND))}`;
  const args = ['log', '--reverse', '--no-show-signature', '--encoding=UTF-8', `--format=${format}`, from];
  const lines = git.run([...args, ...ALL_COMMITS, '--'], { env: AS_STORED })?.split('\n') ?? [];
  const stamps = lines.flatMap((line) => {
    const [id, parents = '', written, committed, name = '', email = '', subject] = line.split('\0');
    if (!id || !isUser(name, email)) return [];
    const commit = { at: Number(written) * SECOND, repo: repo.name, id, subject, parent: parents.split(' ')[0] };
    return [...new Set([written, committed])].map((time) => ({ at: Number(time) * SECOND, commit }));
  });
  return stamps.sort((a, b) => a.at - b.at);
}

function commitsIn(
  workspace: Workspace,
  repo: Repo | undefined,
  checks: readonly LoggedStep[],
  period: Period,
): MadeCommit[] {
  const stamps = repo ? stampsIn(workspace, repo, period.since) : [];
  const firstFrom = (time: number): number => partitionPoint(0, stamps.length, (at) => (stamps[at]?.at ?? 0) < time);
  const between = (from: number, to: number) => stamps.slice(firstFrom(from), firstFrom(to + 1));
  // An amendment, or a line's second commit, does not stand on the tip that its check saw.
  function unchecked(among: typeof stamps, { onto }: LoggedStep): MadeCommit | undefined {
    const open = among.map(({ commit }) => commit).filter(({ id, check }) => !check && id !== onto);
    return open.find(({ parent }) => parent === onto) ?? open[0];
  }

  const gone: MadeCommit[] = [];
  for (const check of checks.filter(({ via }) => via === 'git')) {
    const latest = stamps[firstFrom(check.at + 1) - 1]?.at ?? 0;
    const candidates = check.at - latest > HOOK_DELAY_MS ? [] : between(latest, latest);
    const commit = unchecked(candidates, check);
    if (commit) commit.check = check;
    else if (!candidates.some(({ at, commit }) => at !== commit.at))
      gone.push({ at: check.at, repo: check.repo, check });
  }
  // Where git has no hooks, the agent's hook checks the commit.
  for (const check of withoutEchoes(checks, CALL_DELAY_MS, ({ session }) => session)) {
    if (check.via === 'git') continue;
    const [next] = between(check.at - SECOND + 1, check.at + CALL_DELAY_MS);
    const commit = next && unchecked(between(next.at, next.at), check);
    if (commit) commit.check = check;
  }
  const made = [...new Set(stamps.map(({ commit }) => commit))];
  return [...made.filter(({ at, check }) => check || (at >= period.since && at < period.until)), ...gone];
}

/** `repos` are the context's. A second clone has the same commits. */
export function commitsOf(
  workspace: Workspace,
  repos: readonly Repo[],
  steps: readonly LoggedStep[],
  period: Period,
): MadeCommit[] {
  const checks = groupBy(
    steps.filter(({ kind }) => kind === 'commit'),
    ({ repo }) => repos.find(({ name }) => name === (workspace.owners.repoNamed(repo)?.name ?? repo)),
  );
  const all = [...repos, undefined].flatMap((repo) => commitsIn(workspace, repo, checks.get(repo) ?? [], period));
  return [...groupBy(all, (commit) => commit.id ?? commit).values()]
    .flatMap((same) => same.find(({ check }) => check) ?? same.slice(0, 1))
    .sort((a, b) => a.at - b.at);
}
