// The keys of all registered names, cached. The names themselves are worked out only for a context whose key turns up.

import type { LoadedRegistry } from '../../registry/load.ts';
import type { Context, Registry } from '../../registry/types.ts';
import { readState, writeState } from '../../state/store.ts';
import { attempt } from '../../support/errors.ts';
import { groupBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';
import { type Name, namesOf } from './catalog.ts';
import { keyOf } from './letters.ts';
import { TrieNode } from './trie.ts';

const CACHE = 'cache/scan/names.json';

interface StoredIndex {
  stamp: string;
  /** Sorted lines, each a name's key, a space and the position of its context in the registry. */
  lines: string;
}

export interface NameIndex {
  registry: Registry;
  root: TrieNode;
  /** The contexts that have a name with the key that ends at this node. */
  contextsAt(node: TrieNode): Context[];
  namesAt(node: TrieNode): Name[];
}

export function loadNameIndex(host: Host, { registry, stamp }: LoadedRegistry): NameIndex {
  const namesByKey = memoize((position: number): Map<string, Name[]> => {
    const context = registry.contexts[position];
    const repos = registry.repos.filter((repo) => repo.context === context?.name);
    return groupBy(context ? namesOf(context, repos, host.home) : [], ({ text }) => keyOf(text));
  });

  function build(): StoredIndex {
    const lines = registry.contexts.flatMap((_, position) =>
      [...namesByKey(position).keys()].filter((key) => key.length > 1).map((key) => `${key} ${position}\n`),
    );
    const index = { stamp, lines: lines.sort().join('') };
    attempt(() => writeState(host, CACHE, index));
    return index;
  }

  const isCurrent = (stored: Partial<StoredIndex>): boolean =>
    stored.stamp === stamp && typeof stored.lines === 'string';
  const { lines } = readState<StoredIndex>(host, CACHE, isCurrent) ?? build();
  return {
    registry,
    root: new TrieNode(lines),
    contextsAt: memoize((node) => node.values().flatMap((position) => registry.contexts[position] ?? [])),
    namesAt: memoize((node) => node.values().flatMap((position) => namesByKey(position).get(node.key()) ?? [])),
  };
}
