import path from 'node:path';
import { type Checkout, checkoutAt, isLinkedWorktree, isSubmodule, mainFolderOf } from '../git/checkout.ts';
import { readGitConfig, remoteUrls } from '../git/config.ts';
import { remoteKey } from '../git/remote-url.ts';
import type { Host } from '../support/host.ts';
import { memoize, once } from '../support/memo.ts';
import { expandHome, isInside, selfAndParents } from '../support/paths.ts';
import { checkoutsUnder, writtenRemoteKeys } from './clones.ts';
import { type AgentHome, credentialsIn, knownHomes } from './homes.ts';
import { adopt, contextNamed, isImplied, isShared, repoNamed, reposByPath, unregisteredRepo } from './lookup.ts';
import { createMemory, type Memory, type ProjectOwner } from './memory/index.ts';
import { findNewFolders } from './new-folders.ts';
import { createRemoteOwners, type RemoteOwners } from './remote-owners.ts';
import { createScratchTest } from './scratch.ts';
import { createSystemOwners, type SystemOwners } from './systems/index.ts';
import type { Context, Registry, Repo } from './types.ts';

/** Whose a path is. */
export interface Place {
  path: string;
  /** The context that owns the path: its repo's, the one whose `folders` hold it, or a new folder's implied one. */
  context?: string;
  /** The repo that owns the path: a registered one, or an unregistered one that belongs to a context. */
  repo?: Repo;
  /** For a loose file: the context's folder that holds it, as a repo with the context's rules. */
  folder?: Repo;
  /** The top of the owner's working tree that holds the path: the repo's folder, a worktree, or another clone. */
  root?: string;
  /** The checkout at `root`. With no `repo`, it is nobody's. */
  checkout?: Checkout;
  /** The checkout that git would use here. In a submodule or a nested repository it is not `checkout`. */
  innermost?: Checkout;
  /** For an agent client's memory: whom it is about. `context` and `repo` are the first one's, and there is no `root`. */
  memoryOf?: ProjectOwner[];
  /** It holds a login in an agent home. */
  isAgentLogin?: boolean;
  scratch: boolean;
}

export interface Owners extends SystemOwners, RemoteOwners {
  memory: Memory;
  agentHomes(): AgentHome[];
  /** The files and folders with the logins of those homes that are not the usual ones. */
  agentLogins(): string[];
  /** Takes a path whose symlinks are resolved. */
  placeOf(file: string): Place;
  /** Also finds an unregistered repo, or the entry that it has gained since it had that name. */
  repoNamed(name: string | undefined): Repo | undefined;
  /** Also finds a new folder's implied context, or the one that the folder has gone to since. */
  contextNamed(name: string | undefined): Context | undefined;
  /** The implied contexts: one for each new folder beside the clients' folders. */
  newClients(): Context[];
  /** The registered repos strictly below a folder. */
  reposUnder(folder: string): Repo[];
  /** The registered repos and the contexts' folders strictly below a folder, new folders among them. */
  registeredUnder(folder: string): Place[];
  /** Those, and the contexts' clones that a short search of the disk finds. */
  placesUnder(folder: string): Place[];
}

const MAX_SEARCHED_FOLDERS = 400;

/** A repo's top, without a look at the disk. */
export const placeOfRepo = (repo: Repo): Place => ({ path: repo.path, context: repo.context, repo, scratch: false });

