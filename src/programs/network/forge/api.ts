// The REST APIs of GitHub and GitLab, as `gh api`, `glab api` and curl reach them.
import type { Destination, Forge } from '../../../core/effects/outgoing.ts';
import type { Call } from '../../../shell/call.ts';
import { splitUrl } from '../../../support/hosts.ts';

export interface Endpoint {
  /** `owner/name`, a GitLab project's number, or a placeholder for the current repo. */
  slug?: string;
  /** What follows the repo, or else the whole path. It has no slash at either end. */
  resource: string;
}

const REPO_PATH: Record<Forge, RegExp> = {
  github: /^repos\/([^/]+\/[^/]+)(?:\/|$)(.*)/s,
  gitlab: /^projects\/([^/]+)(?:\/|$)(.*)/s,
};
const API_HOSTS: Record<string, [Forge, string]> = {
  'api.github.com': ['github', 'github.com'],
  'uploads.github.com': ['github', 'github.com'],
  'gitlab.com': ['gitlab', 'gitlab.com'],
};

const DELETIONS: Array<[resource: RegExp, summary: string]> = [
  [/^$/, 'delete a repo'],
  [/^(git\/refs|repository\/(branches|tags|merged_branches))\b/, 'delete a remote branch or tag'],
  [/^releases\//, 'delete a release or its files'],
  [/(^|\/)(secrets|variables)\/|^environments\//, 'delete a stored secret or setting'],
  [/^branches\/.+\/protection|^(rulesets|protected_branches)\//, "remove a branch's protection"],
  [/^issues\/\d+$/, 'delete an issue'],
];
const MAKES_PUBLIC = /\bprivate"?\s*[=:]+\s*"?false|\bvisibility"?\s*[=:]\s*"?public/;
const CONTRIBUTION = /^(issues|pulls|merge_requests|discussions|forks?|star)\b(?!.*\/merge$)/;

export function parseEndpoint(forge: Forge, address: string): Endpoint {
  const route = (/^https?:/.test(address) ? splitUrl(address).rest : address)
    .replace(/[?#].*/s, '')
    .replace(/^\/*(api\/v[34]\/)?|(?<!\/)\/+$/g, '');
  const [, slug, resource = route] = REPO_PATH[forge].exec(route) ?? [];
  return { slug: slug?.replace(/%2f/gi, '/'), resource };
}

export const isContribution = ({ resource }: Endpoint): boolean => CONTRIBUTION.test(resource);

/** The branch that a request writes a file to or moves. */
export function branchChangedBy({ resource }: Endpoint, body: string): string | undefined {
  if (/^(contents\/|merges$|repository\/(files\/|commits$))/.test(resource))
    return /\b(?:branch|base)"?\s*[=:]\s*"?([^\s"&]+)/.exec(body)?.[1];
  return /^git\/refs\/heads\/(.+)/.exec(resource)?.[1];
}

/** GitHub's API lets an administrator past a branch's rules without being asked to. GitLab's has to be asked. */
export function mergeForcedBy({ resource }: Endpoint, body: string): 'possibly' | undefined {
  const isForced =
    /^pulls\/[^/]+\/merge$/.test(resource) ||
    (resource === 'graphql' && /\bmergePullRequest\s*\(/.test(body)) ||
    /\bskip_merge_train"?\s*[=:]\s*"?true/.test(body);
  return isForced ? 'possibly' : undefined;
}

/** Emits what a change cannot take back. */
export function noteIrreversible(call: Call, { slug, resource }: Endpoint, method: string, body: string): void {
  if (method === 'DELETE') {
    const ofAccount = /^(gists|snippets|orgs|groups)\/[^/]+$|(^|\/)packages\//.test(resource);
    const deletion = slug === undefined ? undefined : DELETIONS.find(([pattern]) => pattern.test(resource))?.[1];
    const summary = deletion ?? (ofAccount ? 'delete a gist, package or organisation' : undefined);
    const branch = /^(?:git\/refs\/heads|repository\/branches)\/(.+)/.exec(resource)?.[1]?.replace(/%2f/gi, '/');
    if (summary) call.emit({ kind: 'wipe', of: 'forge', summary, branch });
  } else if (/^(gists|snippets)(\/[^/]+)?$/.test(resource)) {
    call.emit({ kind: 'publish', of: 'content', summary: 'publish a gist' });
  } else if (/^(|user\/repos|orgs\/[^/]+\/repos|projects)$/.test(resource) && MAKES_PUBLIC.test(body)) {
    const isEmpty = resource !== '' && !/\b(import_url|template_(name|project_id))\b/.test(body);
    call.emit({ kind: 'publish', of: 'content', summary: 'make a repo public', isEmpty });
  }
}

/** For a plain HTTP request that changes something on a forge: emits its effects, and returns the repo that it is for. */
export function readApiUrl(call: Call, url: string, method: string, texts: string[]): Destination | undefined {
  const { host, rest } = splitUrl(url);
  if (!Object.hasOwn(API_HOSTS, host) || method === 'GET' || method === 'HEAD') return undefined;
  const [forge, site] = API_HOSTS[host] ?? ['github', host];
  const endpoint = parseEndpoint(forge, rest);
  noteIrreversible(call, endpoint, method, texts.join('\n'));
  if (!endpoint.slug?.includes('/')) return undefined;
  const key = `${site}/${endpoint.slug}`.toLowerCase();
  call.emit({
    kind: 'forge',
    forge,
    cwd: call.path('.'),
    key,
    isNamed: true,
    isContribution: isContribution(endpoint),
    commitsTo: branchChangedBy(endpoint, texts.join('\n')),
    forcedMerge: mergeForcedBy(endpoint, texts.join('\n')),
  });
  return { type: 'remote', key };
}
