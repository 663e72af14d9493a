// The profiles and agent homes that are one private context's, as its variables.

import { accountIn } from '../../../install/agent/homes.ts';
import { PLATFORMS } from '../../../platforms/index.ts';
import { type AgentHome, contextsAt, homeOfContext } from '../../../registry/homes.ts';
import { contextsOfLogin } from '../../../registry/logins.ts';
import { createOwners } from '../../../registry/owner.ts';
import { wordsOf } from '../../../registry/systems/holders.ts';
import type { Context, Registry } from '../../../registry/types.ts';
import { isFolder } from '../../../support/files.ts';
import type { Host } from '../../../support/host.ts';
import { abbreviateHome } from '../../../support/paths.ts';
import { foldName } from '../../../support/patterns.ts';
import { words } from '../../../support/text.ts';
import type { OwnedAsset } from '../../inventory/owners.ts';
import { nameFinder } from '../../registry/discovery/context-names.ts';
import type { ProposedAddition } from './addition.ts';

const DEVELOPMENT = /^(dev(elop(ment)?)?|sandbox)$/i;

const onlyOf = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/** Every program will use it unasked, so among several it is never a guess that could be production. */
const usualOf = (names: readonly string[], context: Context): string | undefined =>
  onlyOf(names) ??
  names.find((name) => foldName(name) === foldName(context.name)) ??
  onlyOf(names.filter((name) => wordsOf(name).some((word) => DEVELOPMENT.test(word))));

function profileAdditions(context: Context, assets: readonly OwnedAsset[]): ProposedAddition[] {
  return PLATFORMS.flatMap(({ name, variables = '', profileVariable: variable }): ProposedAddition | [] => {
    if (!variable || words(variables).some((each) => each in context.targetEnv)) return [];
    const own = assets.filter(
      ({ key, service, owners }) => key === 'targets' && service === name && onlyOf(owners) === context.name,
    );
    const value = usualOf([...new Set(own.flatMap(({ names }) => names.slice(0, 1)))], context);
    return value && value !== 'default' ? { context: context.name, key: 'env', variable, value } : [];
  });
}

function homeAdditions(host: Host, registry: Registry, homes: readonly AgentHome[]): ProposedAddition[] {
  const owners = createOwners(host, registry);
  const namedIn = nameFinder(registry.contexts);
  // A variable that other programs read too, such as XDG_DATA_HOME, is the user's to set.
  const claims = homes.flatMap((home) => {
    const { client, env, moved } = home;
    const { folderVariable: variable = '' } = client;
    const folder = env[variable];
    if (!folder || !moved[0] || !isFolder(folder) || contextsAt(host, registry, client, moved[0]).length > 0) return [];
    const value = abbreviateHome(folder, host.home);
    const holder = owners.placeOf(moved[0]).context;
    const account = accountIn(host, home);
    const byLogin = account ? contextsOfLogin(registry, client.name, account).filter(({ shared }) => !shared) : [];
    const context = onlyOf([...new Set([...(holder ? [holder] : namedIn(value)), ...byLogin.map(({ name }) => name)])]);
    return context ? { client, context, variable, value } : [];
  });
  return registry.contexts.flatMap((context) =>
    host.clients.flatMap((client): ProposedAddition | [] => {
      const own = claims.filter((claim) => claim.client === client && claim.context === context.name);
      const value = onlyOf([...new Set(own.map((claim) => claim.value))]);
      if (!value || !own[0] || context.shared || homeOfContext(host, client, context)) return [];
      return { context: context.name, key: 'env', variable: own[0].variable, value };
    }),
  );
}

export const variableAdditions = (
  host: Host,
  registry: Registry,
  assets: readonly OwnedAsset[],
  homes: readonly AgentHome[],
): ProposedAddition[] => [
  ...registry.contexts.flatMap((context) => (context.shared ? [] : profileAdditions(context, assets))),
  ...homeAdditions(host, registry, homes),
];
