// Whose a host or an MCP server is.
import type { ClientFootprint } from '../../support/host.ts';
import { isLoopback, isUnderDomain } from '../../support/hosts.ts';
import { matchesWildcard, specificity } from '../../support/patterns.ts';
import type { Context, Registry } from '../types.ts';
import { parseRange, rangeHolds } from './addresses.ts';

/** A context's claim on a system. Of several, the most specific ones hold. */
export interface Holder {
  context: string;
  /** The keys that lead to the claim in the registry. */
  source: Array<string | number>;
}

type Ranked = Holder & { rank: number };

const TRACKER = /jira|linear|atlassian|tracker|youtrack|issues|tickets/i;

/** `rank` is zero for an entry that does not match. */
function claims(context: Context, key: 'hosts' | 'domains' | 'mcpServers', rank: (entry: string) => number): Ranked[] {
  return context[key]
    .map((entry, index) => ({
      context: context.name,
      source: ['contexts', context.name, key, index],
      rank: rank(entry),
    }))
    .filter((claim) => claim.rank > 0);
}

function strongest(ranked: readonly Ranked[]): Holder[] {
  const best = Math.max(...ranked.map(({ rank }) => rank));
  return ranked.filter(({ rank }) => rank === best);
}

/** `isGuess`: the name may be no host at all, so a pattern for aliases, such as `gx-*`, does not apply. */
export function hostHolders({ contexts }: Registry, name: string, isGuess = false): Holder[] {
  if (!name || isLoopback(name)) return [];
  const address = contexts.some(({ hosts }) => hosts.length) ? parseRange(name) : undefined;
  const asHost = (entry: string): number => {
    const range = address && parseRange(entry);
    if (address && range) return rangeHolds(range, address) ? range.prefix : 0;
    return (!isGuess || entry.includes('.')) && matchesWildcard(name, entry) ? specificity(entry) : 0;
  };
  const asDomain = (domain: string): number => (isUnderDomain(name, domain) ? domain.length : 0);
  return strongest(
    contexts.flatMap((context) => [...claims(context, 'hosts', asHost), ...claims(context, 'domains', asDomain)]),
  );
}

/** Clients differ in which characters of a server's name they turn into `_`. */
export const serverKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}*?]/gu, '_');

export const wordsOf = (name: string): string[] =>
  name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\p{N}+/gu) ?? [];

/** Each run of whole words, joined: `blue-heron` and `BlueHeron` both hold `blueheron`, and `breeder` holds no `reed`. */
function phrasesOf(name: string): Set<string> {
  const words = wordsOf(name.slice(0, 256)).map((word) => word.toLowerCase());
  return new Set(words.flatMap((_, start) => words.map((_, end) => words.slice(start, end + 1).join(''))));
}

export const nameKey = (name: string): string => wordsOf(name).join('').toLowerCase();

/** The names whose `nameKey` is whole words of a text. In `acme-labs-prod`, "Acme" is only a part of "Acme Labs". */
export function namesHeld<Name extends { key: string }>(text: string, names: readonly Name[]): Name[] {
  const phrases = phrasesOf(text);
  const held = names.filter(({ key }) => key.length > 1 && phrases.has(key));
  return held.filter(({ key }) => !held.some((other) => other.key !== key && other.key.includes(key)));
}

/** Listed servers come first. */
export function serverHolders(registry: Registry, server: string, clients: readonly ClientFootprint[]): Holder[] {
  const spellings = [server, ...clients.map(({ serverPrefix = '' }) => server.replace(serverPrefix, ''))];
  const asListed = (entry: string): number =>
    spellings.some((name) => matchesWildcard(serverKey(name), serverKey(entry))) ? specificity(entry) : 0;
  const listed = registry.contexts.flatMap((context) => claims(context, 'mcpServers', asListed));
  return listed.length > 0 ? strongest(listed) : holdersByName(registry, server);
}

/** The private contexts that a thing is named after. A ticket prefix is often a plain word, so it names only a tracker. */
export function holdersByName({ contexts }: Registry, thing: string): Holder[] {
  const named = contexts.flatMap(({ name: context, shared, terms, domains, tickets }) => {
    const shortDomains = domains.filter((each) => /^[^.]+\.[^.]+$/.test(each)).map((each) => each.split('.')[0] ?? '');
    const names = shared
      ? []
      : [context, ...terms, ...domains, ...shortDomains, ...(TRACKER.test(thing) ? tickets : [])];
    return names.map((name) => ({ context, source: ['contexts', context], key: nameKey(name) }));
  });
  return namesHeld(thing, named);
}
