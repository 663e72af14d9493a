// What the machine has of a context that is not ctx's to delete.
// After the purge a transcript belongs to the folder that its session started in, since the session's pin is gone.
import path from 'node:path';
import { type Checkout, checkoutAt, isLinkedWorktree } from '../../git/checkout.ts';
import { Repository } from '../../git/repository.ts';
import { worktreesOf } from '../../install/git/checkouts.ts';
import { guardedFolders } from '../../install/repos.ts';
import { checkoutsUnder, writtenRemoteKeys } from '../../registry/clones.ts';
import { contextNamed } from '../../registry/lookup.ts';
import { isDependencyFolder } from '../../support/dependency-folders.ts';
import { listFolder, statOf } from '../../support/files.ts';
import { keyBy } from '../../support/groups.ts';
import type { Workspace } from '../command.ts';
import { takeInventory } from '../inventory/list.ts';
import { type OwnedAsset, withOwners } from '../inventory/owners.ts';

export interface RemainingCheckout {
  path: string;
  isWorktree: boolean;
  /** Null if git cannot read it. A worktree counts only what no branch has. */
  unpushedCommits: number | null;
  uncommittedFiles: number;
  stashes: number;
}

export interface Remains {
  checkouts: RemainingCheckout[];
  /** In its folders and in no repo, and bare repos on this machine that are its remotes. */
  looseFiles: string[];
  transcripts: string[];
  /** The agents' files that mix all projects. */
  histories: string[];
  systems: Array<{ kind: string; name: string }>;
}

function describe({ host }: Workspace, checkout: Checkout): RemainingCheckout {
  const git = new Repository(host, { cwd: checkout.root });
  const isWorktree = isLinkedWorktree(checkout);
  const tips = isWorktree ? ['HEAD', '--not', '--branches'] : ['HEAD', '--branches', '--tags', '--not'];
  const unpushed = git.ask('rev-list', '--count', '--ignore-missing', ...tips, '--remotes');
  return {
    path: checkout.root,
    isWorktree,
    unpushedCommits: unpushed === undefined ? null : Number(unpushed),
    uncommittedFiles: git.records('status', '--porcelain', '-z', '--no-renames', '--untracked-files=all').length,
    stashes: isWorktree ? 0 : git.lines('stash', 'list').length,
  };
}

/** The profiles, hosts, servers and accounts that are the context's alone, by the registry or by their names. */
export const systemsOf = ({ host, registry }: Workspace, context: string, roots: readonly string[]): OwnedAsset[] =>
  withOwners(host, registry, takeInventory(host, roots).assets).filter(
    ({ owners: [owner, other], namesake }) => !other && (owner ?? namesake) === context,
  );

/** `workspace` must have the context's removed repos among its entries or its folders. */
export function remainsOf(workspace: Workspace, context: string, roots: readonly string[]): Remains {
  const { host, registry, owners } = workspace;
  const isIts = (file: string): boolean => owners.placeOf(file).context === context;
  const own = contextNamed(registry, context);
  const found = checkoutsUnder(host.home).filter((checkout) =>
    writtenRemoteKeys(checkout, host.home).some(
      (key) => owners.repoWithRemote(key) ?? owners.contextOfOrganisation(key),
    ),
  );
  const tops = [
    ...roots,
    ...[...found.map(({ root }) => root), ...guardedFolders(host, registry).map((each) => each.path)].filter(isIts),
  ];

  const looseFiles: string[] = [];
  function walk(folder: string): void {
    if (checkoutAt(folder)) return void tops.push(folder);
    for (const entry of listFolder(folder)) {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory() && !isIts(file)) continue;
      if (entry.isDirectory() && !isDependencyFolder(entry.name)) walk(file);
      else looseFiles.push(file);
    }
  }
  for (const folder of own?.folders ?? []) walk(folder);
  const entries = [...registry.repos.filter((repo) => repo.context === context), ...(own?.uncloned ?? [])];
  for (const key of entries.flatMap(({ remoteKeys }) => remoteKeys).filter((each) => each.startsWith('/')))
    looseFiles.push(...[`${key}.git`, key].filter((each) => statOf(`${each}/HEAD`)));

  const checkouts = tops.flatMap((top) => checkoutAt(top) ?? []).flatMap(worktreesOf);
  return {
    checkouts: [...keyBy(checkouts, ({ root }) => root).values()].map((each) => describe(workspace, each)),
    looseFiles: [...new Set(looseFiles)].sort(),
    transcripts: owners.memory.pathsOf(context),
    histories: owners.memory.histories(),
    systems: systemsOf(workspace, context, tops).map(({ noun, names: [name = ''] }) => ({ kind: noun, name })),
  };
}
