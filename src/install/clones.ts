import { createOwners } from '../registry/owner.ts';
import type { Registry } from '../registry/types.ts';
import { notedFolders } from '../state/noted-folders.ts';
import type { Host } from '../support/host.ts';
import type { NamedFolder } from './repos.ts';

/** The registered repos, then their second clones that `ctx init` or `ctx add` has seen, each under its repo's name. */
export function guardedFolders(host: Host, registry: Registry): NamedFolder[] {
  const owners = createOwners(host, registry);
  const clones = notedFolders(host, 'clones').flatMap((path) => {
    const { repo, root } = owners.placeOf(path);
    return repo && root === path && repo.path !== path ? { name: repo.name, path } : [];
  });
  return [...registry.repos, ...clones];
}
