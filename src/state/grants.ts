// The two ways out of a denial: `ctx allow` and `ctx pause`.

import { attempt } from '../support/errors.ts';
import { listFolder } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { readState, removeState, statePath, writeState } from './store.ts';

export interface Grant {
  /** The id of the denial. */
  denial: number;
  /** The denied action or, for `--similar`, a rule and its target, in one session. */
  fingerprint: string;
  /** ISO 8601. */
  until: string;
  once: boolean;
  /** Made when a grant is spent, so that git's hooks do not stop the granted command while it runs. */
  followOn?: boolean;
}

/** An override is a way past one obstacle. What should last belongs under `rules` in the registry. */
export const LONGEST_OVERRIDE_MS = 24 * 3_600_000;
/** Clocks are corrected by this much in the ordinary way. */
const CLOCK_SLACK_MS = 60_000;

/** The life of a grant or a pause. 0.1.0 stored `until` alone. */
interface Term {
  until: string;
  lengthMs?: number;
  /** How long the machine had been up at its start, in seconds. Setting the clock does not change that. */
  uptime?: number;
}

const uptime = (): number => process.getBuiltinModule('node:os').uptime();

const termUntil = (until: string): Term => ({ until, lengthMs: Date.parse(until) - Date.now(), uptime: uptime() });

function isRunning({ until = '', lengthMs = LONGEST_OVERRIDE_MS, uptime: started }: Partial<Term>): boolean {
  const left = Date.parse(until) - Date.now();
  const spent = started === undefined ? 0 : (uptime() - started) * 1000;
  return left > 0 && Math.max(left, spent) <= lengthMs + CLOCK_SLACK_MS;
}

/** One that is over is removed, or it would run again when the clock came round to it. */
function readRunning<T extends Term>(host: Host, name: string): T | undefined {
  const stored = readState<T>(host, name);
  if (!stored || isRunning(stored)) return stored;
  attempt(() => removeState(host, name));
  return undefined;
}

const grantFile = (fingerprint: string): string => `grants/${fingerprint}.json`;

const readGrant = (host: Host, name: string): Grant | undefined => readRunning<Grant>(host, name);

const grantFiles = (host: Host): string[] =>
  listFolder(statePath(host, 'grants')).flatMap(({ name }) => (name.endsWith('.json') ? `grants/${name}` : []));

export const grantsInForce = (host: Host): Grant[] => grantFiles(host).flatMap((name) => readGrant(host, name) ?? []);

export function storeGrant(host: Host, grant: Grant): void {
  for (const name of grantFiles(host)) if (!readGrant(host, name)) removeState(host, name);
  writeState(host, grantFile(grant.fingerprint), { ...grant, ...termUntil(grant.until) });
}

/** Ends the grant for an action, and those that followed from it. False if there was none. */
export function revokeGrants(host: Host, denial: number, ...fingerprints: string[]): boolean {
  const ended = grantsInForce(host).filter(
    (grant) => grant.denial === denial || fingerprints.includes(grant.fingerprint),
  );
  for (const grant of ended) removeState(host, grantFile(grant.fingerprint));
  return ended.length > 0;
}

/** The grant for an action, if one is in force. Of several processes, only one gets a single-use grant. */
export function spendGrant(host: Host, fingerprint: string): Grant | undefined {
  const grant = readGrant(host, grantFile(fingerprint));
  if (!grant?.once || host.dryRun) return grant;
  return attempt(() => removeState(host, grantFile(fingerprint))) ? grant : undefined;
}

const PAUSE_FILE = 'pause.json';

export function pausedUntil(host: Host): Date | undefined {
  const pause = readRunning(host, PAUSE_FILE);
  return pause && new Date(pause.until);
}

export const startPause = (host: Host, until: Date): void =>
  writeState(host, PAUSE_FILE, termUntil(until.toISOString()));

export const endPause = (host: Host): boolean => removeState(host, PAUSE_FILE);
