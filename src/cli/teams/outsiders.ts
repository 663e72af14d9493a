// Whose names are in a text, for what leaves the user's hands. `shared`, `sees` and `exceptions` count for nothing here.
import type { LoadedRegistry } from '../../registry/load.ts';
import type { Context, Registry, Repo } from '../../registry/types.ts';
import { createScanner } from '../../scan/scanner.ts';
import type { Scanner } from '../../scan/types.ts';
import type { Host } from '../../support/host.ts';

/** A scanner that stores nothing, for a registry that is not the one on disk. */
export const scannerFor = (host: Host, loaded: LoadedRegistry, registry: Registry): Scanner =>
  createScanner({ ...host, dryRun: true }, { ...loaded, registry, stamp: 'unstored' });

/** Hides the names of every context but one. */
export function otherNamesMask(host: Host, loaded: LoadedRegistry, context: string): (text: string) => string {
  const { registry } = loaded;
  const strictRepo = (repo: Repo): Repo => ({ ...repo, exceptions: [] });
  const strict = (each: Context): Context => ({ ...each, shared: false, sees: [], exceptions: [] });
  const scanner = scannerFor(host, loaded, {
    ...registry,
    contexts: registry.contexts.map(strict),
    repos: registry.repos.map(strictRepo),
  });
  return (text) => scanner.maskNames(text, { context });
}
