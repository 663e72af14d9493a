import { accountIn } from '../../../install/agent/homes.ts';
import { type AgentHome, contextsAt } from '../../../registry/homes.ts';
import { type AgentAccount, contextsOfLogin } from '../../../registry/logins.ts';
import type { Context, Registry } from '../../../registry/types.ts';
import { groupBy } from '../../../support/groups.ts';
import type { Host } from '../../../support/host.ts';
import { nameFinder } from '../../registry/discovery/context-names.ts';
import type { ProposedAddition } from './addition.ts';

interface HeldLogin {
  home: AgentHome;
  account: AgentAccount;
}

/** A login that says nothing by itself is a context's if only that context's home has it. */
function contextsOf(host: Host, registry: Registry, [first, ...others]: readonly HeldLogin[]): Context[] {
  if (!first) return [];
  const { home, account } = first;
  const known = contextsOfLogin(registry, home.client.name, account);
  if (known.length > 0) return known;
  const named = account.forge ? nameFinder(registry.contexts)(account.name) : [];
  if (named.length > 0) return registry.contexts.filter(({ name }) => named.includes(name));
  return others.length > 0 ? [] : home.moved.flatMap((folder) => contextsAt(host, registry, home.client, folder));
}

export function loginAdditions(host: Host, registry: Registry, homes: readonly AgentHome[]): ProposedAddition[] {
  const held = homes.flatMap((home): HeldLogin | [] => {
    const account = accountIn(host, home);
    return account && !/[*?\s]/.test(account.name) ? { home, account } : [];
  });
  const distinct = groupBy(held, ({ home, account }) => `${home.client.name} ${account.name.toLowerCase()}`);
  return [...distinct.values()].flatMap((same): ProposedAddition | [] => {
    const { home, account } = same[0] as HeldLogin;
    const [only, other] = contextsOf(host, registry, same);
    // A list that the user has written says which logins are wanted.
    if (!only || other || only.shared || only.logins[home.client.name]) return [];
    return { context: only.name, key: 'logins', agent: home.client.name, value: account.name };
  });
}
