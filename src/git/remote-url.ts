import { expandHome, joinPath, realPath } from '../support/paths.ts';

/** Git's `url.<to>.insteadOf = <from>`. */
export interface UrlRewrite {
  from: string;
  to: string;
}

/** As in git, the longest matching prefix wins. */
export function rewriteUrl(url: string, rewrites: readonly UrlRewrite[]): string {
  const [best] = rewrites.filter(({ from }) => url.startsWith(from)).sort((a, b) => b.from.length - a.from.length);
  return best ? best.to + url.slice(best.from.length) : url;
}

const URL_FORM = /^[a-z][a-z\d+.-]*:\/\/(?:[^/]*@)?(\[[^\]]+\]|[^/:]+)(?::\d*)?(\/.*)?$/i;
const SCP_FORM = /^(?:[^/@]*@)?(\[[^\]]+\]|[^/:]+):(.*)$/;
/** Hosts that serve the same repositories as the host without this prefix. */
const ALTERNATE_HOST = /^(?:www|ssh|altssh)\.(?=(?:github\.com|gitlab\.com|bitbucket\.org)$)/;

/** Azure DevOps and Bitbucket Data Center give a repository one path over ssh and another over https. */
const PROTOCOL_SPELLINGS = [
  [/^ssh\.dev\.azure\.com\/v3\/([^/]+\/[^/]+)\//, 'dev.azure.com/$1/_git/'],
  [/^([^/]+)\/scm\/(?=[^/]+\/[^/]+$)/, '$1/'],
] as const;

const withoutGitSuffix = (location: string): string => location.replace(/\/+$/, '').replace(/\/?\.git$/i, '');

/**
 * What all spellings of one remote share: `host/owner/name` in lower case, or the real path of a local one.
 * A relative path starts from `folder`.
 */
export function remoteKey(url: string, folder: string, home: string): string {
  const location = url.trim().replace(/^file:\/\//i, '');
  const match = URL_FORM.exec(location) ?? SCP_FORM.exec(location);
  if (!match) return withoutGitSuffix(realPath(joinPath(folder, expandHome(location, home))));
  const key = withoutGitSuffix(`${match[1]}/${(match[2] ?? '').replace(/^\/+/, '')}`.toLowerCase());
  return withHost(key, (host) => host);
}

/** The key of the same path on another host. */
export function withHost(key: string, replace: (host: string) => string): string {
  const moved = key.replace(/^[^/]*/, (host) => replace(host).replace(ALTERNATE_HOST, ''));
  return PROTOCOL_SPELLINGS.reduce((text, [spelling, common]) => text.replace(spelling, common), moved);
}

/** A remote URL without the password or token that it may carry. */
export const withoutCredentials = (url: string): string =>
  url.replace(/^([a-z+:]*https?:\/\/)(?:[^/]*@)?([^?]*).*/i, '$1$2').replace(/^([a-z+]+:\/\/[^/:@]*):[^/]*@/i, '$1@');

/** People with several accounts give a forge an ssh alias for each: `github-work`, `github.com-work`. */
export const withoutAlias = (key: string): string =>
  key.replace(/^[\w-]*(github|gitlab)(\.com[-_][\w-]+|[\w-]*)\//, '$1.com/');

/** The `owner/name` of a `remoteKey`. */
export const slugOf = (key: string): string => key.slice(key.indexOf('/') + 1);

/** The `host/owner` of a `remoteKey`. Undefined for a local one, and for one that names no owner. */
export const organisationOf = (key: string): string | undefined => /^[^/]+\/[^/]+(?=\/)/.exec(withoutAlias(key))?.[0];

/** GitHub, GitLab and their kin keep a repo's wiki in `NAME.wiki.git`. Takes and gives a `remoteKey`. */
export const withoutWiki = (key: string): string => key.replace(/(?<=[^/])\.wiki$/, '');

export const isWiki = (key: string): boolean => withoutWiki(key) !== key;
