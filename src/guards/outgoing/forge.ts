// Where a change on GitHub or GitLab lands, and as whom.

import type { ForgeEffect } from '../../core/effects/outgoing.ts';
import { defineRule, type Finding, type Rule, repoEntry } from '../../core/rule.ts';
import { isKnown } from '../../core/unknown.ts';
import { slugOf } from '../../git/remote-url.ts';
import { contextNamed } from '../../registry/lookup.ts';
import type { Repo } from '../../registry/types.ts';
import { isOthersPrivate } from '../../session/access.ts';
import { isUndecided } from '../../session/situation.ts';
import { shellQuote } from '../../support/text.ts';
import type { OutgoingFacts } from './facts/index.ts';

function ownRepo({ cwd }: ForgeEffect, facts: OutgoingFacts): Repo | undefined {
  const place = facts.placeOf(cwd);
  if (!place || facts.accessTo(place) !== 'write') return facts.activeRepo;
  return facts.siblingAt(place) ? place.repo : (place.repo ?? facts.activeRepo);
}

function useOwn(repo: Repo | undefined): string {
  const key = repo?.remoteKeys.find((each) => !each.startsWith('/'));
  return key ? `pass --repo ${shellQuote(slugOf(key))}` : "use this repo's own remote";
}

/** The finding for a change to an unregistered repo, where the actor's own repo lists its remotes. */
function strangerFinding(change: ForgeEffect, key: string, own: Repo | undefined): Finding | undefined {
  if (!own?.remotes.length || (change.isNamed && change.isContribution)) return undefined;
  const source = repoEntry(own, 'remotes');
  if (change.isNamed) {
    const why = `${key} is not a registered remote of ${own.name}, and this is more than an issue or a pull request.`;
    return { why, instead: `${useOwn(own)}, or leave the change to the user.`, source };
  }
  return {
    why: `the command names no repo, so it would go to ${key}, which is not a registered remote of ${own.name}.`,
    instead: `${useOwn(own)}. If the user asked for that other repo, name it with --repo.`,
    source,
  };
}

const target: Rule<OutgoingFacts> = defineRule({
  id: 'forge.target',
  tier: 'deny',
  title: "a change to another repo's issues, pull requests or settings",
  on: ['forge', 'tool'],
  check(effect, facts) {
    const change = facts.outgoing.as('forge', effect);
    const key = change?.key;
    if (!change || key === undefined || !isKnown(key) || isUndecided(facts.actor.scope)) return undefined;
    const own = ownRepo(change, facts);
    const repo = facts.outgoing.audiences().repoOfRemote(key);
    const place = repo && { path: repo.path, repo, scratch: false };
    if (place && facts.accessTo(place) === 'write') return undefined;
    const context = facts.outgoing.audiences().contextOfRemote(key);
    const isForeign = context !== undefined && isOthersPrivate(facts.registry, facts.actor.scope.context, context);
    if (!repo && !isForeign) {
      const isInOwnOrganisation = change.isNamed && context !== undefined && context === own?.context;
      return isInOwnOrganisation ? undefined : strangerFinding(change, key, own);
    }
    return {
      why: `it would go to ${isForeign ? 'a repo of another context' : `${repo?.name}, which this session may only read`}.`,
      instead: `${useOwn(own)}, or tell the user what has to be done there.`,
      detail: `${key} belongs to the context ${context}.`,
      source: repo && repoEntry(repo, 'remotes'),
      sibling: place && facts.siblingAt(place),
    };
  },
  stops: [
    'gh pr create --repo globex/shop --fill',
    'gh pr merge https://github.com/acme/web/pull/7',
    {
      call: 'gh issue create --title Crash --body Details',
      given: 'git remote add upstream https://github.com/vendor/tool',
    },
    'GH_REPO=vendor/tool gh workflow run release.yml',
  ],
  passes: [
    'gh pr create --fill',
    'gh pr view 12 --repo vendor/tool',
    'gh issue create --repo vendor/tool --title Crash --body "It fails on empty input"',
  ],
});

const loggedInAs = (user: string) => ({
  context: { accounts: { github: 'dana-work' } },
  given: `mkdir ~/.config/gh; echo 'github.com: { user: ${user} }' > ~/.config/gh/hosts.yml`,
});

const account: Rule<OutgoingFacts> = defineRule({
  id: 'forge.account',
  tier: 'deny',
  title: 'a change on GitHub or GitLab under the wrong account',
  on: 'forge',
  check(change, facts) {
    const context = contextNamed(facts.registry, ownRepo(change, facts)?.context ?? facts.actor.scope.context);
    const wanted = context?.accounts[change.forge];
    const used = wanted && facts.outgoing.accountUsedBy(change);
    if (!context || !wanted || !used || used.toLowerCase() === wanted.toLowerCase()) return undefined;
    return {
      why: `${context.name} uses the account ${wanted}, and another one is logged in.`,
      instead:
        change.forge === 'github'
          ? `put GH_TOKEN="$(gh auth token --user ${shellQuote(wanted)})" before the command.`
          : `ask the user to run glab auth login as ${wanted}.`,
      detail: `The active login is ${used}.`,
      source: ['contexts', context.name, 'accounts', change.forge],
    };
  },
  stops: [{ call: 'gh pr create --fill', ...loggedInAs('dana-home') }],
  passes: [
    { call: 'gh pr create --fill', ...loggedInAs('dana-work') },
    { call: 'gh pr list', ...loggedInAs('dana-home') },
  ],
});

export const forgeRules = [target, account];
