// The repos that have left the registry, so that `ctx offboard` still knows what was theirs.
import type { Host } from '../support/host.ts';
import { readState, removeState, writeState } from './store.ts';

export interface RemovedRepo {
  name: string;
  context: string;
  /** Empty if it is not known. */
  path: string;
  remotes: string[];
  /** Its own deploy entries, as the registry had them. */
  deploy: object[];
}

export const REMOVED_REPOS = 'removed.json';

export const removedRepos = (host: Host): RemovedRepo[] =>
  readState<{ repos: RemovedRepo[] }>(host, REMOVED_REPOS, ({ repos }) => Array.isArray(repos))?.repos ?? [];

export function noteRemoved(host: Host, more: readonly RemovedRepo[]): void {
  const isOutdated = (old: RemovedRepo): boolean =>
    more.some(({ name, context, path }) => name === old.name && context === old.context && path === old.path);
  writeState(host, REMOVED_REPOS, { repos: [...removedRepos(host).filter((old) => !isOutdated(old)), ...more] });
}

export function forgetRemoved(host: Host, context: string): void {
  const repos = removedRepos(host).filter((repo) => repo.context !== context);
  if (repos.length) writeState(host, REMOVED_REPOS, { repos });
  else removeState(host, REMOVED_REPOS);
}
