import type { Host } from '../support/host.ts';
import { expandHome } from '../support/paths.ts';
import { readRegistrySource } from './parse.ts';
import type { KnownNames } from './types.ts';

/** A context's `env`, from the file itself: values may be secret, so the compiled copy does not have them. */
export function contextEnvironment(
  host: Host,
  file: string,
  context: string,
  names: KnownNames,
): Record<string, string> {
  const env = readRegistrySource(file, names).contexts?.[context]?.env ?? {};
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, expandHome(value, host.home)]));
}
