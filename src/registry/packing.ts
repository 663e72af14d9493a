// The compiled registry is parsed on every hook call, so its stored copy leaves out the fields that are empty or inherited.
import { contextNamed, inheritedBy } from './lookup.ts';
import { type Context, EMPTY_CONTEXT, EMPTY_REGISTRY, type Registry, type Repo } from './types.ts';

export interface PackedRegistry extends Omit<Registry, 'contexts' | 'repos'> {
  contexts: Partial<Context>[];
  repos: Partial<Repo>[];
}

const without = (empty: Record<string, unknown>, entry: object): object =>
  Object.fromEntries(
    Object.entries(entry).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(empty[key])),
  );

/** It has every key. V8 turns an object of this size into a slow dictionary when it gains one. */
const BLANK_CONTEXT: Context = { name: '', identity: undefined, ...EMPTY_CONTEXT };

const inheritance = (registry: Registry, { context }: Partial<Repo>): Partial<Repo> =>
  inheritedBy(contextNamed(registry, context) ?? BLANK_CONTEXT);

export const pack = (registry: Registry): PackedRegistry => ({
  ...registry,
  contexts: registry.contexts.map((context) => without(EMPTY_CONTEXT, context)),
  repos: registry.repos.map((repo) => without(inheritance(registry, repo), repo)),
});

export function unpack(packed: PackedRegistry): Registry {
  const contexts = packed.contexts.map((context) => ({ ...BLANK_CONTEXT, ...context }));
  const registry: Registry = { ...EMPTY_REGISTRY, ...packed, contexts, repos: [] };
  registry.repos = packed.repos.map((repo) => Object.assign(inheritance(registry, repo), repo) as Repo);
  return registry;
}
