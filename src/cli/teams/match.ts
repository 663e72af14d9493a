// Finds each of an export's repos on this machine, by its remotes.
import { readGitConfig, remoteUrls } from '../../git/config.ts';
import { remoteKey, withoutAlias } from '../../git/remote-url.ts';
import type { ContextSource, RepoSource } from '../../registry/schema.ts';
import type { Repo } from '../../registry/types.ts';
import { abbreviateHome } from '../../support/paths.ts';
import type { Workspace } from '../command.ts';
import type { Evidence } from '../registry/discovery/evidence.ts';
import { findRepos } from '../registry/discovery/find.ts';
import { ownRemotes, survey } from '../registry/discovery/propose.ts';
import { holdsRegistry } from '../registry/discovery/sift.ts';

export interface RepoMatch {
  /** In the export. */
  name: string;
  source: RepoSource;
  /** Its remotes, without any local one. */
  remotes: string[];
  /** The user's entry for it, cloned or not. */
  entry?: Repo;
  /** An unregistered clone: its folder as the registry spells it, and the remotes that only it has. */
  clone?: { path: string; remotes: string[] };
}

export async function matchRepos(
  { host, registry, owners }: Workspace,
  contextName: string,
  { repos = {} }: ContextSource,
  folders: readonly string[],
): Promise<RepoMatch[]> {
  const keyOf = (url: string, folder = '/'): string => remoteKey(url, folder, host.home);
  const isAmong = (key: string, urls: readonly string[]): boolean =>
    urls.some((url) => owners.isSameRemote(key, keyOf(url)) || withoutAlias(key) === keyOf(url));
  const entries = [...registry.repos, ...registry.contexts.flatMap(({ uncloned }) => uncloned)];
  const free = new Map(
    (await findRepos(host, folders)).repos
      .filter((folder) => !registry.repos.some(({ path }) => path === folder) && !holdsRegistry(host, folder))
      .map((folder) => [folder, remoteUrls(readGitConfig(host, folder)).map((url) => keyOf(url, folder))]),
  );

  const matches: RepoMatch[] = [];
  for (const [name, source] of Object.entries(repos)) {
    const remotes = (source.remotes ?? []).filter((url) => !keyOf(url).startsWith('/'));
    const isIt = (keys: readonly string[]): boolean => keys.some((key) => isAmong(key, remotes));
    // The packages of a monorepo have one remote, so there the name decides.
    const candidates = entries.filter((each) => isIt(each.remoteKeys) && !matches.some(({ entry }) => entry === each));
    const entry = candidates.find((each) => each.name === name) ?? candidates[0];
    const clones = entry?.path ? [] : [...free].filter(([, keys]) => isIt(keys));
    const [folder] = clones.find(([, keys]) => isIt(keys.slice(0, 1))) ?? clones[0] ?? [];
    const match: RepoMatch = { name, source, remotes, entry };
    matches.push(match);
    if (!folder) continue;
    free.delete(folder);
    const [evidence] = (await survey(host, [folder])).repos as [Evidence];
    const own = ownRemotes(evidence, contextName, false).filter(
      (url) => !remotes.map((each) => keyOf(each)).includes(keyOf(url, folder)),
    );
    match.clone = { path: abbreviateHome(folder, host.home), remotes: own };
  }
  return matches;
}
