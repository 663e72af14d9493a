// The changes that commands make to a draft of the registry.
import { remoteKey } from '../../git/remote-url.ts';
import { CtxError } from '../../support/errors.ts';
import type { ContextSource, RegistrySource, RepoSource } from '../schema.ts';

export type Contexts = Record<string, ContextSource>;

export interface RepoEntry {
  name: string;
  context: string;
  repo: RepoSource;
}

export const reposIn = (contexts: Contexts = {}): RepoEntry[] =>
  Object.entries(contexts).flatMap(([context, { repos = {} }]) =>
    Object.entries(repos).map(([name, repo]) => ({ name, context, repo })),
  );

/** A list with more items and no repeats. Undefined rather than empty, so that no key is written for it. */
export function extended<T>(list: readonly T[] | undefined, more: readonly T[] = []): T[] | undefined {
  const added = [...new Set(more)].filter((item) => !list?.includes(item));
  return list || added.length ? [...(list ?? []), ...added] : undefined;
}

export function putRepo(contexts: Contexts, { name, context, repo }: RepoEntry): void {
  contexts[context] = { ...contexts[context], repos: { ...contexts[context]?.repos, [name]: repo } };
}

const keysOf = ({ remotes = [] }: RepoSource): string[] => remotes.map((url) => remoteKey(url, '/', '/'));

const shareRemote = (one: RepoSource, other: RepoSource): boolean =>
  keysOf(one).some((key) => keysOf(other).includes(key));

/** Adds new contexts whole. A context that exists gains the repos, and keeps all else as the user has it. */
export function addContexts(draft: RegistrySource, additions: Contexts): void {
  const taken = new Set(reposIn(draft.contexts).map(({ name }) => name));
  for (const entry of reposIn(additions)) {
    const awaited = reposIn(draft.contexts).find(({ repo }) => !repo.path && shareRemote(repo, entry.repo));
    if (awaited) {
      awaited.repo.path = entry.repo.path;
      continue;
    }
    if (taken.has(entry.name)) throw new CtxError(`Another repo is named ${entry.name}, so nothing was changed.`);
    draft.contexts ??= {};
    draft.contexts[entry.context] ??= { ...additions[entry.context], repos: {} };
    putRepo(draft.contexts, entry);
  }
}

/** Gives a repo another name or context. Links to it follow. */
export function moveRepo(contexts: Contexts, from: RepoEntry, to: { name: string; context: string }): void {
  if (from.name === to.name && from.context === to.context) return;
  if (from.name !== to.name && reposIn(contexts).some(({ name }) => name === to.name))
    throw new CtxError(`Another repo is named ${to.name}, so nothing was changed.`);
  delete contexts[from.context]?.repos?.[from.name];
  putRepo(contexts, { ...to, repo: from.repo });
  for (const { repo } of reposIn(contexts))
    repo.links &&= repo.links.map((link) => (link === from.name ? to.name : link));
}

/** Returns the repos that linked to it. Its context stays: a former client's names are still confidential. */
export function removeRepo(contexts: Contexts, name: string): string[] {
  for (const { repos } of Object.values(contexts)) delete repos?.[name];
  const linking = reposIn(contexts).filter(({ repo }) => repo.links?.includes(name));
  for (const { repo } of linking) repo.links = repo.links?.filter((link) => link !== name);
  return linking.map((entry) => entry.name);
}
