// The plan in the form that a client's own sandbox takes.
import type { Walls } from '../../clients/client.ts';
import type { FenceEntry } from '../../state/runs.ts';
import { listFolder } from '../../support/files.ts';
import { isInside } from '../../support/paths.ts';

const STRICTNESS = ['open', 'read-only', 'hidden'];

/**
 * Such a sandbox can open a path again only by making it writable, which may be more than its user allows. So a folder
 * with an exception in it is given as its other contents.
 */
export function wallsOf(plan: readonly FenceEntry[], open: string[]): Walls {
  const planned = new Set(plan.map(({ path }) => path));
  function around(folder: string, access: string): string[] {
    const isLooser = (entry: FenceEntry): boolean => STRICTNESS.indexOf(entry.access) < STRICTNESS.indexOf(access);
    if (!plan.some((entry) => isLooser(entry) && isInside(entry.path, folder))) return [folder];
    return listFolder(folder)
      .filter((entry) => !entry.isSymbolicLink() && !planned.has(`${folder}/${entry.name}`))
      .flatMap(({ name }) => around(`${folder}/${name}`, access));
  }
  const all = (access: string): string[] =>
    plan.flatMap((entry) => (entry.access === access ? around(entry.path, access) : []));
  return { hidden: all('hidden'), readOnly: all('read-only'), open };
}
