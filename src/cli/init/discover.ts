// The first step of `ctx init`: search, read, propose.
import type { Contexts } from '../../registry/edit/changes.ts';
import type { Registry } from '../../registry/types.ts';
import { isFolder } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { plural } from '../../support/text.ts';
import { type Inventory, takeInventory } from '../inventory/list.ts';
import type { Evidence } from '../registry/discovery/evidence.ts';
import { findRepos } from '../registry/discovery/find.ts';
import { propose, type RepoSurvey, survey } from '../registry/discovery/propose.ts';
import { type SkippedRepo, sift } from '../registry/discovery/sift.ts';
import type { ProgressListener } from '../ui/progress.ts';

export interface Discovery {
  /** How many repos the folders hold, registered or not. */
  found: number;
  /** The new ones. */
  survey: RepoSurvey;
  /** The repos that the registry has, wherever they are. */
  registered: Evidence[];
  inventory: Inventory;
  skipped: SkippedRepo[];
  plan: Contexts;
}

export async function discover(
  host: Host,
  registry: Registry,
  roots: readonly string[],
  show: ProgressListener = () => {},
): Promise<Discovery> {
  show('Looking for repos');
  const { repos, unreadable } = await findRepos(host, roots, (count) => show(`Found ${plural(count, 'repo')} so far`));
  const known = new Set(registry.repos.map(({ path }) => path).filter(isFolder));
  const folders = [...new Set([...repos, ...known])];
  const read = await survey(host, folders, (count) => show(`Reading repo ${count} of ${folders.length}`));
  const { fresh, skipped } = sift(
    host,
    registry,
    read.repos.filter(({ path }) => !known.has(path)),
  );
  show('Looking for clusters, cloud accounts, hosts and MCP servers');
  const kept = { ...read, repos: fresh };
  return {
    found: repos.length,
    survey: kept,
    registered: read.repos.filter(({ path }) => known.has(path)),
    inventory: takeInventory(host, folders),
    skipped: [...skipped, ...unreadable.map((path) => ({ path, reason: 'cannot be read' }))],
    plan: propose(host, registry, kept),
  };
}
