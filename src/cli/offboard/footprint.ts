// How to tell what is one context's, also after its repos have left the registry or the disk.
import { checkoutAt, mainFolderOf } from '../../git/checkout.ts';
import { readGitConfig, remoteUrls } from '../../git/config.ts';
import { remoteKey, withoutCredentials } from '../../git/remote-url.ts';
import { worktreesOf } from '../../install/git/checkouts.ts';
import { claimsIn, isStageName } from '../../platforms/derived/claims.ts';
import { contextNamed, repoNamed, unregisteredRepo } from '../../registry/lookup.ts';
import type { Context, Repo } from '../../registry/types.ts';
import { readLog } from '../../state/log.ts';
import { listPins } from '../../state/pins.ts';
import { type RemovedRepo, removedRepos } from '../../state/removed-repos.ts';
import { readSnapshots } from '../../state/snapshots/store.ts';
import { attempt } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';
import { isInside } from '../../support/paths.ts';
import type { Workspace } from '../command.ts';
import { scannerFor } from '../teams/outsiders.ts';

export interface Footprint {
  context: Context;
  /** Its repos that have no entry any more. */
  removed: RemovedRepo[];
  /** The folders of its repos, past and present. */
  roots: string[];
  hasRepo(name: string | undefined): boolean;
  /** `unowned` is no context's. */
  whose(file: string): 'its' | 'other' | 'unowned';
  /** Whether a text, or a stored record at any depth, has one of its names, paths or systems. */
  isNamedIn(data: unknown): boolean;
}

export function asRemoved({ host, registry }: Workspace, repo: Repo): RemovedRepo {
  const { name, context, path, remotes, deploy } = repo;
  const urls = remotes.length ? remotes : remoteUrls(readGitConfig(host, path)).slice(0, 1).map(withoutCredentials);
  return { name, context, path, remotes: urls, deploy: deploy.slice(contextNamed(registry, context)?.deploy.length) };
}

/** Whether another project has its folder by now. */
function isReplaced(host: Host, { path, remotes }: RemovedRepo): boolean {
  const keysOf = (urls: readonly string[]): string[] => urls.map((url) => remoteKey(url, path, host.home));
  const present = keysOf(path && checkoutAt(path) ? remoteUrls(readGitConfig(host, path)) : []);
  return present.length > 0 && remotes.length > 0 && !keysOf(remotes).some((key) => present.includes(key));
}

/** 0.1.0 noted nothing of a removed repo, but the log, the pins and the snapshots have its name and where it was. */
function tracedRepos(workspace: Workspace, context: Context, known: readonly RemovedRepo[]): RemovedRepo[] {
  const { host, registry, owners } = workspace;
  const folders = new Map<string, Set<string>>();
  function see(name: string | undefined, owner: string | undefined, folder: string): void {
    if (name && owner === context.name && !repoNamed(registry, name) && !name.includes('/'))
      folders.set(name, (folders.get(name) ?? new Set<string>()).add(folder));
  }
  // A session that was switched to a repo may have run anywhere. Git runs its hooks at the repo's top.
  for (const entry of readLog(host))
    see(entry.repo, entry.context, entry.via === 'git' && !entry.session ? entry.cwd : '');
  for (const { scope, launchDir } of listPins(host))
    see(scope.repo, scope.context, scope.source === 'launch-repo' ? launchDir : '');
  for (const { checkouts = [] } of readSnapshots(host))
    for (const { repo = '', root } of checkouts) folders.get(repo)?.add(root);

  return [...folders]
    .filter(([name]) => ![...known, ...context.uncloned].some((repo) => repo.name === name))
    .map(([name, seen]) => {
      const places = [...seen].filter(Boolean).map(owners.placeOf);
      const [path = ''] = places
        .filter((place) => (place.context ?? context.name) === context.name && !isInside(host.home, place.path))
        .map(({ checkout, path }) => (checkout ? mainFolderOf(checkout) : path))
        .sort((a, b) => a.length - b.length);
      return asRemoved(workspace, { ...unregisteredRepo(context, path, host.home), name });
    });
}

const textsIn = (data: unknown): string[] =>
  typeof data === 'object' && data
    ? Object.entries(data).flatMap(([key, value]) => (key.includes('/') ? [key, ...textsIn(value)] : textsIn(value)))
    : typeof data === 'string'
      ? [data]
      : [];

/** A context's name may be a plain word, which says nothing in a text. As a field, or as a key's path, it does. */
function hasField(data: unknown, context: string): boolean {
  if (typeof data !== 'object' || !data) return false;
  const isIt = Array.isArray(data) ? data[0] === 'contexts' && data[1] === context : Object(data).context === context;
  return isIt || Object.values(data).some((value) => hasField(value, context));
}

/** A stored text as the record that it holds, since JSON may spell a name with escapes. */
export const parsed = (text: string): unknown => attempt(() => JSON.parse(text)) ?? text;

export function footprintOf(workspace: Workspace, context: Context, unregistered: readonly Repo[]): Footprint {
  const { host, registry, owners } = workspace;
  const isIts = (repo: { context: string }): boolean => repo.context === context.name;
  const noted = removedRepos(host)
    .filter(isIts)
    .map((repo) => (isReplaced(host, repo) ? { ...repo, path: '' } : repo));
  // A folder that has since been registered again is its new entry's.
  const removed = [...noted, ...tracedRepos(workspace, context, noted)].filter(
    ({ name, path }) => !registry.repos.some((repo) => repo.path === path || (repo.name === name && isIts(repo))),
  );
  const repos = [...registry.repos, ...unregistered].filter(isIts);
  const tops = [...repos, ...removed]
    .map(({ path }) => path)
    .filter((path) => path && (owners.placeOf(path).context ?? context.name) === context.name);
  const worktrees = tops.flatMap((top) => [checkoutAt(top) ?? []].flat().flatMap(worktreesOf)).map(({ root }) => root);
  const roots = [...new Set([...tops, ...worktrees])];
  const names = new Set([...repos, ...removed, ...context.uncloned].map(({ name }) => name));

  const claims = claimsIn(registry);
  const isAnothersToo = (name: string): boolean => claims.some((claim) => !isIts(claim) && claim.target === name);
  const targets = [...claims.filter(isIts), ...removed.flatMap(({ deploy }) => deploy)].map(
    (each) => Object(each).target,
  );
  const systems = [...targets, ...context.hosts, ...context.mcpServers].filter(
    (name) =>
      typeof name === 'string' && /^[^*?]*[-_.\d][^*?]*$/.test(name) && !isStageName(name) && !isAnothersToo(name),
  );
  const alone: Context = {
    ...context,
    shared: false,
    terms: [...context.terms, ...systems],
    folders: [...context.folders, ...roots],
  };
  const scanner = scannerFor(host, workspace, {
    ...registry,
    contexts: registry.contexts.map((each) => (each === context ? alone : { ...each, shared: true })),
    repos: [
      ...registry.repos,
      ...removed.map(({ name, path }) => ({ ...unregisteredRepo(context, path, host.home), name })),
    ],
  });

  return {
    context,
    removed,
    roots,
    hasRepo: (name = '') => (owners.repoNamed(name)?.context ?? (names.has(name) && context.name)) === context.name,
    whose: memoize((file: string) => {
      const owner = owners.placeOf(file).context;
      if (owner) return owner === context.name ? 'its' : 'other';
      return roots.some((root) => isInside(file, root)) ? 'its' : 'unowned';
    }),
    isNamedIn(data) {
      const text = textsIn(data).join('\n');
      return hasField(data, context.name) || scanner.maskNames(text, {}) !== text;
    },
  };
}
