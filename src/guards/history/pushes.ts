// Pushes that destroy what a remote has. These hold for an agent in any repository, with no configuration.

import type { PushEffect } from '../../core/effects/history.ts';
import { defineRule, type Rule } from '../../core/rule.ts';
import { showUnknown } from '../../core/unknown.ts';
import type { GrantTarget } from '../../core/ways-out.ts';
import { branchIn, shortRef } from '../../git/refs.ts';
import { withoutCredentials } from '../../git/remote-url.ts';
import { repoNameAt } from '../targets.ts';
import type { HistoryFacts } from './facts.ts';

/** Whether a throwaway repository pushes only to scratch folders, or to no known URL. Such a push harms no real remote. */
const isRehearsal = ({ site, urls }: PushEffect, { history }: HistoryFacts): boolean =>
  history.isThrowaway(site) && urls.every((url) => history.remoteEnd(url, site).scratch);

const WEB = '~/clients/acme/web';
const shown = (ref: string): string => showUnknown(shortRef(ref));

const remoteTarget = ({ remote, site }: PushEffect, facts: HistoryFacts): GrantTarget => ({
  kind: 'remote',
  name: withoutCredentials(remote),
  within: repoNameAt(site.path, facts),
});

const mirror: Rule<HistoryFacts> = defineRule({
  id: 'push.mirror',
  tier: 'human',
  title: 'a mirror push',
  on: 'push',
  target: remoteTarget,
  check(effect, facts) {
    if (!effect.mirror || isRehearsal(effect, facts)) return undefined;
    return {
      why: 'a mirror push overwrites every branch and tag on the remote, and deletes those that are not here.',
      instead: 'push the branches that you mean by name.',
    };
  },
  stops: ['git push --mirror origin', { call: 'git push local', given: 'git config remote.local.mirror true' }],
  passes: ['git push --mirror --dry-run origin', 'git push --tags origin'],
});

const defaultBranch: Rule<HistoryFacts> = defineRule({
  id: 'push.default-branch',
  tier: 'human',
  title: 'a forced push to the default branch, or its deletion',
  on: 'push',
  check(effect, facts) {
    const repository = facts.history.repository(effect.site);
    const found = effect.updates.find(
      ({ ref, how }) => how !== 'update' && repository.isDefaultBranch(branchIn(ref) ?? ''),
    );
    if (!found || effect.mirror || isRehearsal(effect, facts)) return undefined;
    return {
      why: `others build on ${shown(found.ref)}, and this would ${found.how === 'delete' ? 'delete it' : 'replace its history'}.`,
      instead: 'undo a commit with git revert, or bring in the remote with git pull --rebase, and push without force.',
    };
  },
  stops: [
    { call: 'git push --force origin main', from: WEB },
    { call: 'git push --force-with-lease', from: WEB },
    { call: 'git push origin :main', from: WEB },
  ],
  passes: [{ call: 'git push origin main', from: WEB }, 'git push --force-with-lease origin feat/retry'],
});

const deletion: Rule<HistoryFacts> = defineRule({
  id: 'push.delete',
  tier: 'human',
  title: 'a deletion on a remote',
  on: 'push',
  check(effect, facts) {
    const found = effect.updates.find((update) => update.how === 'delete' && !facts.history.isKept(effect, update));
    if (!found || isRehearsal(effect, facts)) return undefined;
    return {
      why: `this deletes ${shown(found.ref)} on the remote, which may hold the only copy of somebody's work.`,
      instead: 'leave it, and tell the user that it can go.',
    };
  },
  stops: [
    'git push origin --delete feat/cart',
    'git push origin :refs/tags/v1',
    'git push --prune origin "refs/heads/feat/*"',
  ],
  passes: [
    { call: 'git push local --delete done', given: 'git push -q local main:done' },
    'git fetch --prune origin',
    'git branch -dr local/main',
  ],
});

const force: Rule<HistoryFacts> = defineRule({
  id: 'push.force',
  tier: 'deny',
  title: 'a plain forced push',
  on: 'push',
  check(effect, facts) {
    const found = effect.updates.find(({ how }) => how === 'force');
    if (!found || effect.mirror || isRehearsal(effect, facts)) return undefined;
    if (facts.history.repository(effect.site).isDefaultBranch(branchIn(found.ref) ?? '')) return undefined;
    const name = shown(found.ref);
    const lease = branchIn(found.ref) ? '--force-with-lease' : `--force-with-lease=${name}:<its id on the remote>`;
    return {
      why: `it overwrites ${name} even if somebody else has pushed to it since the last fetch.`,
      instead: `use ${lease}, without --force, -f or a leading +.`,
    };
  },
  stops: ['git push -f', 'git push origin +feat/retry', 'git push --force --force-with-lease origin HEAD'],
  passes: ['git push --force-with-lease', 'cd "$(mktemp -d)" && git init && git push -f ../bare.git main'],
});

const any: Rule<HistoryFacts> = defineRule({
  id: 'push.any',
  tier: 'human',
  title: 'a push',
  on: 'push',
  strictOnly: true,
  check(effect, facts) {
    if (isRehearsal(effect, facts)) return undefined;
    return {
      why: `here every push is the user's, and this one goes to ${showUnknown(withoutCredentials(effect.remote))}.`,
      instead: 'commit, and say what is ready to push.',
    };
  },
  stops: ['git push -u origin HEAD'],
  passes: ['git push --dry-run origin HEAD', 'git fetch origin'],
});

export const pushRules = [mirror, defaultBranch, deletion, force, any];
