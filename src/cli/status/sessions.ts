// The sessions' part of `ctx status`.

import { readLog } from '../../state/log.ts';
import type { Workspace } from '../command.ts';
import { chalk } from '../ui/colour.ts';
import { table } from '../ui/table.ts';
import { recentSessions, type SessionSummary, sessionRow } from './recent-sessions.ts';

export interface SessionStatus extends SessionSummary {
  denials: number;
  /** The id that `ctx explain` takes. */
  lastDenial: number | null;
}

const MAX_ROWS = 10;

export function sessionStatuses(workspace: Workspace, since: number): SessionStatus[] {
  const sessions = recentSessions(workspace, since).map(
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

export function formatSessions(sessions: readonly SessionStatus[]): string {
  const heading = ['', 'SESSION', 'AGENT', 'PINNED TO', 'SEEN', 'DENIALS'].map((title) => chalk.dim(title));
  const rows = sessions.slice(0, MAX_ROWS).map((session) => {
    const { denials, lastDenial } = session;
    return [
      '',
      ...sessionRow(session, sessions),
      denials ? chalk.yellow(`${denials}, last #${lastDenial}`) : chalk.dim('0'),
    ];
  });
  const more =
    sessions.length > MAX_ROWS ? chalk.dim(`\n  and ${sessions.length - MAX_ROWS} more, which --json lists`) : '';
  return table([heading, ...rows]) + more;
}
