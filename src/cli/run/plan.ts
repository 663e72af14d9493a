// Works out from the registry what a session may not see, and what it may not change.
// The plan is fixed at the start, and a single hidden file shows again once it is replaced from outside.
import path from 'node:path';
import { enclosingRepository, worktreesOf } from '../../install/git/checkouts.ts';
import { launcherFile } from '../../install/launcher-script.ts';
import { CONTEXTS_FOLDER, INSTALL_FOLDER, repoFolderName, repoRecords } from '../../install/records.ts';
import { contextNamed, mayRead } from '../../registry/lookup.ts';
import { SESSION_ID } from '../../registry/memory/entries.ts';
import type { Place } from '../../registry/owner.ts';
import { accessTo } from '../../session/access.ts';
import type { WorkScope } from '../../state/pins.ts';
import { accessAt, type FenceEntry } from '../../state/runs.ts';
import { statePath } from '../../state/store.ts';
import { statOf } from '../../support/files.ts';
import type { Env } from '../../support/host.ts';
import { isInside, realPath } from '../../support/paths.ts';
import { foldName } from '../../support/patterns.ts';
import type { Workspace } from '../command.ts';
import { unregisteredRepos } from '../status/unregistered.ts';
import { credentialEntries } from './credentials.ts';

/** Bubblewrap's start grows with the square of its mounts, and clients keep a file or a folder for every session. */
const MAX_MEMORY_ENTRIES = 100;

export interface FencePlan {
  /** A folder comes before what is in it. */
  entries: FenceEntry[];
  /** How many older entries of the agents' memory are left to the hook. */
  leftOut: number;
}

/** The places that have an owner: repos, their worktrees and clones, and contexts' folders. */
function ownedPlaces(workspace: Workspace): Place[] {
  const { host, registry, owners } = workspace;
  const repos = [...registry.repos, ...unregisteredRepos(workspace)];
  const folders = [
    ...repos.map((repo) => repo.path),
    ...[...registry.contexts, ...owners.newClients()].flatMap((context) => context.folders),
    ...owners.placesUnder(host.home).map((place) => place.path),
  ];
  const worktrees = folders.flatMap((folder) => {
    const checkout = enclosingRepository(host, folder);
    return checkout?.root === folder ? worktreesOf(checkout).map(({ root }) => root) : [];
  });
  return [...new Set([...folders, ...worktrees])].map(owners.placeOf).filter(({ context }) => context);
}

/** A folder that bears a context's name and holds only its repos is its own, even if `folders` does not say so. */
function parentOf({ registry, owners }: Workspace, place: Place, all: readonly Place[]): string | undefined {
  const parent = path.dirname(place.path);
  const { name = '', terms = [] } = contextNamed(registry, place.context) ?? {};
  const isNamed = [name, ...terms].some((each) => foldName(each) === foldName(path.basename(parent)));
  const isMixed = (): boolean => all.some((other) => other.context !== place.context && isInside(other.path, parent));
  return isNamed && !isMixed() && !owners.placeOf(parent).checkout ? parent : undefined;
}

function placeEntries(workspace: Workspace, scope: WorkScope): FenceEntry[] {
  const { registry } = workspace;
  const places = ownedPlaces(workspace);
  return places.flatMap((place): FenceEntry[] => {
    // A worktree's git folder lies in the main checkout, so only the hook can keep the two apart.
    const access = accessTo(place, { kind: 'agent', scope }, registry, undefined);
    const what = place.repo && !place.repo.unregistered ? place.repo.name : `of ${place.context}`;
    if (access !== 'foreign') return [{ path: place.path, access: access === 'write' ? 'open' : 'read-only', what }];
    const isOnlyItsOwn = (key: string): boolean =>
      registry.repos.every(({ context, remoteKeys }) => context === place.context || !remoteKeys.includes(key));
    const bareRemotes = (place.repo?.remoteKeys ?? []).filter((key) => key.startsWith('/') && isOnlyItsOwn(key));
    const others = [parentOf(workspace, place, places) ?? [], bareRemotes.flatMap((key) => [key, `${key}.git`])].flat();
    return [
      { path: place.path, access: 'hidden', what },
      ...others.map((each): FenceEntry => ({ path: realPath(each), access: 'hidden', what: `of ${place.context}` })),
    ];
  });
}

