// The faults in `hosts` and `mcpServers`: an entry that cannot match, or that two contexts claim.
import { isLoopback } from '../../support/hosts.ts';
import { matchesWildcard } from '../../support/patterns.ts';
import type { RegistrySource } from '../schema.ts';
import { looksLikeAddress, parseRange, rangeHolds } from './addresses.ts';
import { serverKey } from './holders.ts';

type Key = 'hosts' | 'mcpServers';

const MATCHES_ALL = "would match everything. Name what is this context's own";

const patternsOverlap = (a: string, b: string): boolean => matchesWildcard(a, b) || matchesWildcard(b, a);

function hostFault(entry: string): string | undefined {
  const range = parseRange(entry);
  if (range?.prefix === 0 || !/[^*?.]/.test(entry)) return MATCHES_ALL;
  if (isLoopback(range?.address ?? entry)) return 'is this machine, which every context uses';
  if (range || !looksLikeAddress(entry)) return undefined;
  return /^[^:]+:\d+$/.test(entry)
    ? 'has a port. Give the host alone'
    : 'is no address or range. Write it as in 203.0.113.7, 203.0.113.0/24 or 2001:db8::/32';
}

function hostsOverlap(a: string, b: string): boolean {
  const [first, second] = [parseRange(a), parseRange(b)];
  if (first && second) return rangeHolds(first, second) || rangeHolds(second, first);
  return patternsOverlap(first?.address ?? a, second?.address ?? b);
}

function serverFault(entry: string): string | undefined {
  if (!/[^*?]/.test(entry)) return MATCHES_ALL;
  return entry.startsWith('mcp__')
    ? "is a tool's name. Give the server's alone, as tracker for mcp__tracker__list"
    : undefined;
}

const CHECKS: Record<Key, { fault(entry: string): string | undefined; overlap(a: string, b: string): boolean }> = {
  hosts: { fault: hostFault, overlap: hostsOverlap },
  mcpServers: { fault: serverFault, overlap: (a, b) => patternsOverlap(serverKey(a), serverKey(b)) },
};

function faultsIn({ contexts = {} }: RegistrySource, key: Key): string[] {
  const { fault, overlap } = CHECKS[key];
  const sound: Array<{ context: string; entry: string }> = [];
  return Object.entries(contexts).flatMap(([context, source]) =>
    (source[key] ?? []).flatMap((written) => {
      const entry = written.toLowerCase();
      const place = `contexts.${context}.${key}: "${written}"`;
      if (fault(entry)) return `${place} ${fault(entry)}.`;
      const rival = sound.find((other) => other.context !== context && overlap(entry, other.entry));
      sound.push({ context, entry });
      return rival ? `${place} overlaps "${rival.entry}" of ${rival.context}. Narrow one, or take it out.` : [];
    }),
  );
}

export const systemFaults = (source: RegistrySource): string[] => [
  ...faultsIn(source, 'hosts'),
  ...faultsIn(source, 'mcpServers'),
];
