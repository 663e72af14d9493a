// A repo's commits go to its own remotes only.

import type { PushEffect } from '../../core/effects/history.ts';
import { defineRule, type Finding, type Rule, repoEntry } from '../../core/rule.ts';
import { withoutCredentials } from '../../git/remote-url.ts';
import { isShared } from '../../registry/lookup.ts';
import { mayPushTo } from '../../registry/push-targets.ts';
import type { Repo } from '../../registry/types.ts';
import { isOthersPrivate } from '../../session/access.ts';
import { isUndecided } from '../../session/situation.ts';
import { forRepo, repoNameAt } from '../targets.ts';
import type { HistoryFacts } from './facts.ts';

const isForeign = ({ context }: Repo, own: string | undefined, { registry }: HistoryFacts): boolean =>
  isOthersPrivate(registry, own, context);

const contextAt = (path: string, facts: HistoryFacts): string | undefined =>
  facts.placeOf(path)?.repo?.context ?? facts.actor.scope.context;

function wrongRemote(url: string, { site }: PushEffect, facts: HistoryFacts): Finding | undefined {
  const repo = facts.history.repoAt(site);
  const { repos, organisation } = facts.history.remoteEnd(url, site);
  const [owner] = repos;
  if (
    repo?.remotes.length === 0 &&
    !owner &&
    organisation &&
    !facts.history.isThrowaway(site) &&
    !isShared(facts.registry, repo.context) &&
    organisation !== repo.context
  ) {
    return {
      why: 'the push would go to a remote of another context.',
      instead: "name the repo's own remote. git remote -v lists them.",
      detail: `${withoutCredentials(url)} is in an organisation of the context ${organisation}.`,
    };
  }
  // An unregistered repository may push to a writable repo's remote. A built site in dist/ is published that way.
  const isWritable = (each: Repo): boolean =>
    facts.accessTo({ path: each.path, repo: each, scratch: false }) === 'write';
  const isOwnModule = (each: Repo): boolean =>
    !isForeign(each, facts.placeOf(site.path)?.repo?.context ?? each.context, facts);
  if (repo ? mayPushTo(repo, repos) : !owner || repos.some((each) => isWritable(each) && isOwnModule(each)))
    return undefined;

  const shown = withoutCredentials(url);
  const whose = owner && (isForeign(owner, contextAt(site.path, facts), facts) ? 'another context' : owner.name);
  return {
    why: whose
      ? `the push would go to a remote of ${whose}.`
      : `the push would go to ${shown}, which is not a registered remote of ${repo?.name}.`,
    instead: repo?.remotes.length
      ? `name the remote to push to. git remote -v lists them, and these are registered: ${repo.remotes.join(', ')}.`
      : "name the repo's own remote. git remote -v lists them.",
    detail: owner
      ? `${shown} belongs to ${owner.name}, of the context ${owner.context}.`
      : "If it is one, add it to the repo's remotes in the registry.",
    source: repo && repoEntry(repo, 'remotes'),
  };
}

const push: Rule<HistoryFacts> = defineRule({
  id: 'remote.push',
  tier: 'deny',
  title: "a push to a remote that is not the repo's",
  on: 'push',
  target: ({ urls, site }, facts) => ({ kind: 'remote', name: urls.join(', '), within: repoNameAt(site.path, facts) }),
  remedy(effect, facts) {
    const repo = facts.history.repoAt(effect.site);
    const [url, ...others] = effect.urls.filter((each) => wrongRemote(each, effect, facts));
    if (!url || others.length > 0 || !repo?.remotes.length || !/^[/~]|:/.test(url)) return undefined;
    const { repos, organisation = repo.context } = facts.history.remoteEnd(url, effect.site);
    if (repos.length > 0 || organisation !== repo.context) return undefined;
    return forRepo(repo, ['--set', `remotes=${url}`], `that is a remote of ${repo.name}`);
  },
  people: true,
  check: (effect, facts) => effect.urls.map((url) => wrongRemote(url, effect, facts)).find(Boolean),
  stops: [
    'git push https://github.com/globex/shop HEAD',
    'git remote add fork git@github.com:someone/api.git && git push fork HEAD',
    { call: 'git push origin HEAD', given: 'git config remote.origin.pushurl git@github.com:acme/web.git' },
    { call: 'git push git@github.com:acme/web.git HEAD', repo: { remotes: [] } },
  ],
  passes: [
    'git push https://github.com/Acme/api HEAD',
    'git push local HEAD',
    { call: 'git push git@github.com:someone/api.git HEAD', repo: { remotes: [] } },
  ],
});

const setting: Rule<HistoryFacts> = defineRule({
  id: 'remote.foreign',
  tier: 'deny',
  title: 'a remote pointed at another context',
  on: 'remote-setting',
  check({ site, url }, facts) {
    const context = contextAt(site.path, facts);
    const { repos, scratch } = facts.history.remoteEnd(url, site);
    if (scratch || (context === undefined && isUndecided(facts.actor.scope))) return undefined;
    const shown = withoutCredentials(url);
    // Another client's organisation also has repos that are not registered.
    const isTheirs = repos.length
      ? repos.every((repo) => isForeign(repo, context, facts))
      : facts.scanner().maskNames(shown, { context, repo: facts.history.repoAt(site)?.name }) !== shown;
    if (!isTheirs) return undefined;
    return {
      why: 'that URL belongs to another context, so a fetch or a push would mix the two.',
      instead: "keep the repo's own remotes. git remote -v lists them.",
      detail: `The URL is ${shown}.`,
    };
  },
  stops: [
    'git remote set-url origin git@github.com:globex/shop.git',
    'git remote add other https://github.com/globex/billing',
    'git config remote.origin.pushurl ~/remotes/globex/shop.git',
  ],
  passes: [
    'git remote set-url origin https://github.com/acme/api',
    'git remote add upstream https://github.com/vendor/api',
  ],
});

export const remoteRules = [push, setting];
