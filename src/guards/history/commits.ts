// What a branch may be called, and whose commits an agent may amend.

import type { EffectOf } from '../../core/effects/index.ts';
import { defineRule, type Rule } from '../../core/rule.ts';
import { isKnown } from '../../core/unknown.ts';
import { branchIn } from '../../git/refs.ts';
import { listEntry, protectsBranch } from '../../registry/lookup.ts';
import { matchesWildcard } from '../../support/patterns.ts';
import { forRepo, repoNameAt } from '../targets.ts';
import type { HistoryFacts } from './facts.ts';

const ALLOWED = { branches: { allowed: ['feat/*', 'fix/*'] } };

function wrongNames(effect: EffectOf<'branch-create' | 'commit' | 'push'>, { history }: HistoryFacts): string[] {
  const repo = history.repoAt(effect.site);
  const allowed = repo?.branches.allowed ?? [];
  if (!repo || allowed.length === 0) return [];
  const repository = history.repository(effect.site);
  const isSettled = (branch: string): boolean =>
    protectsBranch(repo, branch) || repository.isDefaultBranch(branch) || repository.remoteCopies(branch).length > 0;
  const branches =
    effect.kind === 'push'
      ? effect.updates.map(({ ref, how }) => (how === 'delete' ? undefined : branchIn(ref)))
      : [effect.branch];
  return branches.filter(
    (branch): branch is string =>
      !!branch && isKnown(branch) && !allowed.some((pattern) => matchesWildcard(branch, pattern)) && !isSettled(branch),
  );
}

const name: Rule<HistoryFacts> = defineRule({
  id: 'branch.name',
  tier: 'deny',
  title: 'a branch name that the repo does not allow',
  on: ['branch-create', 'commit', 'push'],
  people: true,
  target: (effect, facts) => ({
    kind: 'branch',
    name: wrongNames(effect, facts).join(', '),
    within: repoNameAt(effect.site.path, facts),
  }),
  remedy(effect, facts) {
    const names = wrongNames(effect, facts);
    const flags = names.flatMap((each) => ['--set', `branches.allowed=${each}`]);
    return forRepo(facts.history.repoAt(effect.site), flags, `${names.join(', ')} may always be a branch's name`);
  },
  check(effect, facts) {
    const repo = facts.history.repoAt(effect.site);
    const [wrong] = wrongNames(effect, facts);
    if (!repo || !wrong) return undefined;
    return {
      why: `${wrong} matches none of ${repo.branches.allowed.join(', ')}.`,
      instead:
        effect.kind === 'branch-create'
          ? 'choose a name that does.'
          : 'use a name that does. To rename: git branch -m <name>.',
      source: listEntry(facts.registry, repo, 'allowed'),
    };
  },
  stops: [
    { call: 'git switch -c retry', repo: ALLOWED },
    { call: 'git push origin HEAD:wip', repo: ALLOWED },
  ],
  passes: [
    { call: 'git switch -c fix/retry', repo: ALLOWED },
    { call: 'git push origin main', repo: ALLOWED },
    'git switch -c retry',
  ],
});

const amend: Rule<HistoryFacts> = defineRule({
  id: 'commit.amend',
  tier: 'deny',
  title: "an amendment of a commit that is not the session's to change",
  on: 'commit',
  check(effect, { history }) {
    const { site, amends } = effect;
    if (amends === undefined || !isKnown(amends) || history.isThrowaway(site)) return undefined;
    const instead = 'make a new commit: the same command without --amend.';
    if (!history.madeAmendedCommit(effect))
      return { why: 'this session did not make that commit. A commit that failed leaves nothing to amend.', instead };
    const repo = history.repoAt(site);
    const repository = history.repository(site);
    const branches = repo?.branches.protected.length ? repository.remoteRefsWith(amends) : [];
    const landedOn = branches
      .map((ref) => repository.remoteBranchIn(ref))
      .find((branch) => repo && branch && protectsBranch(repo, branch));
    return landedOn
      ? { why: `that commit is already on the remote's ${landedOn}, which is protected.`, instead }
      : undefined;
  },
  stops: ['git commit --amend --no-edit', 'git add src && git commit --amend -m "Set up"'],
  passes: [
    'git commit -am "Fix the retry" && git commit --amend -m "Fix the retry delay"',
    'git commit -a --fixup HEAD',
  ],
});

export const commitRules = [name, amend];
