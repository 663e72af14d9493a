import path from 'node:path';
import type { Selection } from '../core/effects/files.ts';
import { isKnown, isLocated } from '../core/unknown.ts';
import { entryOf } from '../support/files.ts';
import { globMatcher } from '../support/globs.ts';
import { joinPath, realPath } from '../support/paths.ts';
import type { LineFiles } from './files.ts';
import { MAX_EXPANSION } from './limits.ts';

/** Where a glob is expanded. A `Call` is one. */
export interface GlobSite {
  cwd: string;
  files: LineFiles;
  memberOf(folder: string, selection: Selection): string;
}

export const escapeGlob = (text: string): string => text.replace(/[\\*?[\]()]/g, '\\$&');
export const unescapeGlob = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');
export const hasWildcard = (pattern: string): boolean => /[*?[(]/.test(pattern.replace(/\\./gs, ''));
const AS_IN_A_SHELL = { dot: false, nobrace: true };

/** The words that a glob becomes. None if it matches nothing. */
export function expandGlob(pattern: string, site: GlobSite): string[] {
  const { cwd, files } = site;
  if (files.isElsewhere || !isKnown(pattern) || pattern.length > 4096 || !isLocated(joinPath(cwd, pattern))) return [];
  const segments = pattern.split('/');
  // `**` is recursive in zsh, which is the agent's shell on macOS.
  if (segments.includes('**')) return [globMember(segments, site)];

  let prefixes = [''];
  for (const [index, segment] of segments.entries()) {
    const separator = index < segments.length - 1 ? '/' : '';
    if (hasWildcard(segment)) {
      const matches = globMatcher(segment, AS_IN_A_SHELL);
      if (prefixes.some((prefix) => files.isFilled(path.resolve(cwd, prefix)))) return [globMember(segments, site)];
      prefixes = prefixes.flatMap((prefix) =>
        files
          .namesIn(joinPath(cwd, prefix))
          .filter((name) => matches(name))
          .map((name) => prefix + name + separator),
      );
    } else {
      prefixes = prefixes.map((prefix) => prefix + unescapeGlob(segment) + separator);
    }
    if (prefixes.length > MAX_EXPANSION) return [globMember(segments, site)];
  }
  const wasMade = (file: string): boolean => files.wrote(file) || files.isFolder(file);
  const words = prefixes.filter((word) => entryOf(joinPath(cwd, word)) || wasMade(realPath(joinPath(cwd, word))));
  if (!/\w/.test(segments.at(-1) ?? '')) for (const word of words) files.unnamed.add(word);
  // If the line has deleted all that matches by then, the pattern stays as it is typed.
  const mayStay = words.length > 0 && words.every((word) => files.mayBeDeleted(joinPath(cwd, word)));
  return mayStay ? [unescapeGlob(pattern), ...words.sort()] : words.sort();
}

interface Narrowing {
  /** Whether a wildcard matches a leading dot. */
  dot?: boolean;
  isFolder?: boolean;
  /** False if there are further conditions. */
  exact?: boolean;
}

/** One word that stands for all that a pattern matches. */
export function globMember(segments: readonly string[], site: GlobSite, only: Narrowing = {}): string {
  const first = segments.findIndex(hasWildcard);
  const plain = segments.slice(0, first).map((segment) => `${segment}/`);
  const folder = realPath(joinPath(site.cwd, unescapeGlob(plain.join(''))));
  const matches = globMatcher(segments.slice(first).join('/').replace(/\/$/, ''), {
    ...AS_IN_A_SHELL,
    dot: only.dot === true,
  });
  const relative = (file: string): string => file.slice(folder.length).replace(/^\//, '');
  return site.memberOf(folder, {
    matches: (file, isFolder) => isFolder === (only.isFolder ?? isFolder) && matches(relative(file)),
    enters: (file) => file === folder || matches(relative(file), true),
    exact: only.exact ?? true,
    names: segments.slice(-1),
  });
}
