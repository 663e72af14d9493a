// `ctx report`, as its --json gives it. Each text in it is ctx's own, or has been vetted.
import { checkoutAt } from '../../git/checkout.ts';
import { claimsIn, claimsOn, foreignClaim, matching } from '../../platforms/derived/claims.ts';
import type { Context, Repo } from '../../registry/types.ts';
import type { Workspace } from '../command.ts';
import { strayRepos, unregisteredRepos } from '../status/unregistered.ts';
import type { ProgressListener } from '../ui/progress.ts';
import {
  activityOf,
  type Happening,
  type Intervention,
  type LoggedStep,
  type Period,
  withoutEchoes,
} from './activity.ts';
import { commitsOf } from './commits.ts';
import { discretionFor } from './discretion.ts';
import { type Elsewhere, searchElsewhere } from './elsewhere.ts';
import { gapsInPeriod, gapsInSetup, type ReportedGap } from './gaps.ts';
import { type ReportedSession, sessionsOf } from './sessions.ts';

/** In all of these, a text is null if it is not known, or not for the client to read. */
export interface ReportedEvent {
  /** ISO 8601. */
  at: string;
  repo: string | null;
  /** `other-work` is a session or a person that worked for another context. */
  by: 'agent' | 'person' | 'other-work' | null;
  session: string | null;
}

export interface WorkReport {
  context: string;
  /** ISO 8601, as are `since` and `until`. */
  at: string;
  since: string;
  until: string;
  repos: Array<{ name: string; isCloned: boolean }>;
  sessions: ReportedSession[];
  commits: Array<ReportedEvent & { id: string | null; subject: string | null; checked: boolean }>;
  pushes: Array<ReportedEvent & { refs: string | null; remote: string | null }>;
  deploys: Array<ReportedEvent & { command: string | null; target: string | null }>;
  stopped: Array<ReportedEvent & { what: string }>;
  allowed: Array<ReportedEvent & { what: string; how: 'granted' | 'paused' }>;
  undone: ReportedEvent[];
  /** How often files were saved before a call changed them. */
  snapshots: number;
  elsewhere: Elsewhere;
  gaps: ReportedGap[];
}

/** An agent's command reaches git's hook within this time. */
const ECHO_MS = 300_000;

const iso = (time: number): string => new Date(time).toISOString();

/** `flagged` are the other repos with a finding, for the user alone. */
export function workReportOf(
  workspace: Workspace,
  context: Context,
  period: Period,
  onProgress: ProgressListener,
): { report: WorkReport; flagged: Repo[] } {
  const { registry } = workspace;
  onProgress('Reading the log');
  const everyRepo = [...registry.repos, ...unregisteredRepos(workspace), ...strayRepos(workspace)];
  const repos = everyRepo.filter((repo) => repo.context === context.name);
  const discretion = discretionFor(workspace, context, everyRepo);
  const { vet, repoTitle } = discretion;
  const activity = activityOf(workspace, context.name, period);
  const sessions = sessionsOf(workspace, context, activity, period, discretion);
  const commits = commitsOf(workspace, repos, activity.steps, period);
  const { flagged, ...elsewhere } = searchElsewhere(workspace, context.name, everyRepo, discretion, (share) =>
    onProgress('Searching the other repos', share),
  );

  function eventOf({ at, repo, session, via, isOutside }: Happening): ReportedEvent {
    const actor = session || (via !== 'git' && via !== 'ctx') ? 'agent' : 'person';
    const by = isOutside ? 'other-work' : actor;
    return { at: iso(at), repo: repoTitle(repo), by, session: sessions.get(session ?? '')?.id ?? null };
  }

  const claims = claimsIn(registry);
  /** A target that the client has not listed may be anybody's. */
  function targetOf({ platform = '', to = '' }: LoggedStep): string | null {
    const onPlatform = claimsOn(claims, platform);
    const isOwn = matching(onPlatform, [to]).length > 0 && !foreignClaim(onPlatform, [to], context.name);
    return isOwn ? vet(to) : null;
  }

  const stepsOf = (kind: LoggedStep['kind']): LoggedStep[] => activity.steps.filter((step) => step.kind === kind);
  const told = (each: Intervention) => ({ ...eventOf(each), what: each.title });
  const lifted = activity.interventions.filter(({ outcome }) => outcome !== 'denied');
  const report: WorkReport = {
    context: context.name,
    at: iso(Date.now()),
    since: iso(period.since),
    until: iso(period.until),
    repos: repos.map(({ name, path }) => ({ name: repoTitle(name) ?? 'a repo', isCloned: Boolean(checkoutAt(path)) })),
    sessions: [...sessions.values()],
    commits: commits.map(({ at, repo, id = null, subject, check }) => ({
      ...(check ? eventOf(check) : { by: null, session: null }),
      at: iso(check?.at ?? at),
      repo: repoTitle(repo),
      id,
      subject: vet(subject),
      checked: check !== undefined,
    })),
    pushes: withoutEchoes(stepsOf('push'), ECHO_MS, ({ repo }) => repo).map((step) => ({
      ...eventOf(step),
      refs: vet(step.what),
      // An address or a folder in place of a remote's name may be anybody's.
      remote: /^[\w.-]+$/.test(step.to ?? '') ? vet(step.to) : null,
    })),
    deploys: stepsOf('deploy').map((step) => ({ ...eventOf(step), command: vet(step.what), target: targetOf(step) })),
    stopped: activity.interventions.filter(({ outcome }) => outcome === 'denied').map(told),
    allowed: withoutEchoes(lifted, ECHO_MS, ({ title, session }) => `${title} ${session}`).map((each) => ({
      ...told(each),
      how: each.outcome === 'paused' ? 'paused' : 'granted',
    })),
    undone: activity.undos.map(eventOf),
    snapshots: activity.snapshots,
    elsewhere,
    gaps: [...gapsInPeriod(activity, period, sessions, commits), ...gapsInSetup(workspace, context, repos)],
  };
  return { report, flagged };
}
