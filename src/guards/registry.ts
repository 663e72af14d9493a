// Joins the registry to the rules and platforms that it may name, which lie above it.

import { CLIENTS } from '../clients/index.ts';
import { PLATFORM_NAMES, TARGET_VARIABLES } from '../platforms/derived/traits.ts';
import { homeVariables } from '../registry/homes.ts';
import { type LoadedRegistry, loadCompiled } from '../registry/load.ts';
import type { KnownNames } from '../registry/types.ts';
import type { Host } from '../support/host.ts';
import { RULES } from './index.ts';

export const KNOWN_NAMES: KnownNames = {
  ruleIds: () => RULES.map(({ id }) => id),
  platforms: () => PLATFORM_NAMES,
  agents: () => CLIENTS.map(({ name }) => name),
  targetVariables: () => [...TARGET_VARIABLES, ...CLIENTS.flatMap(homeVariables)],
};

export const loadRegistry = (host: Host): LoadedRegistry => loadCompiled(host, KNOWN_NAMES);
