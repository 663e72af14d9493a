import type { GitSite } from '../../core/effects/git.ts';
import type { CommitEffect, PushEffect, RefUpdate } from '../../core/effects/history.ts';
import { readGitConfig, remoteNames } from '../../git/config.ts';
import { remoteKey } from '../../git/remote-url.ts';
import { Repository } from '../../git/repository.ts';
import { isLeftOut } from '../../registry/left-out.ts';
import { reposAtRemote } from '../../registry/push-targets.ts';
import type { Repo } from '../../registry/types.ts';
import { wasMadeBy } from '../../session/own-commits.ts';
import type { Situation } from '../../session/situation.ts';
import { memoize } from '../../support/memo.ts';
import type { BaseFacts } from '../base-facts.ts';
import { isKeptAfterPush } from '../kept-branches.ts';
import type { OutgoingFacts } from '../outgoing/facts/index.ts';
import { type Forks, forksOf } from './forks.ts';

/** Whose a remote's URL is. */
export interface RemoteEnd {
  repos: Repo[];
  /** The private context whose organisation it is in. */
  organisation?: string;
  /** It is a folder in scratch that belongs to no registered repo. */
  scratch: boolean;
  key: string;
}

export interface HistoryFacts extends OutgoingFacts {
  history: HistoryAnswers;
}

interface HistoryAnswers {
  repository(
    site: GitSite,
  ): Pick<
    Repository,
    'commitOf' | 'contains' | 'haveDiverged' | 'remoteCopies' | 'remoteBranchIn' | 'remoteRefsWith' | 'isDefaultBranch'
  >;
  /** The registered repo whose branches and remotes these are. A submodule or a nested repository has its own. */
  repoAt(site: GitSite): Repo | undefined;
  /** An unregistered repository in scratch, or one that lies loose inside another's working tree. */
  isThrowaway(site: GitSite): boolean;
  /** A repo of no context that has a remote, unless the user has left it out. */
  isUnfiled(site: GitSite): boolean;
  remoteEnd(url: string, site: GitSite): RemoteEnd;
  /** By the remotes that git has at a site, or else in the repo's own folder. */
  forksOf(repo: Repo, site?: GitSite): Forks;
  /** Whether the remote has a deleted branch's work in its other branches. */
  isKept(push: PushEffect, deletion: RefUpdate): boolean;
  /** Whether this session made the commit that is to be amended. */
  madeAmendedCommit(commit: CommitEffect): boolean;
}

export function createHistoryFacts({ host, actor, owners }: Situation, base: BaseFacts): HistoryAnswers {
  const { placeOf, registry } = base;
  const repository = memoize((site: GitSite) => new Repository(host, site));
  return {
    forksOf: (repo, site) =>
      forksOf(host, registry, owners, repo, site ? repository(site).config() : readGitConfig(host, repo.path)),
    isKept: (push, deletion) => isKeptAfterPush(host, push, deletion, base),
    repository,
    repoAt(site) {
      const place = placeOf(site.path);
      return !place?.checkout || place.innermost?.commonDir === place.checkout.commonDir ? place?.repo : undefined;
    },
    isThrowaway(site) {
      const { scratch = false, checkout, innermost } = placeOf(site.path) ?? {};
      const isNested = checkout && innermost && innermost.commonDir !== checkout.commonDir;
      return scratch || Boolean(isNested && !innermost.commonDir.includes('/modules/'));
    },
    isUnfiled(site) {
      const place = placeOf(site.path);
      if (!place || place.context || place.scratch || isLeftOut(host, place)) return false;
      return remoteNames(repository(site).config()).length > 0;
    },
    remoteEnd(url, site) {
      const key = remoteKey(url, site.cwd, host.home);
      const repos = reposAtRemote(registry, owners, key);
      return {
        key,
        repos,
        organisation: owners.contextOfOrganisation(key)?.name,
        scratch: repos.length === 0 && placeOf(key)?.scratch === true,
      };
    },
    madeAmendedCommit: (commit) => actor.session !== undefined && wasMadeBy(host, actor.session, commit),
  };
}
