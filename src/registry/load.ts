import path from 'node:path';
import { readState, writeState } from '../state/store.ts';
import { attempt } from '../support/errors.ts';
import { entryOf, stampOf, statOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { expandHome } from '../support/paths.ts';
import { compileFile } from './compile.ts';
import { type PackedRegistry, pack, unpack } from './packing.ts';
import type { KnownNames } from './types.ts';
import { EMPTY_REGISTRY, type Registry, type RegistryProblem } from './types.ts';

export interface LoadedRegistry {
  file: string;
  /** `stale`: the file is invalid and the last valid one is in force. `invalid`: there never was a valid one. */
  status: 'valid' | 'missing' | 'stale' | 'invalid';
  registry: Registry;
  problem?: RegistryProblem;
  /** Differs whenever `registry` may, so it can key caches of data derived from it. */
  stamp: string;
}

interface CompiledCopy {
  stamp: string;
  registry?: PackedRegistry;
  problem?: RegistryProblem;
}

const BUILD = typeof CTX_BUILD === 'string' ? CTX_BUILD : 'source';

/** Reads the compiled copy of the registry, and rebuilds it first if the file or ctx has changed. */
export function loadCompiled(host: Host, names: KnownNames): LoadedRegistry {
  const file = registryFile(host);
  const stat = statOf(file);
  if (!stat) return { file, status: 'missing', registry: EMPTY_REGISTRY, stamp: 'missing' };

  const copyName = `cache/registry/${encodeURIComponent(file).slice(-200)}.json`;
  const stamp = `${BUILD}:${stampOf(stat)}`;
  let copy = readState<CompiledCopy>(host, copyName, isCompiledCopy);
  if (copy?.stamp !== stamp) {
    const compiled = compileFile(host, file, names);
    const fresh =
      'registry' in compiled
        ? { stamp, registry: pack(compiled.registry) }
        : { stamp, registry: copy?.registry, ...compiled };
    attempt(() => writeState(host, copyName, fresh));
    copy = fresh;
  }
  const { problem } = copy;
  const registry = copy.registry && unpack(copy.registry);
  if (!problem && registry) return { file, status: 'valid', registry, stamp };
  return { file, status: registry ? 'stale' : 'invalid', registry: registry ?? EMPTY_REGISTRY, problem, stamp };
}

const isCompiledCopy = ({ registry, problem }: Partial<CompiledCopy>): boolean =>
  registry ? Array.isArray(registry.repos) && Array.isArray(registry.contexts) : Boolean(problem);

/** The registry file in use, or where a new one belongs. */
export function registryFile(host: Host): string {
  if (host.env.CTX_CONFIG) return path.resolve(host.cwd, expandHome(host.env.CTX_CONFIG, host.home));
  const named = (extension: string): string => `${host.configDir}/workspaces.${extension}`;
  return ['json', 'yaml', 'yml'].map(named).find(entryOf) ?? named('json');
}
