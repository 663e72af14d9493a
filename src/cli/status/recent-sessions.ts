// Agent sessions, as people name and read them.

import { scopeOfPin } from '../../session/choose.ts';
import { scopeName } from '../../session/situation.ts';
import type { WorkScope } from '../../state/pins.ts';
import { listPins, type Pin } from '../../state/pins.ts';
import { CtxError } from '../../support/errors.ts';
import { formatDuration } from '../../support/units.ts';
import type { Workspace } from '../command.ts';
import { shortenMiddle } from '../ui/layout.ts';
import { cell } from '../ui/table.ts';

export interface SessionSummary {
  id: string;
  agent: string;
  repo: string | null;
  context: string | null;
  source: WorkScope['source'];
  /** ISO 8601, as is `lastSeenAt`. */
  startedAt: string;
  lastSeenAt: string;
}

const SHORTEST_ID = 8;

/** The sessions that called from that time on, the latest first. */
export function recentSessions({ host, registry, owners }: Workspace, since: number): SessionSummary[] {
  return listPins(host)
    .filter(({ lastSeen }) => lastSeen.getTime() >= since)
    .map((pin) => {
      const { repo = null, context = null, source } = scopeOfPin(pin, registry, owners);
      const { session: id, agent, startedAt } = pin;
      return { id, agent, repo, context, source, startedAt, lastSeenAt: pin.lastSeen.toISOString() };
    });
}

/** Ids that start with a time share their first characters, so the prefix grows until it tells them apart. */
function shortId(id: string, sessions: readonly SessionSummary[]): string {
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
    shortenMiddle(cell(pin ?? (source === 'none' ? 'no repo yet' : 'unregistered repo')), 26),
    `${formatDuration(Math.max(0, Date.now() - Date.parse(lastSeenAt)))} ago`,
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
