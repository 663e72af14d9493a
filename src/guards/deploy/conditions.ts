// What a deploy entry can require: a person, a branch, a clean tree.

import { defineRule, type Rule } from '../../core/rule.ts';
import { isKnown } from '../../core/unknown.ts';
import type { Checkout } from '../../git/checkout.ts';
import { matchesWildcard } from '../../support/patterns.ts';
import { type Governed, governingEntry, sourceOf, subjectOf } from './entries.ts';
import type { DeployFacts } from './facts.ts';

const ON = ['deploy', 'run', 'tool'] as const;

/** The checkout that the deploy starts in or, from a folder outside the repo, the session's own. */
function checkoutOf({ repo, folder }: Governed, facts: DeployFacts): Checkout | undefined {
  const places = [folder, facts.actor.scope.worktree ?? repo.path, repo.path].map((each) => facts.placeOf(each));
  return places.find((place) => place?.repo === repo)?.checkout;
}

const humanOnly: Rule<DeployFacts> = defineRule({
  id: 'deploy.human-only',
  tier: 'human',
  title: 'a deploy that is kept for people',
  on: ON,
  check(effect, facts) {
    const governed = governingEntry(effect, facts);
    if (!governed?.entry.humanOnly) return undefined;
    return {
      why: `${subjectOf(governed)} is never for an agent.`,
      instead: 'prepare and check the change (a plan, diff or dry run passes), then hand it over.',
      source: sourceOf(governed, facts),
    };
  },
  stops: [
    'kubectl --context acme-prod rollout restart deployment/api',
    { call: ['mcp__k8s__scale_deployment', { context: 'acme-prod', name: 'api', replicas: 0 }] },
    { call: 'bash scripts/release.sh', repo: { deploy: [{ command: './scripts/release.sh', humanOnly: true }] } },
  ],
  passes: [
    'kubectl --context acme-prod logs deployment/api',
    'kubectl --context acme-prod apply -f k8s/ --dry-run=server',
  ],
});

const branch: Rule<DeployFacts> = defineRule({
  id: 'deploy.branch',
  tier: 'deny',
  title: 'a deploy from the wrong branch',
  on: ON,
  check(effect, facts) {
    const governed = governingEntry(effect, facts);
    const allowed = governed?.entry.branches;
    if (!governed || !allowed?.length) return undefined;
    const checkout = checkoutOf(governed, facts);
    const current = checkout && facts.deploy.branchBefore(effect, checkout);
    if (current && allowed.some((pattern) => matchesWildcard(current, pattern))) return undefined;
    const rule = `${subjectOf(governed)} may only come from ${allowed.join(' or ')}`;
    const source = sourceOf(governed, facts);
    if (current && !isKnown(current)) {
      const instead = 'switch branches in a command of its own, then deploy.';
      return { why: `${rule}, and the branch is only known when the line runs.`, instead, source };
    }
    return {
      why: `${rule}, and this checkout is on ${current ?? 'no branch'}.`,
      instead: 'get the work merged and deploy from there, or tell the user that it is ready.',
      source,
    };
  },
  stops: [
    'npm run deploy:prod',
    'pnpm --silent deploy:prod',
    { call: 'npm run ship', given: `echo '{"scripts":{"ship":"npm test && npm run deploy"}}' > package.json` },
  ],
  passes: [
    { call: 'npm run deploy:prod', given: 'git switch -q main' },
    'npm run build',
    'grep -n "npm run deploy" README.md',
  ],
});

const cleanOnly = { deploy: [{ platform: 'fly', target: 'acme-api', clean: true }] };

const dirtyTree: Rule<DeployFacts> = defineRule({
  id: 'deploy.dirty-tree',
  tier: 'deny',
  title: 'a deploy of uncommitted work',
  on: ON,
  check(effect, facts) {
    const governed = governingEntry(effect, facts);
    const checkout = governed?.entry.clean ? checkoutOf(governed, facts) : undefined;
    const tree = checkout && facts.deploy.treeBefore(effect, checkout);
    if (!governed || !tree || tree === 'clean') return undefined;
    return {
      why: `${subjectOf(governed)} needs a clean tree, and this one has changes that are not committed${tree === 'unknown' ? ' yet' : ''}.`,
      instead: `commit them${tree === 'unknown' ? ' in a command of its own' : ''}, until git status --short shows nothing. Then deploy.`,
      source: sourceOf(governed, facts),
    };
  },
  stops: [
    { call: 'fly deploy -a acme-api', repo: cleanOnly },
    { call: 'echo 2 > VERSION && fly deploy -a acme-api', given: 'git stash -qu', repo: cleanOnly },
  ],
  passes: [
    { call: 'rm -rf dist && npm run build && fly deploy -a acme-api', given: 'git stash -qu', repo: cleanOnly },
    { call: 'fly status -a acme-api', repo: cleanOnly },
  ],
});

export const conditionRules = [humanOnly, branch, dirtyTree];