/** Whole projects first, then the latest sessions. */
function memoryEntries({ registry, owners }: Workspace, scope: WorkScope): FenceEntry[] {
  const isOfSession = (file: string): number => Number(SESSION_ID.test(path.basename(file)));
  return [...registry.contexts, ...owners.newClients()]
    .filter(({ name }) => !mayRead(registry, scope.context, name))
    .flatMap(({ name }) => owners.memory.pathsOf(name).map((file) => ({ file, name, at: statOf(file)?.mtimeMs ?? 0 })))
    .sort((a, b) => isOfSession(a.file) - isOfSession(b.file) || b.at - a.at)
    .map(({ file, name }) => ({ path: realPath(file), access: 'hidden', what: `agents' memory of ${name}` }));
}

/** Git's settings point into ctx's state. Git would skip a hook or an identity that it cannot find, and say nothing. */
function ownEntries({ host, file }: Workspace, places: readonly FenceEntry[]): FenceEntry[] {
  const entry = (access: FenceEntry['access'], what: string, ...paths: string[]): FenceEntry[] =>
    paths.map((each) => ({ path: realPath(each), access, what }));
  const plan = ordered(places);
  const foreignHooks = repoRecords(host)
    .filter(({ checkout }) => accessAt(plan, checkout.commonDir) === 'hidden')
    .map(({ checkout }) => statePath(host, repoFolderName(checkout)));
  const needed = [path.dirname(path.dirname(host.program)), path.dirname(process.execPath)];
  return [
    ...entry('hidden', "ctx's registry", host.configDir, file),
    ...entry('hidden', "ctx's state", host.stateDir, ...foreignHooks),
    ...entry('read-only', "ctx's git hooks", statePath(host, CONTEXTS_FOLDER), hooksFolder(host)),
    ...entry('read-only', "ctx's launcher", path.dirname(launcherFile(host))),
    ...entry('read-only', 'ctx and its Node', ...needed.filter((each) => accessAt(plan, realPath(each)) === 'hidden')),
  ];
}

export const hooksFolder = (host: Workspace['host']): string => statePath(host, `${INSTALL_FOLDER}/repos`);

/** Drops what changes nothing. So the session's own repo has no mount, and hard links and renames into it work. */
function ordered(entries: readonly FenceEntry[]): FenceEntry[] {
  const plan: FenceEntry[] = [];
  const distinct = new Map(entries.toReversed().map((entry) => [entry.path, entry]));
  for (const entry of [...distinct.values()].sort((a, b) => (a.path < b.path ? -1 : 1)))
    if (accessAt(plan, entry.path) !== entry.access) plan.push(entry);
  return plan;
}

/** `env` is the session's. */
export function planFence(workspace: Workspace, scope: WorkScope, env: Env): FencePlan {
  // Bubblewrap would make a missing folder on the real disk. A repo of dotfiles would take the whole home folder with it.
  const canFence = (entry: FenceEntry): boolean =>
    statOf(entry.path) !== undefined && !isInside(workspace.host.home, entry.path);
  const places = placeEntries(workspace, { ...scope, worktree: undefined }).filter(canFence);
  const memory = memoryEntries(workspace, scope);
  const others = [
    ...credentialEntries(workspace, scope.context, env),
    ...memory.slice(0, MAX_MEMORY_ENTRIES),
    ...ownEntries(workspace, places),
  ].filter(canFence);
  return { entries: ordered([...places, ...others]), leftOut: Math.max(0, memory.length - MAX_MEMORY_ENTRIES) };
}
