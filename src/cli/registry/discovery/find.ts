// Finds the repositories below some folders.

import fs from 'node:fs/promises';
import path from 'node:path';
import { type Checkout, checkoutAt, isLinkedWorktree, isSubmodule } from '../../../git/checkout.ts';
import { isDependencyFolder } from '../../../support/dependency-folders.ts';
import { isFolder } from '../../../support/files.ts';
import type { Host } from '../../../support/host.ts';
import { isInside, realPath, selfAndParents } from '../../../support/paths.ts';

const MAX_DEPTH = 6;

const holdsNoWork = (name: string): boolean => name === 'Library' || isDependencyFolder(name);

/** The main checkout behind a worktree. A bare repository has none, and stands for itself. */
function mainFolder(checkout: Checkout): string {
  if (!isLinkedWorktree(checkout)) return checkout.root;
  const parent = path.dirname(checkout.commonDir);
  return checkoutAt(parent)?.commonDir === checkout.commonDir ? parent : checkout.commonDir;
}

/** A dotfiles repo at or above the home folder is nobody's project. */
function repoAt(host: Host, folder: string): string | undefined {
  const checkout = isInside(host.home, folder) ? undefined : checkoutAt(folder);
  return checkout && !isSubmodule(checkout) ? mainFolder(checkout) : undefined;
}

/** The folder to register for the repository that holds a place, be that a subfolder, worktree or submodule. */
export function repoHolding(host: Host, place: string): string | undefined {
  return [...selfAndParents(place)].map((folder) => repoAt(host, folder)).find(Boolean);
}

export interface Search {
  repos: string[];
  unreadable: string[];
}

/** Looks inside a repository only if it is one of `roots`, since the clones deeper in a project are its dependencies. */
export async function findRepos(
  host: Host,
  roots: readonly string[],
  onFound?: (count: number) => void,
): Promise<Search> {
  const repos = new Set(roots.flatMap((root) => repoHolding(host, root) ?? []));
  const unreadable: string[] = [];
  const seen = new Set(roots);

  async function subfolders(folder: string): Promise<string[]> {
    const entries = await fs.readdir(folder, { withFileTypes: true }).catch(() => void unreadable.push(folder));
    return (entries ?? []).flatMap((entry) => {
      if (entry.name.startsWith('.') || holdsNoWork(entry.name)) return [];
      const child = path.join(folder, entry.name);
      if (!entry.isSymbolicLink()) return entry.isDirectory() ? child : [];
      // A link back up would widen the search to folders that nobody named.
      return isFolder(child) && !isInside(folder, realPath(child)) ? realPath(child) : [];
    });
  }

  let level = [...roots];
  for (let depth = 0; depth < MAX_DEPTH && level.length; depth++) {
    const children = (await Promise.all(level.map(subfolders))).flat();
    level = [];
    for (const folder of children) {
      if (seen.has(folder)) continue;
      seen.add(folder);
      const repo = repoAt(host, folder);
      if (repo) repos.add(repo);
      else level.push(folder);
    }
    onFound?.(repos.size);
  }
  return { repos: [...repos].sort(), unreadable: unreadable.sort() };
}
