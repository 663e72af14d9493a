// What is stored of a `ctx run` while it lasts.
import path from 'node:path';
import { listFolder } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { memoize } from '../support/memo.ts';
import { isInside } from '../support/paths.ts';
import { isAlive } from '../support/processes.ts';
import { sessionFile, type WorkScope } from './pins.ts';
import { readState, statePath, writeState } from './store.ts';

/** One line of a fence's plan. The deepest that holds a path decides. */
export interface FenceEntry {
  path: string;
  access: 'hidden' | 'read-only' | 'open';
  /** What it is, for a person. */
  what: string;
}

export interface SupervisedRun {
  id: string;
  /** The supervisor's process. */
  pid: number;
  /** The name of the program that it started. */
  command: string;
  /** ISO 8601. */
  startedAt: string;
  launchDir: string;
  scope: WorkScope;
  /** `bubblewrap`, or the client whose own sandbox has the plan. Null if nothing fences it. */
  fence: string | null;
  plan: FenceEntry[];
  /** What /proc calls the fence's mount namespace. */
  namespace?: string;
}

const recordName = (id: string): string => `runs/${id}/run.json`;

export const runFolder = (host: Host, id: string): string => statePath(host, `runs/${id}`);

/** Subagents' reports outlast the run, and the fence must know their folder before any session has an id. */
export const runReports = (host: Host, id: string): string => statePath(host, sessionFile(`run-${id}`, 'reports'));

export const storeRun = (host: Host, run: SupervisedRun): void => writeState(host, recordName(run.id), run);

const readRun = (host: Host, id: string): SupervisedRun | undefined =>
  readState<SupervisedRun>(host, recordName(id), ({ scope, plan }) => Boolean(scope) && Array.isArray(plan));

/** The run that this call is judged for. Without its record nothing may be judged, since that holds the scope. */
export const runOf = memoize((host: Host): SupervisedRun | undefined => {
  const folder = host.env.CTX_SUPERVISOR;
  const run = folder ? readRun(host, path.basename(folder)) : undefined;
  if (folder && !run) throw new Error('the record of this ctx run is gone');
  return run;
});

export const isRunning = ({ pid }: SupervisedRun): boolean => isAlive(pid);

/** Also those whose supervisor was killed. */
export const storedRuns = (host: Host): SupervisedRun[] =>
  listFolder(statePath(host, 'runs')).flatMap(({ name }) => readRun(host, name) ?? []);

/** What a plan, which lists a folder before what is in it, allows at a real path. */
export const accessAt = (plan: readonly FenceEntry[], file: string): FenceEntry['access'] =>
  plan.findLast((entry) => isInside(file, entry.path))?.access ?? 'open';

/** Whether the fence would stop the session from doing this itself. Then ctx does not do it for the session either. */
export function isFencedOff(run: SupervisedRun | undefined, file: string, use: 'read' | 'change'): boolean {
  const plan = run?.plan ?? [];
  if (use === 'read') return accessAt(plan, file) === 'hidden';
  return accessAt(plan, file) !== 'open' || plan.some((entry) => isInside(entry.path, file) && entry.access !== 'open');
}
