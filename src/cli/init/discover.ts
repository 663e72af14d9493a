// The first step of `ctx init`: search, read, propose.
import { spinner } from '@clack/prompts';
import type { Contexts } from '../../registry/edit/changes.ts';
import type { Registry } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { plural } from '../../support/text.ts';
import { findRepos } from '../registry/discovery/find.ts';
import { propose, type RepoSurvey, survey } from '../registry/discovery/propose.ts';
import { type SkippedRepo, sift } from '../registry/discovery/sift.ts';
import { ON_SCREEN } from '../ui/questions.ts';

export interface Discovery {
  /** How many repos the folders hold, registered or not. */
  found: number;
  /** The new ones. */
  survey: RepoSurvey;
  skipped: SkippedRepo[];
  plan: Contexts;
}

export async function discover(
  host: Host,
  registry: Registry,
  roots: readonly string[],
  animated: boolean,
): Promise<Discovery> {
  const progress = animated ? spinner(ON_SCREEN) : undefined;
  progress?.start('Looking for repos');
  try {
    const { repos, unreadable } = await findRepos(host, roots, (count) =>
      progress?.message(`Found ${plural(count, 'repo')} so far`),
    );
    const unknown = repos.filter((folder) => !registry.repos.some((repo) => repo.path === folder));
    const read = await survey(host, unknown, (count) =>
      progress?.message(`Reading repo ${count} of ${unknown.length}`),
    );
    const { fresh, skipped } = sift(host, registry, read.repos);
    const kept = { ...read, repos: fresh };
    return {
      found: repos.length,
      survey: kept,
      skipped: [...skipped, ...unreadable.map((path) => ({ path, reason: 'cannot be read' }))],
      plan: propose(host, registry, kept),
    };
  } finally {
    progress?.clear();
  }
}
