// Agent sessions, as people name and read them.

import { scopeOfPin } from '../../session/choose.ts';
import { hasEnded } from '../../session/live.ts';
import { scopeName } from '../../session/situation.ts';
import { readLog } from '../../state/log.ts';
import type { WorkScope } from '../../state/pins.ts';
import { listPins, type Pin } from '../../state/pins.ts';
import { isRunning, storedRuns } from '../../state/runs.ts';
import { CtxError } from '../../support/errors.ts';
import { plural } from '../../support/text.ts';
import type { Workspace } from '../command.ts';
import { chalk } from '../ui/colour.ts';
import { spareWidth } from '../ui/layout.ts';
import { ageOf } from '../ui/numbers.ts';
import { cell, table } from '../ui/table.ts';
import { shortenMiddle } from '../ui/width.ts';

export interface SessionSummary {
  id: string;
  agent: string;
  repo: string | null;
  context: string | null;
  source: WorkScope['source'];
  /** Whether a `ctx run` supervises it now. */
  supervised: boolean;
  /** `bubblewrap`, or the client whose own sandbox fences it. */
  fence: string | null;
  /** Its client said so, or has exited. */
  ended: boolean;
  /** ISO 8601, as is `lastSeenAt`. */
  startedAt: string;
  lastSeenAt: string;
}

const SHORTEST_ID = 8;

/** The sessions that called from that time on, the latest first. */
export function recentSessions({ host, owners }: Workspace, since: number): SessionSummary[] {
  const runs = storedRuns(host).filter(isRunning);
  return listPins(host)
    .filter(({ lastSeen }) => lastSeen.getTime() >= since)
    .map((pin) => {
      const { repo = null, context = null, source } = scopeOfPin(pin, owners);
      const { session: id, agent, startedAt } = pin;
      const run = runs.find((each) => each.id === pin.run);
      const supervision = { supervised: run !== undefined, fence: run?.fence ?? null, ended: hasEnded(host, pin) };
      return { id, agent, repo, context, source, ...supervision, startedAt, lastSeenAt: pin.lastSeen.toISOString() };
    });
}

/** Ids that start with a time share their first characters, so the prefix grows until it tells them apart. */
export function shortId(id: string, sessions: ReadonlyArray<{ id: string }>): string {
  let length = SHORTEST_ID;
  while (length < id.length && sessions.some((other) => other.id !== id && other.id.startsWith(id.slice(0, length))))
    length++;
  return id.slice(0, length);
}

/** A table row: id, agent, pin, and when the session last called. */
export function sessionRow(session: SessionSummary, all: readonly SessionSummary[]): string[] {
  const { id, agent, repo, context, source, lastSeenAt } = session;
  const pin = scopeName({ source, repo: repo ?? undefined, context: context ?? undefined });
  return [
    cell(shortId(id, all), 20),
    cell(agent, 8),
    shortenMiddle(cell(pin ?? (source === 'none' ? 'no repo yet' : 'unregistered repo')), 26 + spareWidth()),
    ageOf(lastSeenAt),
  ];
}

/** The pin of the one session whose id is, or starts with, that text. */
export function requireSession({ host }: Workspace, prefix: string): Pin {
  const pins = listPins(host).map(({ lastSeen, ...pin }) => pin);
  const exact = pins.find(({ session }) => session === prefix);
  const [match, ...others] = exact ? [exact] : pins.filter(({ session }) => prefix && session.startsWith(prefix));
  if (!match) throw new CtxError(`No session's id starts with "${prefix}". ctx status lists the sessions.`);
  if (others.length) throw new CtxError(`${others.length + 1} sessions' ids start with "${prefix}". Type more of it.`);
  return match;
}

export interface SessionStatus extends SessionSummary {
  denials: number;
  /** The id that `ctx explain` takes. */
  lastDenial: number | null;
}

const MAX_ROWS = 10;

/** The runs in which no agent has called a hook, each as a session. */
function silentRuns({ host }: Workspace): SessionSummary[] {
  const heard = new Set(listPins(host).map(({ run }) => run));
  return storedRuns(host)
    .filter((run) => isRunning(run) && !heard.has(run.id))
    .map(({ id, command: agent, scope: { repo = null, context = null, source }, fence, startedAt }) => {
      return {
        id,
        agent,
        repo,
        context,
        source,
        supervised: true,
        fence,
        ended: false,
        startedAt,
        lastSeenAt: startedAt,
      };
    });
}

export function sessionStatuses(workspace: Workspace, since: number): SessionStatus[] {
  const sessions = [...silentRuns(workspace), ...recentSessions(workspace, since)].map(
    (session): SessionStatus => ({ ...session, denials: 0, lastDenial: null }),
  );
  const [oldestStart] = sessions.map(({ startedAt }) => startedAt).sort();
  if (!oldestStart) return sessions;
  const byId = new Map(sessions.map((session) => [session.id, session]));
  for (const entry of readLog(workspace.host)) {
    if (entry.at < oldestStart) break;
    const session = entry.outcome === 'denied' ? byId.get(entry.session ?? '') : undefined;
    if (!session) continue;
    session.denials++;
    session.lastDenial ??= entry.id;
  }
  return sessions;
}

function stateOf({ ended, supervised, fence }: SessionSummary): string {
  if (ended) return chalk.dim('ended');
  return supervised ? (fence ? chalk.green('supervised') : chalk.yellow('supervised, no fence')) : '';
}

/** Those that go on come first. */
export function formatSessions(all: readonly SessionStatus[], listsEnded: boolean): string {
  const ended = all.filter((session) => session.ended);
  const sessions = [...all.filter((session) => !session.ended), ...(listsEnded ? ended : [])];
  const leftOut = all.length - sessions.length;
  const note = `${plural(leftOut, 'session')} ended in the last day, which --since 1d lists.`;
  if (sessions.length === 0) return chalk.dim(`  No agent session is open.\n  ${note}`);
  const heading = ['', 'SESSION', 'AGENT', 'PINNED TO', 'SEEN', 'DENIALS'].map((title) => chalk.dim(title));
  const rows = sessions.slice(0, MAX_ROWS).map((session) => {
    const { denials, lastDenial } = session;
    const denied = denials ? chalk.yellow(`${denials}, last #${lastDenial}`) : chalk.dim('0');
    return ['', ...sessionRow(session, all), denied, stateOf(session)];
  });
  const more =
    sessions.length > MAX_ROWS ? chalk.dim(`\n  and ${sessions.length - MAX_ROWS} more, which --json lists`) : '';
  return table([heading, ...rows]) + more + (leftOut ? chalk.dim(`\n  ${note}`) : '');
}
