// A log entry as --json shows it. The stored form is ctx's own, and may change.
import type { LogEntry, LoggedFinding } from '../../state/log.ts';

export interface FindingReport extends Pick<LoggedFinding, 'rule' | 'tier' | 'title' | 'why' | 'instead'> {
  detail: string | null;
}

export interface EntryReport
  extends Pick<LogEntry, 'id' | 'at' | 'outcome' | 'tier' | 'via' | 'tool' | 'cwd' | 'action' | 'effects'> {
  session: string | null;
  subagent: string | null;
  repo: string | null;
  context: string | null;
  findings: FindingReport[];
  snapshot: string | null;
  grantFor: number | null;
}

export function findingReport({ rule, tier, title, why, instead, detail }: LoggedFinding): FindingReport {
  return { rule, tier, title, why, instead, detail: detail ?? null };
}

export function entryReport(entry: LogEntry): EntryReport {
  const { id, at, outcome, tier, via, tool, cwd, action, effects } = entry;
  const { session = null, subagent = null, repo = null, context = null, snapshot = null, grantFor = null } = entry;
  const findings = entry.findings.map(findingReport);
  return {
    id,
    at,
    outcome,
    tier,
    via,
    tool,
    session,
    subagent,
    repo,
    context,
    cwd,
    action,
    effects,
    findings,
    snapshot,
    grantFor,
  };
}
