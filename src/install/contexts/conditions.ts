// The conditions of git's `includeIf`. Their patterns are globs in which only `/**` crosses a slash.
import type { Context } from '../../registry/types.ts';
import { groupBy } from '../../support/groups.ts';
import { quote } from '../git/include.ts';

const literal = (text: string): string => text.replace(/[\\*?[\]]/g, '\\$&');
/** Forges ignore the case of a name, and git's patterns do not. */
const anyCase = (text: string): string =>
  literal(text).replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

export const includeIf = (conditions: readonly string[], file: string): string =>
  conditions
    // No section's name can hold a line feed.
    .filter((condition) => !condition.includes('\n'))
    .map((condition) => `[includeIf ${quote(condition)}]\n\tpath = ${quote(file)}\n`)
    .join('');

/** The repositories in a folder, at any depth, and their worktrees wherever those are. */
export const inFolder = (folder: string): string => `gitdir:${literal(folder)}/`;

function urlPatterns(hosts: readonly string[], owner?: string): string[] {
  const path = owner ? `${anyCase(owner)}/**` : '**';
  return hosts.flatMap((host) => [
    ...(owner ? [`${host}:${path}`] : [`${host}:*`, `${host}:*/**`]),
    `*://${host}/${path}`,
    `*://${host}:*/${path}`,
  ]);
}

/** The repositories that have a remote in one of a private context's organisations, on one of its servers, or of an uncloned repo. */
export function withRemoteOf({ shared, organisations, domains, uncloned }: Context): string[] {
  const ofOrganisations = organisations.flatMap((organisation) => {
    const [host = '', owner] = organisation.split('/');
    // People give these two forges an ssh alias for each account, such as github-work.
    const forge = /^(github|gitlab)\.com$/.exec(host)?.[1];
    return urlPatterns(forge ? [`*${forge}*`] : [literal(host), `*@${literal(host)}`], owner);
  });
  const ofServers = (shared ? [] : domains).flatMap((domain) =>
    urlPatterns([literal(domain), `*[@.]${literal(domain)}`]),
  );
  const ofUncloned = uncloned
    .flatMap(({ remoteKeys }) => remoteKeys)
    .filter((key) => !key.startsWith('/') && !organisations.some((each) => key.startsWith(`${each}/`)))
    .flatMap((key) => {
      const [host = '', slug = ''] = key.split(/\/(.*)/);
      const starts = [`*@${literal(host)}:`, `*://${literal(host)}/`, `*://*@${literal(host)}/`];
      return starts.flatMap((start) => ['', '.git'].map((end) => start + anyCase(slug) + end));
    });
  return [...ofOrganisations, ...ofServers, ...ofUncloned].map((pattern) => `hasconfig:remote.*.url:${pattern}`);
}

/** Git tries every condition of a file in turn, so the list is split where paths part. It follows ten includes at most. */
const MAX_SPLITS = 4;

/**
 * Settings that include `file` for every repository outside some folders. Git has no "unless", so this lists each way
 * in which a path can part from theirs. `store` keeps further settings, and returns their file.
 */
export function includeUnlessIn(folders: readonly string[], file: string, store: (text: string) => string): string {
  function after(prefix: string, rests: readonly string[], splits: number): string {
    if (rests.includes('')) return '';
    const branches = groupBy(rests, (rest) => rest.charAt(0));
    const start = `gitdir:${literal(prefix)}`;
    const letters = [...branches.keys()].filter((letter) => letter !== '/');
    const other = letters.length ? `[!${letters.join('').replace(/\W/g, '\\$&')}]` : '?';
    const endings = prefix.endsWith('/') ? [`${other}*`] : branches.has('/') ? [] : ['/'];
    const own = includeIf(
      [...endings, `${other}*/`].map((ending) => start + ending),
      file,
    );
    const isSplit = branches.size > 1 && splits < MAX_SPLITS;
    const below = [...branches].map(([letter, paths]) => {
      const text = after(
        prefix + letter,
        paths.map((rest) => rest.slice(1)),
        splits + Number(isSplit),
      );
      const way = start + literal(letter);
      return isSplit && text ? includeIf(letter === '/' ? [way] : [`${way}*`, `${way}*/`], store(text)) : text;
    });
    return own + below.join('');
  }
  // Git compares bytes, so a set of letters can hold ASCII only. Any other folder is left among the included.
  const plain = folders.filter((folder) => /^[ -~]+$/.test(folder));
  return after(
    '/',
    plain.map((folder) => `${folder.slice(1)}/`),
    0,
  );
}