export function createOwners(host: Host, registry: Registry): Owners {
  const registered = reposByPath(registry);
  const systems = createSystemOwners(host, registry);
  const folders = new Map(
    registry.contexts.flatMap((context) => context.folders.map((folder) => [folder, context] as const)),
  );
  const newFolders = once(() => findNewFolders(host, registry));
  const newFolderHolding = (file: string): string | undefined =>
    [...newFolders().keys()].find((folder) => isInside(file, folder));
  const folderAsRepo = memoize((folder: string) => {
    const context = folders.get(folder) ?? newFolders().get(folder);
    return context && unregisteredRepo(context, folder, host.home);
  });
  const checkoutIn = memoize(checkoutAt);
  const isScratch = createScratchTest(host);
  const remotes = createRemoteOwners(registry, registered, systems);
  const { contextOfOrganisation, repoWithRemote, unclonedAt } = remotes;

  // A submodule belongs to its parent, which the walk upward finds.
  const remoteKeysOf = memoize((checkout: Checkout): string[] =>
    registry.contexts.length === 0 || isSubmodule(checkout)
      ? []
      : [
          ...new Set(
            remoteUrls(readGitConfig(host, checkout.root)).map((url) => remoteKey(url, checkout.root, host.home)),
          ),
        ],
  );

  const ownerOfCheckout = memoize((checkout: Checkout): Repo | undefined => {
    if (registry.contexts.length === 0) return undefined;
    if (isLinkedWorktree(checkout)) {
      const main = mainFolderOf(checkout);
      const owner = registered.get(checkout.commonDir) ?? registered.get(path.dirname(checkout.commonDir));
      if (owner) return owner;
      const ofMain = isInside(main, checkout.root) ? undefined : placeOf(main);
      if (ofMain?.repo && ofMain.root === main) return ofMain.repo;
    }
    const keys = remoteKeysOf(checkout);
    const awaiting = registry.contexts.find((context) => keys.some((key) => unclonedAt(key, context)));
    const twin = keys.map(repoWithRemote).find(Boolean) ?? (awaiting && adopted(awaiting, checkout));
    // A copy of a shared repo in a client's folder is the client's. Another client's code stays that client's.
    if (!twin || !isShared(registry, twin.context)) return twin;
    const holder = [...selfAndParents(checkout.root)].map((each) => folders.get(each)).find(Boolean);
    return (holder ? !holder.shared : newFolderHolding(path.dirname(checkout.root))) ? undefined : twin;
  });

  function adopted(context: Context, checkout: Checkout): Repo {
    const plain = unregisteredRepo(context, mainFolderOf(checkout), host.home);
    const remoteKeys = remoteKeysOf(checkout);
    const entry = remoteKeys.map((key) => unclonedAt(key, context)).find(Boolean);
    const { name, path } = plain;
    return adopt(registry, { ...plain, ...entry, name, path, entryName: entry?.name, remotes: [], remoteKeys });
  }

  /** `holders` has the contexts by their folders. */
  function placeAmong(holders: ReadonlyMap<string, Context>, file: string): Place {
    let innermost: Checkout | undefined;
    let outermost: Checkout | undefined;
    const inRepo = (repo: Repo, root: string, checkout: Checkout | undefined): Place => {
      // A throwaway clone does not become work by its remote.
      const scratch = repo.unregistered === true && isScratch(file) && isScratch(repo.path) && !isInFolder(file);
      return { path: file, context: repo.context, repo, root, checkout, innermost, scratch };
    };
    for (const folder of selfAndParents(file)) {
      // An unregistered dotfiles repo at or above the home folder owns nothing.
      const checkout = registered.has(folder) || !isInside(host.home, folder) ? checkoutIn(folder) : undefined;
      innermost ??= checkout;
      const repo = registered.get(folder) ?? (checkout && ownerOfCheckout(checkout));
      if (repo) return inRepo(repo, folder, checkout);
      const context = holders.get(folder);
      // A context's folder may be a repository itself. The clones in it are still repos of their own.
      if (checkout && !(outermost && (isLinkedWorktree(outermost) || (context && !isSubmodule(outermost)))))
        outermost = checkout;
      if (context && outermost) return inRepo(adopted(context, outermost), outermost.root, outermost);
      if (context)
        return {
          path: file,
          context: context.name,
          folder: folderAsRepo(folder),
          scratch: false,
          ...enclosing(folder),
        };
    }
    for (const checkout of new Set([outermost, innermost])) {
      const context = checkout && remoteKeysOf(checkout).map(contextOfOrganisation).find(Boolean);
      if (context) return inRepo(adopted(context, checkout), checkout.root, checkout);
    }
    return { path: file, root: outermost?.root, checkout: outermost, innermost, scratch: isScratch(file) };
  }

  /** An agency's account holds several clients' repos, so in a new folder only an account with a client's name decides. */
  function outranksNewFolder({ repo }: Place, folder: string): boolean {
    const context = contextNamed(registry, repo?.context);
    if (!repo?.unregistered || !context || repo.entryName || isInside(folder, repo.path)) return repo !== undefined;
    return repo.remoteKeys.some((key) => remotes.isSurelyOf(key, context.name));
  }

  const placeOnDisk = memoize((file: string): Place => {
    const place = placeAmong(folders, file);
    const isFiled = place.scratch || (place.repo && !place.repo.unregistered) || isInFolder(file);
    const folder = isFiled ? undefined : newFolderHolding(file);
    return folder && !outranksNewFolder(place, folder) ? placeAmong(newFolders(), file) : place;
  });

  const newClients = (): Context[] =>
    [...newFolders()].flatMap(([folder, context]) =>
      isImplied(context.name) && placeOnDisk(folder).context === context.name ? context : [],
    );

  const agentHomes = once(() => knownHomes(host, registry));
  const agentLogins = once(() => agentHomes().flatMap((home) => credentialsIn(host, home)));

  /** A session may also start in a folder that merely holds one context's repos. */
  const memory = createMemory(host, registry, agentHomes, (project) => {
    const { context, repo } = placeOnDisk(project);
    if (context) return { context, repo };
    const held = isInside(host.home, project)
      ? []
      : reposUnder(project).filter((each) => !isShared(registry, each.context));
    const [only, other] = new Set(held.map((each) => each.context));
    return only && !other ? { context: only } : undefined;
  });

  function placeWithMemory(file: string): Place {
    const place = placeOnDisk(file);
    const memoryOf = memory.ownersOf(file);
    const [owner] = memoryOf;
    if (!owner) return place;
    // A session's temporary folder stays scratch, and a clone in it stays its own repo's.
    if (isScratch(file)) return place.context ? place : { ...place, context: owner.context, memoryOf };
    return { path: file, ...owner, memoryOf, scratch: false };
  }

  const placeOf = memoize((file: string): Place => {
    const place = placeWithMemory(file);
    const isLogin = memory.isLogin(file) || agentLogins().some((login) => isInside(file, login));
    return isLogin ? { ...place, isAgentLogin: true } : place;
  });

  const reposUnder = (folder: string): Repo[] =>
    registry.repos.filter((repo) => repo.path !== folder && isInside(repo.path, folder));

  const isInFolder = (file: string): boolean => [...selfAndParents(file)].some((each) => folders.has(each));

  /** Git still works on a context's folder that lies inside a repository. */
  function enclosing(folder: string): Partial<Place> {
    const { root, checkout, innermost } = folder === '/' ? ({} as Place) : placeOf(path.dirname(folder));
    return { root, checkout, innermost };
  }

  function registeredUnder(top: string): Place[] {
    const isBelow = (folder: string): boolean => folder !== top && isInside(folder, top);
    return [
      ...registry.repos.filter((repo) => isBelow(repo.path)).map(placeOfRepo),
      ...[...folders.keys()].filter(isBelow).map(placeOf),
      ...(placeOnDisk(top).context ? [] : [...newFolders().keys()])
        .filter(isBelow)
        .map(placeOf)
        .filter(({ context }) => context),
    ];
  }

  const placesUnder = memoize((top: string): Place[] => {
    const { context, checkout, scratch } = placeOf(top);
    if (context || checkout || scratch || registry.contexts.length === 0) return registeredUnder(top);
    const mayHaveOwner = (each: Checkout): boolean =>
      !registered.has(each.root) &&
      writtenRemoteKeys(each, host.home).some((key) => contextOfOrganisation(key) ?? repoWithRemote(key));
    const clones = checkoutsUnder(top, MAX_SEARCHED_FOLDERS).filter(mayHaveOwner);
    return [...registeredUnder(top), ...clones.map(({ root }) => placeOf(root)).filter((place) => place.context)];
  });

  return {
    ...systems,
    ...remotes,
    placeOf,
    registeredUnder,
    placesUnder,
    repoNamed: (name) => (name?.includes('/') ? placeOf(expandHome(name, host.home)).repo : repoNamed(registry, name)),
    contextNamed(name) {
      const owner = isImplied(name) ? placeOnDisk(expandHome(name, host.home)).context : name;
      return isImplied(owner) ? newClients().find((each) => each.name === owner) : contextNamed(registry, owner);
    },
    newClients,
    reposUnder,
    memory,
    agentHomes,
    agentLogins,
  };
}
