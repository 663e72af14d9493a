// What the commands that take a log entry's number, or log an override, have in common.

import { findLogEntry, type LogEntry } from '../../state/log.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';

export function requireEntry(host: Host, id: number): LogEntry {
  const entry = findLogEntry(host, id);
  if (!entry) throw new CtxError(`The log has no entry #${id}. ctx log shows the latest ones.`);
  return entry;
}

/** Throws if the log cannot be written. Call it before making an override, so that none goes unlogged. */
export function requireLogged(host: Host, id: number | undefined): void {
  if (id === undefined)
    throw new CtxError(`The log in ${host.stateDir} cannot be written, so nothing was changed. Run ctx doctor.`);
}
