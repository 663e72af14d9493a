// The two ways out of a denial: `ctx allow` and `ctx pause`.

import { attempt } from '../support/errors.ts';
import { listFolder } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { readState, removeState, statePath, writeState } from './store.ts';

export interface Grant {
  /** The id of the denial. */
  denial: number;
  /** The denied action, in its session. */
  fingerprint: string;
  /** ISO 8601. */
  until: string;
  once: boolean;
  /** Made when a grant is spent, so that git's hooks do not stop the granted command while it runs. */
  followOn?: boolean;
}

const isFuture = (time: string | undefined): boolean => Date.parse(time ?? '') > Date.now();
const grantFile = (fingerprint: string): string => `grants/${fingerprint}.json`;

const readGrant = (host: Host, name: string): Grant | undefined =>
  readState<Grant>(host, name, ({ until }) => isFuture(until));

const grantFiles = (host: Host): string[] =>
  listFolder(statePath(host, 'grants')).flatMap(({ name }) => (name.endsWith('.json') ? `grants/${name}` : []));

export const grantsInForce = (host: Host): Grant[] => grantFiles(host).flatMap((name) => readGrant(host, name) ?? []);

export function storeGrant(host: Host, grant: Grant): void {
  for (const name of grantFiles(host)) if (!readGrant(host, name)) removeState(host, name);
  writeState(host, grantFile(grant.fingerprint), grant);
}

/** Ends the grant for an action, and those that followed from it. False if there was none. */
export function revokeGrants(host: Host, denial: number, fingerprint: string): boolean {
  const ended = grantsInForce(host).filter((grant) => grant.denial === denial || grant.fingerprint === fingerprint);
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
  const pause = readState<{ until: string }>(host, PAUSE_FILE, ({ until }) => isFuture(until));
  return pause && new Date(pause.until);
}

export const startPause = (host: Host, until: Date): void =>
  writeState(host, PAUSE_FILE, { until: until.toISOString() });

export const endPause = (host: Host): boolean => removeState(host, PAUSE_FILE);
