import { type CommandRule, repoEntry } from '../core/rule.ts';
import { keyBy } from '../support/groups.ts';
import { memoize } from '../support/memo.ts';
import { abbreviateHome } from '../support/paths.ts';
import { matchesWildcard } from '../support/patterns.ts';
import { type Context, EMPTY_CONTEXT, type Registry, type Repo, type RepoRules, type Settings } from './types.ts';

const reposByName = memoize((registry: Registry) => keyBy(registry.repos, ({ name }): string | undefined => name));
export const reposByPath = memoize((registry: Registry) => keyBy(registry.repos, ({ path }) => path));
const contextsByName = memoize((contexts: Context[]) => keyBy(contexts, ({ name }): string | undefined => name));

/** A registered repo, or an unregistered one that `adopt` has been given. */
export const repoNamed = (registry: Registry, name: string | undefined): Repo | undefined =>
  reposByName(registry).get(name);

/** Lets `repoNamed` find an unregistered repo, so that whatever holds for a repo holds for this one. */
export function adopt(registry: Registry, repo: Repo): Repo {
  const known = repoNamed(registry, repo.name);
  if (known?.context === repo.context && known.remoteKeys.join() === repo.remoteKeys.join()) return known;
  reposByName(registry).set(repo.name, repo);
  return repo;
}

export const contextNamed = (registry: Registry, name: string | undefined): Context | undefined =>
  contextsByName(registry.contexts).get(name);

/** The private context of a new folder. It goes by the folder's path, which no registered name can be. */
export const impliedContext = (name: string, folder: string): Context => ({
  ...EMPTY_CONTEXT,
  name,
  folders: [folder],
});

export const isImplied = (context: string | undefined): context is `${string}/${string}` =>
  context?.includes('/') ?? false;

export const isShared = (registry: Registry, context: string): boolean =>
  contextNamed(registry, context)?.shared ?? false;

/** Whether work for `reader` may read and name `owner`: it is its own, is shared, or is one that it sees. */
export function mayRead(registry: Registry, reader: string | undefined, owner: string): boolean {
  if (reader === owner || isShared(registry, owner)) return true;
  return contextNamed(registry, reader)?.sees.some((seen) => seen === '*' || seen === owner) ?? false;
}

/** A repo of a context that sets nothing of its own. */
export function inheritedBy(context: Context): Omit<Repo, 'name' | 'context' | 'path'> {
  const { identity, secretZones, protectedPaths, exceptions, branches, deploy } = context;
  return {
    remotes: [],
    remoteKeys: [],
    links: [],
    settings: {},
    identity,
    secretZones,
    protectedPaths,
    exceptions,
    branches,
    deploy,
  };
}

/** A folder with no entry of its own, as a repo with its context's rules. */
export const unregisteredRepo = (context: Context, path: string, home: string): Repo =>
  // A spread would take ten times as long, for each of the contexts' folders.
  Object.assign(inheritedBy(context), {
    name: abbreviateHome(path, home),
    context: context.name,
    path,
    unregistered: true as const,
  });

/** A context's own rules as a repo, for work that is in none of its repos. */
export const wholeContext = memoize(
  (context: Context): Repo => ({
    ...unregisteredRepo(context, context.folders[0] ?? '/', '/'),
    name: context.name,
  }),
);

type ListName = 'secretZones' | 'protectedPaths' | 'deploy' | 'protected' | 'allowed';

/** The keys that lead to a repo's list in the registry, or to one item of it. Either may be its context's. */
export function listEntry(registry: Registry, repo: Repo, list: ListName, index?: number): Array<string | number> {
  const lengthIn = (rules: RepoRules | undefined): number => (rules ? { ...rules, ...rules.branches }[list].length : 0);
  const inherited = lengthIn(contextNamed(registry, repo.context));
  const keys = list === 'protected' || list === 'allowed' ? ['branches', list] : [list];
  const isOwn = (index ?? lengthIn(repo) - 1) >= inherited;
  const item = index === undefined ? [] : [isOwn ? index - inherited : index];
  return [...(isOwn ? repoEntry(repo) : ['contexts', repo.context]), ...keys, ...item];
}

/** A tier given to one of the user's own command rules changes that rule's tier, and keeps the rest of it. */
function nearestRules(outermostFirst: Array<[id: string, setting: Settings['rules'][string]]>): Settings['rules'] {
  const defined = new Map<string, CommandRule>();
  return Object.fromEntries(
    outermostFirst.map(([id, setting]) => {
      if (typeof setting !== 'string') defined.set(id, setting);
      const rule = defined.get(id);
      return [id, rule && typeof setting === 'string' && setting !== 'off' ? { ...rule, tier: setting } : setting];
    }),
  );
}

/** The settings in force for a repo or a context: the nearest level wins, and for `rules` it does so per id. */
export function settingsFor(registry: Registry, where: { repo?: string; context?: string }): Settings {
  const repo = repoNamed(registry, where.repo);
  const context = contextNamed(registry, repo?.context ?? where.context);
  const levels = [registry.settings, context?.settings, repo?.settings];
  const chosen: Partial<Settings> = Object.assign({}, ...levels);
  const strict = chosen.preset === 'strict';
  return {
    preset: 'standard',
    onError: 'deny',
    readBeforeEdit: strict,
    verifyBeforeDone: strict,
    verifyTimeoutSeconds: 300,
    subagentReports: strict,
    reportHeadings: ['Conclusion', 'Evidence', 'Unconfirmed'],
    ...chosen,
    rules: nearestRules(levels.flatMap((level) => Object.entries(level?.rules ?? {}))),
  };
}

/** The index of the entry in `branches.protected` that covers a branch, or -1. */
export const protectingEntry = (repo: Repo, branch: string): number =>
  repo.branches.protected.findIndex((pattern) => matchesWildcard(branch, pattern.replace(/^refs\/heads\//, '')));

export const protectsBranch = (repo: Repo, branch: string): boolean => protectingEntry(repo, branch) >= 0;

/** Whether an address is one of an identity's. */
export const acceptsEmail = (patterns: readonly string[], email: string | null | undefined): boolean =>
  patterns.some((pattern) => matchesWildcard(email?.toLowerCase() ?? '', pattern.toLowerCase()));
