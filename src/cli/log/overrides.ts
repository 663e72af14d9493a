// What `ctx allow`, `pause` and `resume` have in common.

import { appendLog, findLogEntry, type LogEntry } from '../../state/log.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';

export function requireEntry(host: Host, id: number): LogEntry {
  const entry = findLogEntry(host, id);
  if (!entry) throw new CtxError(`The log has no entry #${id}. ctx log shows the latest ones.`);
  return entry;
}

/** Returns the entry's id. `denial` is the one that the command is about. */
export function logOverride(host: Host, tool: string, args: string[], denial?: LogEntry): number | undefined {
  return appendLog(host, {
    outcome: 'override',
    tier: 'log',
    via: 'ctx',
    session: denial?.session,
    repo: denial?.repo,
    context: denial?.context,
    cwd: host.cwd,
    tool,
    action: ['ctx', tool, ...args].join(' '),
    effects: [],
    findings: [],
    fingerprint: denial?.fingerprint,
    grantFor: denial?.id,
  });
}

/** Throws if the log cannot be written. Call it before making an override, so that none goes unlogged. */
export function requireLogged(host: Host, id: number | undefined): void {
  if (id === undefined)
    throw new CtxError(`The log in ${host.stateDir} cannot be written, so nothing was changed. Run ctx doctor.`);
}
