// The faults in what contexts claim: too much, or the same thing twice.

import path from 'node:path';
import { isFolder } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { isUnderDomain } from '../support/hosts.ts';
import { abbreviateHome, isInside, realPath } from '../support/paths.ts';
import { foldName, matchesWildcard } from '../support/patterns.ts';
import { nearest } from '../support/spelling.ts';
import type { Context, Registry } from './types.ts';

const net = () => process.getBuiltinModule('node:net');
const familyOf = (address: string) => (address.includes(':') ? 'ipv6' : 'ipv4');

function isRange(entry: string): boolean {
  const [address = '', bits] = entry.split('/');
  return net().isIP(address) > 0 && Number(bits) > 0 && Number(bits) <= (familyOf(address) === 'ipv6' ? 128 : 32);
}

/** Whether an entry of `hosts` takes in another, or its first address. */
function covers(entry: string, other: string): boolean {
  const [first = ''] = other.split('/');
  if (!isRange(entry)) return matchesWildcard(first, entry);
  const [address = '', bits] = entry.split('/');
  const range = new (net().BlockList)();
  range.addSubnet(address, Number(bits), familyOf(address));
  return net().isIP(first) > 0 && range.check(first, familyOf(first));
}

function hostFault(entry: string, earlier: readonly Context[], others: readonly Context[]): string | undefined {
  if (entry.includes('/') && !isRange(entry)) return 'is no range; write it as 203.0.113.0/24';
  if (/^[*?.]+$/.test(entry)) return 'would claim every host';
  if (/^[^:]*:\d*$/.test(entry)) return 'has a port; write the host alone';
  for (const { name, hosts } of earlier) {
    const theirs = hosts.find((each) => covers(each, entry) || covers(entry, each));
    if (theirs) return `overlaps "${theirs}" of ${name}`;
  }
  const holder = others.find(({ domains }) => domains.some((domain) => isUnderDomain(entry, domain)));
  return holder && `is under a domain of ${holder.name}`;
}

function serverFault(entry: string, earlier: readonly Context[]): string | undefined {
  if (/^[*?]+$/.test(entry)) return 'would claim every server';
  const overlaps = (each: string): boolean =>
    matchesWildcard(foldName(each), foldName(entry)) || matchesWildcard(foldName(entry), foldName(each));
  const holder = earlier.find(({ mcpServers }) => mcpServers.some(overlaps));
  return holder && `is also a server of ${holder.name}`;
}

function folderFault(host: Host, folder: string, context: Context, registry: Registry): string | undefined {
  if (isInside(host.home, folder)) return "holds your whole home folder; name the client's own folder";
  if (isInside(realPath(host.configDir), folder) || isInside(realPath(host.stateDir), folder))
    return "holds ctx's own files; name the client's own folder";
  if (/[*?]/.test(path.basename(folder)) && !isFolder(folder)) return 'is a pattern; name each folder in full';
  const holder = registry.contexts.find(({ folders }) => folders.includes(folder));
  if (holder !== context) return `is also a folder of ${holder?.name}`;
  const repo = registry.repos.find((each) => each.path === folder && each.context !== context.name);
  return repo && `is the repo ${repo.name}, of ${repo.context}`;
}

function seenFault(seen: string, context: Context, names: readonly string[]): string | undefined {
  if (context.shared) return 'cannot be seen from a shared context, which every other context reads';
  return seen === '*' || names.includes(seen) ? undefined : `is no context. The nearest is "${nearest(seen, names)}"`;
}

/** It takes the compiled registry, since two spellings may be one folder. */
export function conflictsIn(host: Host, registry: Registry): string[] {
  const { contexts } = registry;
  const names = contexts.map(({ name }) => name);
  return contexts.flatMap((context, position) => {
    const earlier = contexts.slice(0, position);
    const others = contexts.filter((each) => each !== context && !each.shared);
    const check = (key: 'folders' | 'hosts' | 'mcpServers' | 'sees', faultOf: (entry: string) => string | undefined) =>
      context[key].flatMap((entry) => {
        const fault = faultOf(entry);
        return fault ? `contexts.${context.name}.${key}: "${abbreviateHome(entry, host.home)}" ${fault}.` : [];
      });
    return [
      ...check('folders', (folder) => folderFault(host, folder, context, registry)),
      ...check('hosts', (entry) => hostFault(entry, earlier, others)),
      ...check('mcpServers', (entry) => serverFault(entry, earlier)),
      ...check('sees', (seen) => seenFault(seen, context, names)),
    ];
  });
}
