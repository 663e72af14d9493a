import fs from 'node:fs';
import { type Finding, TIERS, type Tier } from '../core/rule.ts';
import type { GrantTarget, Remedy } from '../core/ways-out.ts';
import { attempt } from '../support/errors.ts';
import { listFolder, statOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { MEGABYTE } from '../support/units.ts';
import { oncePerCall } from './journal.ts';
import { leaveEntry } from './left-entries.ts';
import { linesBackwards, linesForwards } from './lines.ts';
import { appendRecord, openForAppend, parseRecord, statePath } from './store.ts';

export interface LoggedFinding {
  rule: string;
  tier: Tier;
  title: string;
  why: string;
  instead: string;
  /** What only a person is told. */
  detail?: string;
  /** The keys that lead to the registry entry behind the finding. */
  source?: Array<string | number>;
  exception?: Finding['exception'];
  sibling?: string;
  isForeign?: boolean;
  /** The context whose file, name, secret or address it is. */
  context?: string;
  target?: GrantTarget;
  /** Equal for a session's denials by this rule on this target. A `--similar` grant applies to this. */
  likeness?: string;
  remedy?: Remedy;
}

/** A commit, push or deploy that a call would make. */
export interface Milestone {
  kind: 'commit' | 'push' | 'deploy';
  /** Where it is made, which need not be the actor's own repo. */
  repo?: string;
  context?: string;
  /** The branch, the pushed refs, or the deploying command without its operands. */
  what?: string;
  /** The remote, or the target on `platform`. */
  to?: string;
  platform?: string;
  /** The tip of a commit's branch before it, which tells apart two commits of one second. */
  onto?: string;
}

export const OUTCOMES = ['passed', 'denied', 'granted', 'paused', 'error', 'override'] as const;

/** One line of the log. Secrets in it are masked. */
export interface LogEntry {
  id: number;
  /** ISO 8601. */
  at: string;
  /**
   * `granted` and `paused`: it would have been denied. `error`: it could not be judged, and `onError` decided.
   * `override`: a person ran `ctx allow`, `except`, `pause` or `resume`.
   */
  outcome: (typeof OUTCOMES)[number];
  tier: Tier;
  /** The agent client, or `git` for a git hook, or `ctx` for ctx's own commands. */
  via: string;
  session?: string;
  subagent?: string;
  repo?: string;
  context?: string;
  cwd: string;
  /** The tool, git hook or ctx command. */
  tool: string;
  /** The command line, path or arguments. */
  action: string;
  effects: string[];
  milestones?: Milestone[];
  /** Strictest first. */
  findings: LoggedFinding[];
  /** Equal for repeats of one denied action. A grant applies to this. */
  fingerprint?: string;
  snapshot?: string;
  /** For a grant and its use: the id of the denial. */
  grantFor?: number;
}

export const CURRENT_LOG = 'log/current.jsonl';
const ROTATE_AT_BYTES = 10 * MEGABYTE;
const ROTATED_FILES_KEPT = 9;
/** Some file systems round modification times down. */
const CLOCK_SLACK_MS = 2000;

/**
 * Each entry appends one byte to a file, and that byte's position is its id. The kernel orders appends, so this needs
 * no lock, which a killed process could leave behind.
 */
function nextId(host: Host): number {
  const descriptor = openForAppend(host, 'log/ids');
  try {
    fs.writeSync(descriptor, '.');
    const buffer = Buffer.alloc(256);
    for (let bytesAfterOurs = 0; ; ) {
      const { size } = fs.fstatSync(descriptor);
      const read = fs.readSync(descriptor, buffer, 0, buffer.length, null);
      if (read === 0) return size - bytesAfterOurs;
      bytesAfterOurs += read;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The state names of the log's files, oldest first. */
export function logFiles(host: Host): string[] {
  const rotated = listFolder(statePath(host, 'log')).filter(({ name }) => /^\d+\.jsonl$/.test(name));
  return [...rotated.map(({ name }) => `log/${name}`).sort(), CURRENT_LOG];
}

function rotate(host: Host, id: number): void {
  const current = statePath(host, CURRENT_LOG);
  if ((statOf(current)?.size ?? 0) < ROTATE_AT_BYTES) return;
  fs.renameSync(current, statePath(host, `log/${String(id).padStart(12, '0')}.jsonl`));
  for (const name of logFiles(host).slice(0, -ROTATED_FILES_KEPT - 1)) fs.unlinkSync(statePath(host, name));
}

/** Returns the new entry's id, or undefined if the log cannot be written, which changes no verdict. */
export function appendLog(host: Host, entry: Omit<LogEntry, 'id' | 'at'>): number | undefined {
  if (host.dryRun) return undefined;
  const numbered = (id: number): LogEntry => ({ id, at: new Date().toISOString(), ...entry });
  const append = (): number => {
    const id = nextId(host);
    attempt(() => rotate(host, id));
    appendRecord(host, CURRENT_LOG, numbered(id));
    return id;
  };
  const id = oncePerCall(host, `log ${entry.outcome}`, () => attempt(append));
  const { via, session } = entry;
  if (id === undefined && via === 'git' && session) attempt(() => leaveEntry(host, session, numbered(0)));
  return id;
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isOptionalText = (value: unknown): boolean => value === undefined || isText(value);

const isLoggedFinding = (finding: LoggedFinding | null): boolean =>
  finding !== null &&
  TIERS.includes(finding.tier) &&
  [finding.rule, finding.title, finding.why, finding.instead].every(isText);

const isMilestone = (milestone: Milestone | null): boolean =>
  milestone !== null && Object.values(milestone).every(isText);

const isLogEntry = (entry: LogEntry): boolean =>
  Number.isInteger(entry.id) &&
  OUTCOMES.includes(entry.outcome) &&
  TIERS.includes(entry.tier) &&
  [entry.at, entry.via, entry.cwd, entry.tool, entry.action].every(isText) &&
  [entry.session, entry.subagent, entry.repo, entry.context, entry.snapshot].every(isOptionalText) &&
  !Number.isNaN(Date.parse(entry.at)) &&
  Array.isArray(entry.effects) &&
  entry.effects.every(isText) &&
  (entry.milestones === undefined || (Array.isArray(entry.milestones) && entry.milestones.every(isMilestone))) &&
  Array.isArray(entry.findings) &&
  entry.findings.every(isLoggedFinding);

/** Skips whatever is torn, damaged or of another version. */
export function* entriesIn(lines: Iterable<string>): Generator<LogEntry> {
  for (const line of lines) {
    const entry = parseRecord<LogEntry>(line);
    if (entry && isLogEntry(entry)) yield entry;
  }
}

/** The files that may hold entries from `since` on. */
const filesSince = (host: Host, since: number): string[] =>
  logFiles(host)
    .map((name) => statePath(host, name))
    .filter((file) => (statOf(file)?.mtimeMs ?? 0) + CLOCK_SLACK_MS >= since);

/** Newest first. `since` only saves work: some older entries may come too. */
export function* readLog(host: Host, since = 0): Generator<LogEntry> {
  for (const file of filesSince(host, since).reverse()) yield* entriesIn(linesBackwards(file));
}

/** Like `readLog`, oldest first. */
export function* readLogForwards(host: Host, since = 0): Generator<LogEntry> {
  for (const file of filesSince(host, since)) yield* entriesIn(linesForwards(file));
}

export function findLogEntry(host: Host, id: number): LogEntry | undefined {
  for (const entry of readLog(host)) if (entry.id === id) return entry;
  return undefined;
}

/** Logs a person's override, and returns the entry's id. `denial` is the one that the command is about. */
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
