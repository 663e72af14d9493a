// A glob with qualifiers, such as `*.log(.N)`. They reach here as `@(#q.N)`.
import { isKnown, isLocated, UNKNOWN } from '../../core/unknown.ts';
import { joinPath } from '../../support/paths.ts';
import { expandGlob, type GlobSite, globMember, hasWildcard, unescapeGlob } from '../glob.ts';

export function expandQualified(qualified: string, site: GlobSite): string[] {
  const [pattern = '', qualifiers = ''] = qualified.slice(0, -1).split('@(#q');
  // A modifier makes other names of the matches.
  if (qualifiers.includes(':')) return [UNKNOWN];
  if (!hasWildcard(pattern) || !isKnown(pattern) || !isLocated(joinPath(site.cwd, pattern)))
    return [unescapeGlob(pattern)];
  const matches = qualifiers === 'N' ? expandGlob(pattern, site) : [];
  if (matches.length > 0) return matches;
  const kind = /^[ND]*([./])[^,]*$/.exec(qualifiers)?.[1];
  const only = {
    dot: qualifiers.includes('D'),
    isFolder: kind ? kind === '/' : undefined,
    exact: /^[ND./]*$/.test(qualifiers),
  };
  return [globMember(pattern.split('/'), site, only)];
}
