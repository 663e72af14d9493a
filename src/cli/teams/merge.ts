// What `ctx import` would change. It only adds: a value that the user has set stays.
import { isDeepStrictEqual } from 'node:util';
import { remoteKey } from '../../git/remote-url.ts';
import { reposIn } from '../../registry/edit/changes.ts';
import { contextNamed, repoNamed } from '../../registry/lookup.ts';
import type { ContextSource, RegistrySource } from '../../registry/schema.ts';
import type { Fields } from '../../support/fields.ts';
import { foldName } from '../../support/patterns.ts';
import type { Workspace } from '../command.ts';
import { type ExportFile, NESTED_KEYS } from './export-file.ts';
import { riskOf, type Standing } from './loosening.ts';
import type { RepoMatch } from './match.ts';
import { otherNamesMask } from './outsiders.ts';

export interface ImportedEntry {
  /** Without it, the key is the context's. */
  repo?: string;
  keys: string[];
  value: unknown;
  /** The value joins a list. */
  isItem: boolean;
  /** Why it takes effect only once accepted. */
  risk?: string;
}

export interface ImportPlan {
  context: string;
  additions: ImportedEntry[];
  /** What the export has and the registry will not, each with its reason. */
  ignored: string[];
}

/** These say how one person works on one machine. */
const PERSONAL_KEYS = ['shared', 'sees', 'folders', 'accounts', 'path'];

const valueAt = (entry: unknown, keys: readonly string[]): unknown =>
  keys.reduce((value, key) => (value && Object.hasOwn(value, key) ? (value as Fields)[key] : undefined), entry);

/** Two deploy entries for one target or command are one item, whatever their conditions. */
function subjectOf(item: unknown): string {
  const { platform, target, command } = item as Fields;
  return typeof item === 'object' ? JSON.stringify([platform, target, command]) : String(item);
}

/** The context that the export's repos are in already, or else the one of its name. */
function contextFor({ registry }: Workspace, name: string, matches: readonly RepoMatch[]): string {
  const named =
    contextNamed(registry, name) ?? registry.contexts.find((each) => foldName(each.name) === foldName(name));
  const [only, other] = new Set(matches.flatMap(({ entry }) => entry?.context ?? []));
  const holdsAll =
    only &&
    !other &&
    !contextNamed(registry, only)?.shared &&
    2 * matches.filter(({ entry }) => entry).length > matches.length;
  return named?.name ?? (holdsAll ? only : name);
}

