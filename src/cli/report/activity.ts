// One context's part of the log, in one pass. Commands, paths and reasons are never taken from it.
import { isDenial } from '../../core/judge.ts';
import { builtInRule } from '../../guards/index.ts';
import { isProbe } from '../../install/doctor/probe.ts';
import { LONGEST_OVERRIDE_MS } from '../../state/grants.ts';
import { type LogEntry, type LoggedFinding, type Milestone, readLogForwards } from '../../state/log.ts';
import { groupBy } from '../../support/groups.ts';
import { memoize } from '../../support/memo.ts';
import { parseDuration } from '../../support/units.ts';
import type { Workspace } from '../command.ts';
import { EVENT_RULE } from '../log/filter.ts';

/** Milliseconds since 1970. */
export interface Period {
  since: number;
  until: number;
}

export interface Happening {
  at: number;
  /** The agent client, `git` or `ctx`. */
  via: string;
  session?: string;
  repo?: string;
  /** It came from work for another context, of which nothing more may be told. */
  isOutside: boolean;
}

export type LoggedStep = Happening & Omit<Milestone, 'context'>;

export interface Intervention extends Happening {
  outcome: 'denied' | 'granted' | 'paused';
  title: string;
}

export interface Activity {
  /** The first entry of any context, if the log starts within the period. */
  logStart?: number;
  /** Each session's first and last entry. */
  seen: Map<string, Happening[]>;
  steps: LoggedStep[];
  interventions: Intervention[];
  undos: Happening[];
  snapshots: number;
  unjudged: number;
  pauses: Array<Period & { session?: string }>;
}

/** The id of a rule of the user's own could name anything. */
const titleOf = ({ rule, title }: LoggedFinding): string =>
  builtInRule(rule)?.title ?? (EVENT_RULE.test(rule) ? title : 'a command that a local rule forbids');

/** 0.2.0 logged git's hooks without fields. Only a rebase's replay, or an empty commit, names no file. */
function milestonesIn({ milestones, via, tool, action, repo, context, effects }: LogEntry): Milestone[] {
  if (milestones || via !== 'git') return milestones ?? [];
  if (tool === 'pre-push') return action.startsWith('git push nothing ') ? [] : [{ kind: 'push', repo, context }];
  const isCommit = effects.some((effect) => effect.startsWith('commit on ')) && action.includes(': ');
  return isCommit ? [{ kind: 'commit', repo, context }] : [];
}

function notePause({ pauses }: Activity, { tool, action }: LogEntry, at: number): void {
  if (tool === 'resume') for (const pause of pauses) pause.until = Math.min(pause.until, at);
  if (tool !== 'pause') return;
  const [, , span = '', , session] = action.split(' ');
  for (const pause of pauses) if (pause.session === session) pause.until = Math.min(pause.until, at);
  pauses.push({ since: at, until: at + (parseDuration(span) ?? 0), session });
}

export function activityOf({ host, owners }: Workspace, context: string, { since, until }: Period): Activity {
  const isOwn = memoize((name: string | undefined) => owners.contextNamed(name)?.name === context);
  const activity: Activity = {
    seen: new Map(),
    steps: [],
    interventions: [],
    undos: [],
    snapshots: 0,
    unjudged: 0,
    pauses: [],
  };
  const isAboutIt = (finding: LoggedFinding): boolean =>
    isOwn(finding.context ?? (finding.source?.[0] === 'contexts' ? String(finding.source[1]) : undefined));

  function note(entry: LogEntry, at: number): void {
    const { via, tool, session, outcome } = entry;
    // A person's git command is the repo's, whichever one they have switched to.
    const place = via === 'git' && !session ? owners.placeOf(entry.cwd).repo : undefined;
    const repo = place?.name ?? entry.repo;
    const isOutside = !isOwn(place?.context ?? entry.context ?? owners.repoNamed(repo)?.context);
    const happening = isOutside ? { at, via, isOutside } : { at, via, session, repo, isOutside };
    const denials = entry.findings.filter((finding) => isDenial(finding.tier) && (!isOutside || isAboutIt(finding)));

    if (outcome === 'granted' || outcome === 'paused' || outcome === 'denied') {
      // A stop needs one reason. What was let through went past every one.
      const titles = new Set(denials.slice(0, outcome === 'denied' ? 1 : undefined).map(titleOf));
      for (const title of titles) activity.interventions.push({ ...happening, outcome, title });
    }
    if (outcome !== 'denied' && outcome !== 'error')
      for (const { context: owner, ...milestone } of milestonesIn(entry))
        if (isOwn(owner) || (!isOutside && milestone.kind === 'deploy'))
          activity.steps.push({ ...happening, ...milestone, repo: milestone.repo ?? happening.repo });
    if (isOutside) return;

    // The hook before this one had let the commit pass.
    const last = activity.steps.at(-1);
    const isItsCommit = last?.via === 'git' && last.kind === 'commit' && last.repo === repo && last.session === session;
    if (outcome === 'denied' && tool === 'commit-msg' && isItsCommit) activity.steps.pop();
    if (outcome === 'error' && entry.tier === 'log') activity.unjudged++;
    if (outcome === 'error' && entry.tier !== 'log')
      activity.interventions.push({ ...happening, outcome: 'denied', title: 'a call that ctx could not judge' });
    if (via === 'ctx' && tool === 'undo' && outcome !== 'denied') activity.undos.push(happening);
    if (entry.snapshot) activity.snapshots++;
    if (session) activity.seen.set(session, [activity.seen.get(session)?.[0] ?? happening, happening]);
  }

  const closedSiblings = new Map<number, LogEntry>();
  for (const entry of readLogForwards(host, since - LONGEST_OVERRIDE_MS)) {
    const at = Date.parse(entry.at);
    const { id, outcome, action, grantFor = 0 } = entry;
    if (outcome === 'denied' && entry.findings.some(({ sibling }) => sibling)) closedSiblings.set(id, entry);
    // Once a sibling repo is open, calls there are logged as passed. So the grant stands for them.
    const opened = outcome === 'override' && /^ctx allow .*--similar/.test(action) && closedSiblings.get(grantFor);
    if (outcome === 'override') notePause(activity, entry, at);
    if (at < since || at >= until || isProbe(entry)) continue;
    if (opened) note({ ...opened, outcome: 'granted', milestones: [] }, at);
    else if (outcome !== 'override') note(entry, at);
  }
  const [first] = readLogForwards(host);
  const logStart = first ? Date.parse(first.at) : until;
  if (logStart > since) activity.logStart = logStart;
  return activity;
}

/** An agent's hook and git's both log one commit, push or grant. This keeps git's record, which is the more exact. */
export function withoutEchoes<T extends Happening>(
  events: readonly T[],
  withinMs: number,
  keyOf: (event: T) => unknown,
): T[] {
  const kept = [...groupBy(events, keyOf).values()].flatMap((alike) =>
    alike.filter((event, at) => {
      const next = alike[at + 1];
      return event.via === 'git' || next?.via !== 'git' || next.at - event.at > withinMs;
    }),
  );
  return kept.sort((a, b) => a.at - b.at);
}
