// The part of `Owners` that is about hosts, MCP servers and the servers behind git remotes.
import { withHost } from '../../git/remote-url.ts';
import { statOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { isLoopback, isPrivateAddress } from '../../support/hosts.ts';
import { memoize, once } from '../../support/memo.ts';
import { sshAliasesOf, sshHostName } from '../../support/ssh-config.ts';
import type { Registry } from '../types.ts';
import { looksLikeAddress } from './addresses.ts';
import { type Holder, hostHolders, serverHolders } from './holders.ts';

export interface SystemOwners {
  /** The contexts with the strongest claim on a host, which is in lower case. `alias` is what ssh was told for it. */
  holdersOfHost(name: string, alias?: string): Holder[];
  /** Whether a word that may be no host at all is surely one of some context's. */
  isHeldHost(word: string): boolean;
  holdersOfServer(name: string): Holder[];
  /** A `remoteKey` with an ssh alias replaced by the host that it stands for. */
  realRemote(key: string): string;
  /** Whether two `remoteKey`s name one repository, perhaps through ssh aliases. */
  isSameRemote(key: string, other: string): boolean;
}

export function createSystemOwners({ home, clients }: Host, registry: Registry): SystemOwners {
  const hasSshConfig = once(() => statOf(`${home}/.ssh/config`) !== undefined);
  const holdersOf = memoize((name: string) => hostHolders(registry, name));
  const realHost = memoize((alias: string) => (hasSshConfig() ? sshHostName(home, alias) : alias));

  const realRemote = (key: string): string => (key.startsWith('/') ? key : withHost(key, realHost));

  /** A public address is also its alias's owner's. A name is not: many clients have an alias for one forge. */
  const holdersByAlias = memoize((address: string): Holder[] =>
    looksLikeAddress(address) && !isPrivateAddress(address) && !isLoopback(address) && hasSshConfig()
      ? sshAliasesOf(home, address).flatMap(holdersOf)
      : [],
  );

  return {
    holdersOfHost(name, alias = name) {
      // Many networks have the same private address, so there the alias says more.
      const [first, second] = (isPrivateAddress(name) ? [alias, name] : [name, alias]).map(holdersOf);
      return [first, second].find((holders) => holders?.length) ?? holdersByAlias(name);
    },
    isHeldHost: (word) => hostHolders(registry, word, true).length > 0,
    holdersOfServer: (name) => serverHolders(registry, name, clients),
    realRemote,
    isSameRemote: (key, other) =>
      key === other || (other.endsWith(key.slice(key.lastIndexOf('/'))) && realRemote(key) === realRemote(other)),
  };
}
