// Where `git push` would land, worked out offline the way git does.
import type { Push, RefUpdate } from '../core/effects/history.ts';
import { isKnown, UNKNOWN } from '../core/unknown.ts';
import { isOn } from '../programs/git/push-options.ts';
import type { Options } from '../support/options.ts';
import { configFlag, configValue, configValues, type GitConfig, remoteNames, urlRewrites } from './config.ts';
import { branchIn, fullNames, HEADS, mapRef, parseRefspec, REMOTES, type Refspec, TAGS } from './refs.ts';
import { rewriteUrl, withoutCredentials } from './remote-url.ts';

/** The repository at the moment of the push. */
export interface PushState {
  config: GitConfig;
  /** Undefined when HEAD is detached. */
  branch: string | undefined;
  /** The full names of all local refs. */
  refs(): readonly string[];
}

type Surroundings = PushState & { remote: string };

/** The remote that a bare `git fetch` or `git pull` uses. */
export function fetchRemote({ config, branch }: Omit<PushState, 'refs'>): string {
  const [only, ...others] = remoteNames(config);
  return configValue(config, `branch.${branch}.remote`) ?? (only && others.length === 0 ? only : 'origin');
}

const defaultRemote = (state: PushState): string =>
  configValue(state.config, `branch.${state.branch}.pushremote`) ??
  configValue(state.config, 'remote.pushdefault') ??
  fetchRemote(state);

/** Every URL that a push to a remote, or to a typed URL, goes to, without credentials. A word that names nothing gives none. */
export function pushUrls(config: GitConfig, remote: string): string[] {
  const listed = (variable: string): string[] => {
    const values = configValues(config, `remote.${remote}.${variable}`);
    return values.slice(values.lastIndexOf('') + 1);
  };
  const rewritten = (url: string): string => rewriteUrl(url, urlRewrites(config));
  if (listed('pushurl').length) return listed('pushurl').map(rewritten);
  const urls = listed('url').length ? listed('url') : [remote];
  const forPush = urlRewrites(config, 'pushinsteadof');
  const redirected = urls.filter((url) => forPush.some(({ from }) => url.startsWith(from)));
  const final = redirected.length ? redirected.map((url) => rewriteUrl(url, forPush)) : urls.map(rewritten);
  return final.map(withoutCredentials).filter((url) => isKnown(url) && (url !== remote || /[/:.]/.test(url)));
}

const pushDefault = (config: GitConfig): string =>
  configValue(config, 'push.default')?.replace('tracking', 'upstream') ?? 'simple';

const configuredSpecs = ({ config, remote }: Surroundings): Refspec[] =>
  configValues(config, `remote.${remote}.push`).map(parseRefspec);

/** Where git would refuse a bare push, this gives the destination that git's own advice then offers first. */
function specsOfBarePush(around: Surroundings): Refspec[] {
  const { config, branch, remote } = around;
  const mode = pushDefault(config);
  if (configuredSpecs(around).length) return configuredSpecs(around);
  if (mode === 'matching') return [parseRefspec(':')];
  if (mode === 'nothing' || branch === undefined) return [];
  const followsUpstream = mode !== 'current' && remote === fetchRemote(around);
  const upstream = followsUpstream ? configValue(config, `branch.${branch}.merge`) : undefined;
  return [{ force: false, source: HEADS + branch, destination: upstream }];
}

const localRef = (name: string, { refs }: Surroundings): string | undefined =>
  fullNames(name).find((ref) => refs().includes(ref));

/** A typed name with no destination of its own still follows the remote's refspecs, or the upstream. */
function withConfiguredDestination(spec: Refspec, around: Surroundings): Refspec {
  const configured = configuredSpecs(around).filter(({ destination }) => destination);
  const followsUpstream = pushDefault(around.config) === 'upstream';
  const ref = spec.destination === undefined && (configured.length || followsUpstream) && localRef(spec.source, around);
  if (!ref) return spec;
  const covering = configured.find((each) => (each.source.includes('*') ? mapRef(ref, each) : each.source === ref));
  if (covering) return { source: ref, force: spec.force || covering.force, destination: mapRef(ref, covering) };
  const upstream = followsUpstream ? configValue(around.config, `branch.${branchIn(ref)}.merge`) : undefined;
  return { ...spec, destination: upstream };
}