export function planImport(
  workspace: Workspace,
  mine: RegistrySource,
  theirs: ExportFile,
  matches: readonly RepoMatch[],
  chosenName?: string,
): ImportPlan {
  const { host, registry, owners } = workspace;
  const context = chosenName ?? contextFor(workspace, theirs.name, matches);
  const plan: ImportPlan = { context, additions: [], ignored: [] };
  const ownContext: ContextSource = (valueAt(mine.contexts, [context]) as ContextSource) ?? {};
  const mask = otherNamesMask(host, workspace, context);
  const namesOthers = (text: string): boolean => mask(text) !== text;
  const ignore = (repo: string | undefined, keys: readonly string[], reason: string): void =>
    void plan.ignored.push(`${[repo ?? context, ...keys].join('.')}: ${reason}`);

  function merge(fields: Fields, repo: string | undefined, parent: string[] = []): void {
    const own = repo ? valueAt(ownContext.repos, [repo]) : ownContext;
    const rules = repo
      ? [repoNamed(registry, repo) ?? contextNamed(registry, context) ?? []].flat()
      : [
          ...registry.repos.filter((each) => each.context === context),
          ...[contextNamed(registry, context) ?? []].flat(),
        ];
    const standing: Standing = { registry, context, repo, rules, namesOthers };
    for (const [key, value] of Object.entries(fields)) {
      const keys = [...parent, key];
      // A value on the user's context also stands against one on a repo, which would outrank it.
      const before = valueAt(own, keys) ?? (Array.isArray(value) ? undefined : valueAt(ownContext, keys));
      const add = (each: unknown, isItem: boolean): void =>
        void plan.additions.push({ repo, keys, value: each, isItem, risk: riskOf(keys, each, standing) });
      if (value === undefined) continue;
      if (!parent.length && PERSONAL_KEYS.includes(key)) ignore(repo, keys, 'only you can set this');
      else if (!parent.length && NESTED_KEYS.includes(key)) merge(value as Fields, repo, keys);
      else if (Array.isArray(value) && key !== 'reportHeadings') {
        const had = [before ?? [], (repo && valueAt(ownContext, keys)) || []].flat();
        for (const item of new Set(value)) {
          const same = had.find((each) => subjectOf(each) === subjectOf(item));
          if (same === undefined) add(item, true);
          else if (!isDeepStrictEqual(same, item)) ignore(repo, keys, `yours stays: ${JSON.stringify(same)}`);
        }
      } else if (before === undefined) add(value, false);
      else if (key !== 'identity' && !isDeepStrictEqual(before, value)) ignore(repo, keys, 'yours stays');
    }
  }

  const taken = new Set(reposIn(mine.contexts).map(({ name }) => name));
  function freeName(wanted: string): string {
    let name = wanted;
    for (let number = 1; taken.has(name); number++) name = `${context}-${wanted}${number > 1 ? `-${number}` : ''}`;
    taken.add(name);
    return name;
  }

  const isForeign = (url: string): boolean =>
    (owners.contextOfOrganisation(remoteKey(url, '/', host.home))?.name ?? context) !== context;

  function obstacleTo({ entry, remotes }: RepoMatch): string | undefined {
    if (entry) return entry.context === context ? undefined : `you have it as ${entry.name}, in ${entry.context}`;
    if (remotes.length === 0) return 'it has no remote to know it by';
    return remotes.some(isForeign) ? "its remote is another context's; ctx add registers it" : undefined;
  }

  const names = new Map<string, string>();
  for (const match of matches) {
    const obstacle = obstacleTo(match);
    if (obstacle) ignore(match.name, [], obstacle);
    else names.set(match.name, match.entry?.name ?? freeName(match.name));
  }

  const withoutName = (identity: ContextSource['identity']) => identity && { email: identity.email };
  const { repos, identity, ...rest } = theirs.context;
  const { $schema, version, contexts, ...topLevel } = theirs.source;
  for (const key of Object.keys(topLevel)) plan.ignored.push(`${key}: it would hold for all of your contexts`);
  merge({ identity: withoutName(identity), ...rest }, undefined);

  for (const { name, source, remotes, entry, clone } of matches) {
    const repo = names.get(name);
    if (!repo) continue;
    const add = (key: string, value: string, risk?: string): void =>
      void plan.additions.push({ repo, keys: [key], value, isItem: key === 'remotes', risk });
    if (clone) add('path', clone.path);
    const isKnown = (url: string): boolean =>
      entry?.remoteKeys.some((key) => owners.isSameRemote(key, remoteKey(url, '/', host.home))) ?? false;
    // An entry with no remotes may push anywhere, and a first one would end that.
    for (const url of entry?.remotes.length === 0 ? [] : remotes.filter((each) => !isKnown(each)))
      add('remotes', url, entry && 'lets the repo push there');
    for (const url of clone?.remotes ?? []) if (!entry?.remotes.includes(url)) add('remotes', url);
    const links = source.links?.flatMap((link) => names.get(link) ?? []);
    merge({ ...source, remotes: undefined, identity: withoutName(source.identity), links }, repo);
  }
  return plan;
}

export function applyAdditions(draft: RegistrySource, context: string, additions: readonly ImportedEntry[]): void {
  for (const { repo, keys, value, isItem } of additions) {
    const way = ['contexts', context, ...(repo ? ['repos', repo] : []), ...keys];
    const last = way.pop() ?? '';
    let holder = draft as Fields;
    for (const key of way) {
      holder[key] ??= {};
      holder = holder[key] as Fields;
    }
    holder[last] = isItem ? [...((holder[last] as unknown[]) ?? []), value] : value;
  }
}
