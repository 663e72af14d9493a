// The agent homes that install has found. The hook has no time to search for them again.

import { keyBy } from '../support/groups.ts';
import type { Env, Host } from '../support/host.ts';
import { readState, writeState } from './store.ts';

export interface NotedHome {
  client: string;
  /** The variables that choose it. */
  env: Env;
}

const HOMES = 'homes.json';

export const notedHomes = (host: Host): NotedHome[] =>
  readState<{ homes: NotedHome[] }>(
    host,
    HOMES,
    ({ homes }) => Array.isArray(homes) && homes.every((home) => home?.env),
  )?.homes ?? [];

export function noteHomes(host: Host, more: readonly NotedHome[]): void {
  const before = notedHomes(host);
  const homes = [...keyBy([...before, ...more], JSON.stringify).values()];
  if (homes.length > before.length) writeState(host, HOMES, { homes });
}