function typedSpecs(words: readonly string[], deletes: boolean, around: Surroundings): Refspec[] {
  const specs: Refspec[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] === 'tag' && words[index + 1] ? TAGS + words[++index] : (words[index] ?? '');
    specs.push(deletes ? parseRefspec(`:${word}`) : withConfiguredDestination(parseRefspec(word), around));
  }
  return specs;
}

const isTracked = (branch: string | undefined, { refs, remote }: Surroundings): boolean =>
  refs().includes(`${REMOTES}${remote}/${branch}`);

/** The full names on the remote that one refspec writes. */
function destinationsOf({ source, destination }: Refspec, around: Surroundings): string[] {
  const { branch, refs } = around;
  if (source === '' && destination === '') return refs().filter((ref) => isTracked(branchIn(ref), around));
  if (source.includes('*')) return refs().flatMap((ref) => mapRef(ref, { source, destination }) ?? []);
  const isHead = source === 'HEAD' || source === '@';
  const name = destination ?? (isHead ? branch && HEADS + branch : source);
  if (!name) return [];
  if (name.startsWith('refs/')) return [name];
  if (/^(heads|tags)\//.test(name)) return [`refs/${name}`];
  if (destination === undefined) return [localRef(name, around) ?? HEADS + name];
  const isTag = !isHead && localRef(source || name, around)?.startsWith(TAGS) && !isTracked(name, around);
  return [(isTag ? TAGS : HEADS) + name];
}

/** With --prune, whatever a pattern covers on the remote and has no counterpart here goes. */
function pruned({ source, destination = source }: Refspec, around: Surroundings): string[] {
  if (!source.includes('*')) return [];
  const prefix = `${REMOTES}${around.remote}/`;
  const known = around.refs().flatMap((ref) => (ref.startsWith(prefix) ? HEADS + ref.slice(prefix.length) : []));
  const orphans = known.filter((ref) => {
    const counterpart = ref === `${HEADS}HEAD` ? undefined : mapRef(ref, { source: destination, destination: source });
    return counterpart !== undefined && !around.refs().includes(counterpart);
  });
  return [...orphans, destination.replace('*', UNKNOWN)];
}

function hasLease(ref: string, options: Options): boolean {
  const cancelled = options.list.findLastIndex(({ name }) => name === '--no-force-with-lease');
  return options.list
    .slice(cancelled + 1)
    .filter(({ name }) => name === '--force-with-lease')
    .some(
      ({ value }) =>
        !value || !isKnown(value.split(':')[0] ?? '') || fullNames(value.split(':')[0] ?? '').includes(ref),
    );
}

export function resolvePush(options: Options, state: PushState): Push {
  const [remote = options.value('--repo') ?? defaultRemote(state), ...words] = options.operands;
  const around = { ...state, remote };
  const mirror = options.has('--mirror') || configFlag(state.config, `remote.${remote}.mirror`);
  const asked = [
    ...typedSpecs(words, options.has('-d', '--delete'), around),
    ...(options.has('--all', '--branches') ? [parseRefspec(`${HEADS}*`)] : []),
    ...(options.has('--tags') ? [parseRefspec(`${TAGS}*`)] : []),
    ...(mirror ? [parseRefspec('+refs/*')] : []),
  ];
  const specs = asked.length ? asked : specsOfBarePush(around);
  const excluded = specs.flatMap(({ source }) => (source.startsWith('^') ? { source: source.slice(1) } : []));

  const howOf = ({ force, source, destination }: Refspec, ref: string): RefUpdate['how'] => {
    if (source === '' && destination) return 'delete';
    if (force || isOn(options, '--force', '-f')) return 'force';
    return hasLease(ref, options) ? 'lease' : 'update';
  };
  const updates = specs
    .filter(({ source }) => !source.startsWith('^'))
    .flatMap((spec) => [
      ...destinationsOf(spec, around).map((ref) => ({ ref, how: howOf(spec, ref) })),
      ...(options.has('--prune') ? pruned(spec, around) : []).map((ref): RefUpdate => ({ ref, how: 'delete' })),
    ])
    .filter(({ ref }) => !excluded.some((spec) => mapRef(ref, spec)));
  return { remote, urls: pushUrls(state.config, remote), updates, mirror };
}
