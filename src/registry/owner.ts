import path from 'node:path';
import { type Checkout, checkoutAt, isLinkedWorktree } from '../git/checkout.ts';
import { readGitConfig, remoteUrls } from '../git/config.ts';
import { remoteKey } from '../git/remote-url.ts';
import type { Host } from '../support/host.ts';
import { memoize, once } from '../support/memo.ts';
import { isInside, realPath, selfAndParents } from '../support/paths.ts';
import { createSystemOwners, type SystemOwners } from './systems/index.ts';
import type { Registry, Repo } from './types.ts';

/** Whose a path is. */
export interface Place {
  path: string;
  /** The context that owns the path: its repo's, or the one whose `folders` hold it. */
  context?: string;
  /** The registered repo that owns the path. */
  repo?: Repo;
  /** The top of the owner's working tree that holds the path: the repo's folder, a worktree, or another clone. */
  root?: string;
  /** The checkout at `root`. With no `repo`, it is an unregistered one. */
  checkout?: Checkout;
  /** The checkout that git would use here. In a submodule or a nested repository it is not `checkout`. */
  innermost?: Checkout;
  scratch: boolean;
}

export interface Owners extends SystemOwners {
  /** Takes a path whose symlinks are resolved. */
  placeOf(file: string): Place;
  /** The registered repos strictly below a folder. */
  reposUnder(folder: string): Repo[];
  /** The repo that a `remoteKey` belongs to: one of its remotes, or its own folder. */
  repoWithRemote(key: string): Repo | undefined;
}

export function createOwners(host: Host, registry: Registry): Owners {
  const registered = new Map(registry.repos.map((repo) => [repo.path, repo]));
  const folders = new Map(registry.contexts.flatMap(({ name, folders }) => folders.map((folder) => [folder, name])));
  const systems = createSystemOwners(host, registry);
  const checkoutIn = memoize(checkoutAt);
  const scratchFolders = once(() =>
    [host.env.TMPDIR, '/tmp', '/var/tmp'].flatMap((folder) => (folder?.startsWith('/') ? realPath(folder) : [])),
  );

  const repoWithRemote = (key: string): Repo | undefined =>
    registered.get(key) ??
    registry.repos.find((repo) => repo.remoteKeys[0] === key) ??
    registry.repos.find((repo) => repo.remoteKeys.includes(key));

  const ownerOfCheckout = memoize((checkout: Checkout): Repo | undefined => {
    if (registry.repos.length === 0) return undefined;
    if (isLinkedWorktree(checkout)) {
      const { commonDir } = checkout;
      const main = registered.get(commonDir) ?? registered.get(path.dirname(commonDir));
      if (main) return main;
    } else if (checkout.gitDir.includes('/modules/')) {
      // A submodule belongs to its parent, which the walk upward finds.
      return undefined;
    }
    return remoteUrls(readGitConfig(host, checkout.root))
      .map((url) => repoWithRemote(remoteKey(url, checkout.root, host.home)))
      .find(Boolean);
  });

  /** A $TMPDIR inside the home folder is scratch; a home folder inside /tmp is not. */
  const isScratch = (file: string): boolean =>
    scratchFolders().some(
      (folder) =>
        isInside(file, folder) &&
        !(isInside(host.home, folder) && (isInside(file, host.home) || isInside(host.home, file))),
    );

  const placeOf = memoize((file: string): Place => {
    let innermost: Checkout | undefined;
    let outermost: Checkout | undefined;
    for (const folder of selfAndParents(file)) {
      // An unregistered dotfiles repo at or above the home folder owns nothing.
      const checkout = registered.has(folder) || !isInside(host.home, folder) ? checkoutIn(folder) : undefined;
      innermost ??= checkout;
      const repo = registered.get(folder) ?? (checkout && ownerOfCheckout(checkout));
      if (repo) return { path: file, context: repo.context, repo, root: folder, checkout, innermost, scratch: false };
      if (checkout && !(outermost && isLinkedWorktree(outermost))) outermost = checkout;
      const context = folders.get(folder);
      if (context)
        return { path: file, context, root: outermost?.root, checkout: outermost, innermost, scratch: false };
    }
    return { path: file, root: outermost?.root, checkout: outermost, innermost, scratch: isScratch(file) };
  });

  return {
    ...systems,
    placeOf,
    repoWithRemote,
    reposUnder: (folder) => registry.repos.filter((repo) => repo.path !== folder && isInside(repo.path, folder)),
  };
}

/** The registered repos that a `remoteKey` may belong to. A repo that lists it outranks one whose git merely has it. */
export function reposAtRemote({ repos }: Registry, owners: Owners, key: string): Repo[] {
  const having = repos.filter(({ remoteKeys }) => remoteKeys.includes(key));
  const listing = having.filter(({ remotes }) => remotes.length > 0);
  if (listing.length) return listing;
  const asOrigin = having.filter(({ remoteKeys }) => remoteKeys[0] === key);
  if (asOrigin.length) return asOrigin;
  const holding = key.startsWith('/') ? owners.placeOf(key).repo : undefined;
  return holding ? [holding] : having;
}

/** A repo pushes to its registered remotes or, with none registered, anywhere but to another repo. */
export const mayPushTo = (repo: Repo, reposThere: readonly Repo[]): boolean =>
  reposThere.includes(repo) || (repo.remotes.length === 0 && reposThere.length === 0);
