// Who commits in a repository that sets no identity of its own.
import { configValue, readGitConfig } from '../../git/config.ts';
import { runGit } from '../../git/run.ts';
import { writtenRemoteKeys } from '../../registry/clones.ts';
import { acceptsEmail, contextNamed } from '../../registry/lookup.ts';
import { createOwners } from '../../registry/owner.ts';
import type { Identity, Registry } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';
import { isInside } from '../../support/paths.ts';
import { enclosingRepository } from '../git/checkouts.ts';
import { quote } from '../git/include.ts';
import { OWN_FOLDER } from '../git/layout.ts';
import { includeIf, inFolder, withRemoteOf } from './conditions.ts';

/** How many repos are asked for an address that fits a pattern. */
const MAX_ASKED = 5;

function userSection(name: string | undefined, email: string): string {
  return `[user]\n${name ? `\tname = ${quote(name)}\n` : ''}\temail = ${quote(email)}\n`;
}

/** What git would use in a folder without ctx's settings. */
function usersOwnSection(host: Host, folder: string): string {
  const [name, email] = ['user.name', 'user.email'].map((key) => {
    const fields = runGit(host, folder, ['config', '-z', '--show-origin', '--get-all', key])?.split('\0') ?? [];
    return fields.findLast((_, index) => index % 2 === 1 && !new RegExp(OWN_FOLDER).test(fields[index - 1] ?? ''));
  });
  return email ? userSection(name, email) : '';
}

/** Includes in rising order of rank: by remote, then by folder, the deepest last. `store` returns a file for a text. */
export function identityIncludes(host: Host, registry: Registry, store: (text: string) => string): string {
  const sectionFor = memoize((identity: Identity | undefined): string => {
    if (!identity) return '';
    const inUse = (): string | undefined =>
      registry.repos
        .filter((repo) => repo.identity?.emails.join() === identity.emails.join())
        .slice(0, MAX_ASKED)
        .map(({ path }) => configValue(readGitConfig(host, path), 'user.email'))
        .find((email) => acceptsEmail(identity.emails, email));
    const email = identity.emails.find((each) => !/[*?]/.test(each)) ?? inUse();
    return email ? userSection(identity.name, email) : '';
  });
  const include = (conditions: string[], text: string): string =>
    text && conditions.length ? includeIf(conditions, store(text)) : '';

  const folders = registry.contexts.flatMap(({ folders, identity }) => folders.map((path) => ({ path, identity })));
  const around = (path: string) => folders.filter((folder) => folder.path !== path && isInside(path, folder.path));
  const byFolder = folders.map(({ path, identity }) => {
    const isOutranked = around(path).some((outer) => sectionFor(outer.identity));
    return { path, text: sectionFor(identity) || (isOutranked ? usersOwnSection(host, '/') : '') };
  });

  // A registered repo must not get an identity from the folder or the remote of another context.
  const owners = createOwners(host, registry);
  const byRepo = registry.repos.flatMap(({ path, identity, context }) => {
    const checkout = enclosingRepository(host, path);
    if (checkout?.root !== path) return [];
    const ofRemotes = writtenRemoteKeys(checkout, host.home).map(owners.contextOfOrganisation);
    const own = contextNamed(registry, context)?.folders.includes(path) ? [contextNamed(registry, context)] : [];
    const offered = [...around(path), ...own, ...ofRemotes].map((holder) => sectionFor(holder?.identity));
    if (offered.every((text) => !text || text === sectionFor(identity))) return [];
    return { path, text: sectionFor(identity) || usersOwnSection(host, path) };
  });

  return [
    ...registry.contexts.map((context) => include(withRemoteOf(context), sectionFor(context.identity))),
    ...[...byFolder, ...byRepo]
      .sort((a, b) => a.path.length - b.path.length)
      .map(({ path, text }) => include([inFolder(path)], text)),
  ].join('');
}
