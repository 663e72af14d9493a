// Joins the registry to the rules and platforms that it may name, which lie above it.
import { PLATFORMS } from '../core/effects/deploy.ts';
import { type LoadedRegistry, loadCompiled } from '../registry/load.ts';
import type { KnownNames } from '../registry/types.ts';
import type { Host } from '../support/host.ts';
import { RULES } from './index.ts';

export const KNOWN_NAMES: KnownNames = {
  ruleIds: () => RULES.map(({ id }) => id),
  platforms: () => PLATFORMS,
};

export const loadRegistry = (host: Host): LoadedRegistry => loadCompiled(host, KNOWN_NAMES);
