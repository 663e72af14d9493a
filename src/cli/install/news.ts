import { hasProblems, type Plan } from '../../install/plan.ts';
import type { Host } from '../../support/host.ts';
import { renderPlan } from './plan.ts';

/** What became of the hooks after a change to the registry. A failure there makes the command exit with 1. */
export function wiringNews(host: Host, plan: Plan): string | undefined {
  if (hasProblems(plan)) process.exitCode = 1;
  const steps = plan.steps.filter(({ edits, problem, skipped }) => edits.length > 0 || problem || skipped);
  return steps.length ? `\n${renderPlan(host, { ...plan, steps }, true)}` : undefined;
}
