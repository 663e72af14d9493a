// Who reads what goes to a destination.
import type { GitSite } from '../../../core/effects/git.ts';
import type { Destination } from '../../../core/effects/outgoing.ts';
import { isKnown } from '../../../core/unknown.ts';
import { readGitConfig, remoteUrls } from '../../../git/config.ts';
import { organisationOf, remoteKey, withoutAlias } from '../../../git/remote-url.ts';
import type { Place } from '../../../registry/owner.ts';
import type { Repo } from '../../../registry/types.ts';
import { readersOf } from '../../../scan/audience.ts';
import type { Audience } from '../../../scan/types.ts';
import { maySee } from '../../../session/access.ts';
import { isUndecided, type Situation } from '../../../session/situation.ts';
import { isLoopback } from '../../../support/hosts.ts';
import { memoize } from '../../../support/memo.ts';
import type { BaseFacts } from '../../base-facts.ts';

export interface Audiences {
  /** Undefined if the text stays on this machine, in no repo that matters. */
  of(destination: Destination): Audience | undefined;
  ofPlace(place: Place | undefined): Audience | undefined;
  /** The registered repo behind a `remoteKey`, also where the registry reaches it through an ssh alias. */
  repoOfRemote(key: string): Repo | undefined;
  /** The context whose repo, organisation or server a `remoteKey` names. */
  contextOfRemote(key: string): string | undefined;
  /** Loopback, or a host of the actor's context. */
  isOwnHost(host: string, alias?: string): boolean;
  /** A host that `isOwnHost` accepts, or a remote of the actor's context. */
  isOwn(destination: Destination): boolean;
}

/** A container, or a machine on the local network: no stranger reads what is posted there. */
const NEARBY_HOST = /^[^.:]+$|^(10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2,3}$|\.(local|internal)$/;

export function createAudiences({ host, owners }: Situation, { actor, registry, placeOf, cwd }: BaseFacts): Audiences {
  const home = (): Audience => {
    const repo = isUndecided(actor.scope) ? placeOf(cwd)?.repo : undefined;
    return repo ? { context: repo.context, repo: repo.name } : { context: actor.scope.context, repo: actor.scope.repo };
  };
  const stranger = (): Audience => ({ repo: home().repo });
  /** A server of a context that the actor may not see counts as a stranger's, so its name is a leak too. */
  const within = (context: string | undefined): Audience =>
    context && (isUndecided(actor.scope) || maySee(actor, registry, context)) ? { ...home(), context } : stranger();

  function contextOfHost(name: string, alias?: string): string | undefined {
    const holders = owners.holdersOfHost(name, alias);
    return (holders.find(({ context }) => context === home().context) ?? holders[0])?.context;
  }

  const repoOfRemote = (key: string): Repo | undefined =>
    owners.repoWithRemote(key) ??
    registry.repos.find(({ remoteKeys }) => remoteKeys.some((each) => withoutAlias(each) === withoutAlias(key)));

  function contextOfRemote(key: string): string | undefined {
    const neighbours = registry.repos.filter(
      ({ remoteKeys: [first] }) => first && organisationOf(first) && organisationOf(first) === organisationOf(key),
    );
    const [context, ...others] = new Set(neighbours.map((repo) => repo.context));
    return (
      repoOfRemote(key)?.context ??
      owners.contextOfOrganisation(key)?.name ??
      (others.length === 0 ? context : undefined) ??
      contextOfHost(key.split('/', 1)[0] ?? '')
    );
  }

  const ofRemote = memoize((key: string): Audience => {
    const uncloned = registry.contexts.map((context) => owners.unclonedAt(key, context)).find((each) => each?.public);
    const repo = repoOfRemote(key) ?? uncloned ?? placeOf(key)?.repo;
    if (repo) return { ...within(repo.context), repo: repo.name, isPublic: repo.public };
    return key.startsWith('/') || !isKnown(key) ? home() : within(contextOfRemote(key));
  });

  const ofUnregistered = memoize((root: string): Audience | undefined => {
    const keys = remoteUrls(readGitConfig(host, root)).map((url) => remoteKey(url, root, host.home));
    const origin = keys.find((key) => !key.startsWith('/'));
    if (origin) return ofRemote(origin);
    return placeOf(root)?.scratch ? undefined : home();
  });

  const ofPlace = (place: Place | undefined): Audience | undefined => {
    const owner = place?.repo ?? place?.folder;
    // An agent's memory of a public repo is not published with it.
    if (owner && place?.memoryOf) return { ...readersOf(owner), isPublic: false };
    return owner ? readersOf(owner) : place?.root ? ofUnregistered(place.root) : undefined;
  };

  /** A repo of dotfiles, bare or at home, owns no place. Git's hooks name its git folder. */
  const ofRepository = ({ path, globalArgs }: GitSite): Audience | undefined =>
    ofPlace(placeOf(path)) ??
    (globalArgs.some((arg) => arg.startsWith('--git-dir')) ? ofUnregistered(path) : undefined);

  function of(to: Destination): Audience | undefined {
    if (to.type === 'service' || to.type === 'program') return home();
    if (to.type === 'remote') return ofRemote(to.key);
    if (to.type === 'repository') return isKnown(to.site.path) ? ofRepository(to.site) : home();
    if (isLoopback(to.host)) return undefined;
    const context = contextOfHost(to.host, to.alias);
    if (context) return within(context);
    return to.anonymous && isKnown(to.host) && !NEARBY_HOST.test(to.host) ? stranger() : home();
  }

  const isHome = (context: string | undefined): boolean =>
    context !== undefined && context === (isUndecided(actor.scope) ? context : home().context);
  const isOwnHost = (name: string, alias?: string): boolean => isLoopback(name) || isHome(contextOfHost(name, alias));
  const isOwn = (to: Destination): boolean =>
    to.type === 'host' ? isOwnHost(to.host, to.alias) : to.type === 'remote' && isHome(contextOfRemote(to.key));

  return { of, ofPlace, repoOfRemote, contextOfRemote, isOwnHost, isOwn };
}
