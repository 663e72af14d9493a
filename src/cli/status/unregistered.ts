// The repos that have no entry.
import { checkoutAt, isLinkedWorktree } from '../../git/checkout.ts';
import { checkoutsUnder, writtenRemoteKeys } from '../../registry/clones.ts';
import { isLeftOut } from '../../registry/left-out.ts';
import { impliedContext, unregisteredRepo } from '../../registry/lookup.ts';
import type { Repo } from '../../registry/types.ts';
import { notedFolders } from '../../state/noted-folders.ts';
import { keyBy } from '../../support/groups.ts';
import { abbreviateHome, realPath } from '../../support/paths.ts';
import type { Workspace } from '../command.ts';

/** Those in the contexts' folders, those that a search of the home folder finds, and the one that holds this folder. */
export function unregisteredRepos({ host, registry, owners }: Workspace): Repo[] {
  if (registry.contexts.length === 0) return [];
  const elsewhere = checkoutsUnder(host.home).filter((checkout) =>
    writtenRemoteKeys(checkout, host.home).some(owners.contextOfOrganisation),
  );
  const folders = [...registry.contexts, ...owners.newClients()].flatMap((context) => context.folders);
  const roots = [
    ...[...folders.flatMap((folder) => checkoutsUnder(folder)), ...elsewhere].map(({ root }) => root),
    ...notedFolders(host, 'clones').filter(checkoutAt),
    realPath(host.cwd),
  ];
  const repos = roots.map(owners.placeOf).flatMap(({ repo, scratch }) => (repo?.unregistered && !scratch ? repo : []));
  return [...keyBy(repos, ({ path }) => path).values()].sort((a, b) => a.path.localeCompare(b.path));
}

/** The repos below the home folder that are nobody's, and were not left out. Each counts as a context of its own. */
export function strayRepos({ host, owners }: Workspace): Repo[] {
  return checkoutsUnder(host.home).flatMap((checkout) => {
    const { root } = checkout;
    const place = owners.placeOf(root);
    // A repo around a context's folder would seem to hold all of that folder's files.
    const isAround = root === host.home || owners.registeredUnder(root).length > 0;
    if (place.context || isAround || isLinkedWorktree(checkout) || isLeftOut(host, place)) return [];
    return unregisteredRepo(impliedContext(abbreviateHome(root, host.home), root), root, host.home);
  });
}
