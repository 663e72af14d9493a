import { PLATFORMS, type Platform } from '../../core/effects/deploy.ts';
import { isKnown } from '../../core/unknown.ts';
import { attempt } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { RESOLVERS } from '../index.ts';
import { foldersMarkedBy, topFolders } from './projects.ts';
import { lookupFor } from './resolve.ts';

/** The targets that a repo's own project files name, as registry entries. A file that cannot be read names none. */
export function proposeDeployTargets(host: Host, root: string): Array<{ platform: Platform; target: string }> {
  const folders = topFolders(root);
  // The variables of the shell at hand say nothing about this repo.
  const bare = { ...host, env: { HOME: host.home, PATH: host.env.PATH } };
  return PLATFORMS.flatMap((platform) => {
    const { markers, propose, resolve } = RESOLVERS[platform];
    const names = (markers ? foldersMarkedBy(folders, markers) : propose ? [root] : []).flatMap((path) => {
      const lookup = lookupFor(bare, platform, { command: [], path, env: {}, hints: {} }, []);
      return attempt(() => (propose ? propose(lookup) : [resolve(lookup)?.names[0]])) ?? [];
    });
    return [...new Set(names)].flatMap((target) => (target && isKnown(target) ? { platform, target } : []));
  });
}
