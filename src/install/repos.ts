// The checkouts that get hooks.

import path from 'node:path';
import { type Checkout, isLinkedWorktree } from '../git/checkout.ts';
import { checkoutsUnder } from '../registry/clones.ts';
import { createOwners } from '../registry/owner.ts';
import type { Registry, Repo } from '../registry/types.ts';
import { notedFolders } from '../state/noted-folders.ts';
import { isFolder, statOf } from '../support/files.ts';
import { groupBy } from '../support/groups.ts';
import type { Host } from '../support/host.ts';
import { enclosingRepository, submodulesOf } from './git/checkouts.ts';
import { planWireCheckout, type WiringOptions } from './git/plan.ts';
import { repoRecords, repoSettingsFile } from './records.ts';
import type { Step } from './step.ts';

export type NamedFolder = Pick<Repo, 'name' | 'path'>;

export interface NamedCheckout {
  name: string;
  checkout: Checkout;
}

/** A repo's own checkout, then its submodules. */
export function checkoutsOf(host: Host, { name, path: folder }: NamedFolder): NamedCheckout[] {
  const main = enclosingRepository(host, folder);
  if (!main) return [];
  return [main, ...submodulesOf(main)].map((checkout) => ({
    name: path.join(name, path.relative(main.root, checkout.root)),
    checkout,
  }));
}

/** The first of each repository: worktrees and the packages of a monorepo share their hooks. */
export const distinctCheckouts = (all: readonly NamedCheckout[]): NamedCheckout[] =>
  [...groupBy(all, ({ checkout }) => checkout.commonDir).values()].flatMap((same) => same.slice(0, 1));

export const whyNoRepository = ({ path: folder }: NamedFolder): string =>
  `${folder} ${isFolder(folder) ? 'is not a git repository' : 'is gone'}.`;

export function planWireRepos(host: Host, repos: readonly NamedFolder[], options: WiringOptions): Step[] {
  const checkouts = distinctCheckouts(repos.flatMap((repo) => checkoutsOf(host, repo)));
  const skipped = repos
    .filter((repo) => !enclosingRepository(host, repo.path))
    .map(
      (repo): Step => ({ kind: 'repo', name: repo.name, place: repo.path, edits: [], skipped: whyNoRepository(repo) }),
    );
  return [...checkouts.map(({ name, checkout }) => planWireCheckout(host, name, checkout, options)), ...skipped];
}

export const vanishedFolderFix = (name: string): string =>
  `If it moved, run there: ctx add --name ${name}\nIf not: ctx remove ${name}`;

/** The registered repos, then the clones that have been given hooks of their own, each under its repo's name. */
export function guardedFolders(host: Host, registry: Registry): NamedFolder[] {
  const owners = createOwners(host, registry);
  const clones = notedFolders(host, 'clones').flatMap((path) => {
    const { repo, root } = owners.placeOf(path);
    return repo && root === path && (repo.path !== path || repo.unregistered) ? { name: repo.name, path } : [];
  });
  return [...registry.repos, ...clones];
}

export const namedByFolder = (checkout: Checkout): NamedCheckout => ({ name: path.basename(checkout.root), checkout });

/** The user's repositories at or below some folders, with their submodules. */
export const checkoutsFound = (host: Host, folders: readonly string[], limit?: number): NamedCheckout[] =>
  [...new Set(folders)]
    .flatMap((top) => checkoutsUnder(top, limit))
    .filter((checkout) => !isLinkedWorktree(checkout) && statOf(checkout.commonDir)?.uid === process.getuid?.())
    .flatMap(({ root }) => checkoutsOf(host, { name: path.basename(root), path: root }));

/** Where repos with no entry are looked for. */
export const searchedFolders = (host: Host, { contexts, clientParents }: Registry): string[] => [
  host.home,
  ...clientParents,
  ...contexts.flatMap(({ folders }) => folders),
];

/** The repos that ctx has wired, and that are still there. */
export const recordedCheckouts = (host: Host): NamedCheckout[] =>
  repoRecords(host).flatMap(({ checkout }) => (statOf(`${checkout.commonDir}/HEAD`) ? namedByFolder(checkout) : []));

/** Those that have an identity or a dispatcher from ctx. */
export const withOwnSettings = (host: Host): NamedCheckout[] =>
  recordedCheckouts(host).filter(({ checkout }) => statOf(repoSettingsFile(host, checkout)));
