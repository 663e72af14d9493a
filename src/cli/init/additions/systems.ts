// The things in the inventory that are named after a context, as additions to it.

import { contextNamed } from '../../../registry/lookup.ts';
import type { Registry } from '../../../registry/types.ts';
import { matchesWildcard } from '../../../support/patterns.ts';
import type { OwnedAsset } from '../../inventory/owners.ts';
import type { ProposedAddition } from './addition.ts';

/** A context has one login for a forge, so it must fit all of the context's repos there. */
function isOnlyLogin(asset: OwnedAsset, assets: readonly OwnedAsset[], registry: Registry): boolean {
  const { namesake, service = '', hosts } = asset;
  const logins = assets.filter((each) => each.key === 'accounts' && each.service === service);
  const otherHosts = logins.flatMap((each) => each.hosts).filter((host) => !hosts.includes(host));
  const remotes = registry.repos.flatMap(({ context, remoteKeys }) => (context === namesake ? remoteKeys : []));
  return (
    !Object(contextNamed(registry, namesake)?.accounts)[service] &&
    logins.every((each) => each === asset || each.namesake !== namesake) &&
    !remotes.some((key) => otherHosts.some((host) => key.startsWith(`${host}/`)))
  );
}

export function systemAdditions(registry: Registry, assets: readonly OwnedAsset[]): ProposedAddition[] {
  const overlapsListed = (pattern: string): boolean =>
    registry.contexts.some(({ hosts }) => hosts.some((each) => matchesWildcard(each, pattern)));
  return assets.flatMap((asset): ProposedAddition[] => {
    const { key, namesake: context, service = '', names } = asset;
    const [value = ''] = names;
    if (!context) return [];
    if (key === 'targets') return names.map((name) => ({ context, key, value: `${service}:${name}` }));
    if (key === 'accounts')
      return isOnlyLogin(asset, assets, registry) ? [{ context, key, forge: service, value }] : [];
    // The registry would refuse these.
    return (key === 'hosts' ? overlapsListed(value) : value.startsWith('mcp__')) ? [] : [{ context, key, value }];
  });
}
