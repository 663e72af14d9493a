// Which context owns a target, according to the registry.

import type { DeployEntry, Registry, RepoRules } from '../../registry/types.ts';
import { foldName, matchesWildcard, specificity } from '../../support/patterns.ts';
import { PLATFORM_TRAITS } from './traits.ts';

export type TargetEntry = Extract<DeployEntry, { platform: string }>;

/** A target that a context or a repo lists, or that a context's `env` names. */
export interface Claim {
  context: string;
  platform: string;
  target: string;
  /** The keys that lead to it in the registry. */
  source: Array<string | number>;
}

const traitsOf = (platform: string) => PLATFORM_TRAITS.find(({ name }) => name === platform);

export const nounOf = (platform: string): string => traitsOf(platform)?.noun ?? 'target';

/** The platform with its word for a target, for a message. */
export const targetNoun = (platform: string): string => `${platform} ${nounOf(platform)}`;

export const platformNamedBy = (variable: string): string | undefined =>
  PLATFORM_TRAITS.find(({ variables }) => variables.includes(variable))?.name;

const STAGE_NAME =
  /^(default|main|dev(elop(ment)?)?|test(ing)?|qa|uat|stag(e|ing)|prod(uction)?|live|preview|pr|sandbox|demo|local)[^a-z]*$/i;

/** A name that any project might give to one of its stages. */
export const isStageName = (name: string): boolean => STAGE_NAME.test(name);

/** Workspaces and stacks are named within their project, so two clients can each have a `prod`. */
export const isProjectLocal = ({ platform, target }: { platform: string; target: string }): boolean =>
  Boolean(traitsOf(platform)?.namesAreLocal) && isStageName(target);

const namespaceOf = (platform: string): string => traitsOf(platform)?.sharesTargetsWith ?? platform;

export const entriesFor = (repo: RepoRules | undefined, platform: string): TargetEntry[] =>
  repo?.deploy.filter((entry): entry is TargetEntry => 'platform' in entry && entry.platform === platform) ?? [];

/** The entries that match one of a target's names, the most specific first. */
export function matching<T extends { target: string }>(entries: readonly T[], names: readonly string[]): T[] {
  return names
    .flatMap((name) => entries.filter(({ target }) => matchesWildcard(foldName(name), foldName(target))))
    .sort((a, b) => specificity(b.target) - specificity(a.target));
}

export function claimsIn({ repos, contexts }: Registry): Claim[] {
  const claims = (context: string, entries: DeployEntry[], ...keys: string[]): Claim[] =>
    entries.flatMap((entry, index) => {
      const source = ['contexts', context, ...keys, 'deploy', index];
      return 'platform' in entry ? { context, platform: entry.platform, target: entry.target, source } : [];
    });
  const inherited = new Map(contexts.map(({ name, deploy }) => [name, deploy.length]));
  const listed = [
    ...contexts.flatMap(({ name, deploy }) => claims(name, deploy)),
    ...[...repos, ...contexts.flatMap(({ uncloned }) => uncloned)].flatMap(({ name, context, deploy }) =>
      claims(context, deploy.slice(inherited.get(context)), 'repos', name),
    ),
  ];
  const owned = contexts.flatMap(({ name: context, targets }) =>
    targets.map((entry, index) => {
      const [platform = '', ...name] = entry.split(':');
      return { context, platform, target: name.join(':'), source: ['contexts', context, 'targets', index] };
    }),
  );
  const inEnvironment = contexts.flatMap(({ name: context, targetEnv }) =>
    Object.entries(targetEnv).flatMap(([variable, target]) => {
      const platform = platformNamedBy(variable);
      return platform ? { context, platform, target, source: ['contexts', context, 'env', variable] } : [];
    }),
  );
  return [...listed, ...owned, ...inEnvironment].filter(
    (claim) => specificity(claim.target) > 0 && !isProjectLocal(claim),
  );
}

export const claimsOn = (claims: readonly Claim[], platform: string): Claim[] =>
  claims.filter((claim) => namespaceOf(claim.platform) === namespaceOf(platform));

/** Another context's claim on one of these names, unless `context` has one that is as specific. */
export function foreignClaim(
  claims: readonly Claim[],
  names: readonly string[],
  context: string | undefined,
): Claim | undefined {
  for (const name of names) {
    const matches = matching(claims, [name]);
    const best = matches.filter(({ target }) => specificity(target) === specificity(matches[0]?.target ?? ''));
    if (best.length && !best.some((claim) => claim.context === context)) return best[0];
  }
  return undefined;
}
