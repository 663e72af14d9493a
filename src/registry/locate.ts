import path from 'node:path';
import { entryOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { expandHome } from '../support/paths.ts';

/** The registry file in use, or where a new one belongs. */
export function registryFile(host: Host): string {
  if (host.env.CTX_CONFIG) return path.resolve(host.cwd, expandHome(host.env.CTX_CONFIG, host.home));
  const named = (extension: string): string => path.join(host.configDir, `workspaces.${extension}`);
  return ['json', 'yaml', 'yml'].map(named).find(entryOf) ?? named('json');
}
