import { type Contexts, reposIn } from '../../registry/edit/changes.ts';
import { acceptsEmail, contextNamed, repoNamed } from '../../registry/lookup.ts';
import type { Registry } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { expandHome } from '../../support/paths.ts';
import { printable } from '../../support/text.ts';
import type { RepoSurvey } from '../registry/discovery/propose.ts';
import { formatContexts } from '../registry/entries.ts';
import { paragraph } from '../ui/layout.ts';

/** What is left of the screen beside the prompts' margin. */
export const INNER_WIDTH = 77;

/** The plan of `ctx init`, with the repos marked where the next commit would be refused. */
export function formatPlan(host: Host, plan: Contexts, registry: Registry, survey: RepoSurvey): string {
  const faults = new Map<string, string>();
  for (const { name, context, repo } of reposIn(plan)) {
    const expected =
      (repo.identity ?? plan[context]?.identity)?.email ?? contextNamed(registry, context)?.identity?.emails;
    const email = survey.repos.find(({ path }) => path === expandHome(repo.path ?? '', host.home))?.email;
    const isNew = !repoNamed(registry, name);
    if (isNew && expected && !acceptsEmail([expected].flat(), email))
      faults.set(name, `git commits here as ${email ?? 'nobody'}, which ctx will refuse`);
  }
  return formatContexts(plan, {
    width: INNER_WIDTH,
    contextNote: (name) => contextNamed(registry, name) && 'already registered; gains these',
    repoFault: (name) => faults.get(name),
  });
}

export const formatWarnings = (warnings: readonly string[]): string =>
  warnings.map((warning) => paragraph(printable(warning), INNER_WIDTH)).join('\n');
