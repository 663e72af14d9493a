// Whose names are in a text, for what leaves the user's hands. `shared`, `sees` and `exceptions` count for nothing here.
import type { LoadedRegistry } from '../../registry/load.ts';
import type { Context, Registry } from '../../registry/types.ts';
import { createScanner } from '../../scan/scanner.ts';
import type { Scanner } from '../../scan/types.ts';
import type { Host } from '../../support/host.ts';

/** A scanner that stores nothing, for a registry that is not the one on disk. */
export const scannerFor = (host: Host, loaded: LoadedRegistry, registry: Registry): Scanner =>
  createScanner({ ...host, dryRun: true }, { ...loaded, registry, stamp: 'unstored' });

/** Hides the names of every context but one. */
export function otherNamesMask(host: Host, loaded: LoadedRegistry, context: string): (text: string) => string {
  const { registry } = loaded;
  // The context's own paths and remotes are left out, as they would excuse another's name inside them.
  const strict = (each: Context): Context => ({
    ...each,
    ...(each.name === context && { folders: [], uncloned: [] }),
    shared: false,
    sees: [],
    exceptions: [],
  });
  const scanner = scannerFor(host, loaded, {
    ...registry,
    contexts: registry.contexts.map(strict),
    repos: registry.repos.filter((repo) => repo.context !== context),
  });
  return (text) => scanner.maskNames(text, { context });
}
