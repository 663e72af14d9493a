import path from 'node:path';
import { isKnown, isLocated } from '../core/unknown.ts';
import { entryOf } from '../support/files.ts';
import { globMatcher } from '../support/globs.ts';
import { joinPath, realPath } from '../support/paths.ts';
import { MAX_EXPANSION } from './limits.ts';
import type { Trace } from './trace.ts';

export const escapeGlob = (text: string): string => text.replace(/[\\*?[\]()]/g, '\\$&');
const unescapeGlob = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');
const hasWildcard = (pattern: string): boolean => /[*?[(]/.test(pattern.replace(/\\./gs, ''));
const AS_IN_A_SHELL = { dot: false, nobrace: true };

/** The words that a glob becomes. None if it matches nothing. */
export function expandGlob(pattern: string, cwd: string, trace: Trace): string[] {
  if (!isKnown(pattern) || pattern.length > 4096 || !isLocated(joinPath(cwd, pattern))) return [];
  const segments = pattern.split('/');
  // `**` is recursive in zsh, which is the agent's shell on macOS.
  if (segments.includes('**')) return [globMember(segments, cwd, trace)];

  let prefixes = [''];
  for (const [index, segment] of segments.entries()) {
    const separator = index < segments.length - 1 ? '/' : '';
    if (hasWildcard(segment)) {
      const matches = globMatcher(segment, AS_IN_A_SHELL);
      if (prefixes.some((prefix) => trace.isFilled(path.resolve(cwd, prefix))))
        return [globMember(segments, cwd, trace)];
      prefixes = prefixes.flatMap((prefix) =>
        trace
          .namesIn(joinPath(cwd, prefix))
          .filter((name) => matches(name))
          .map((name) => prefix + name + separator),
      );
    } else {
      prefixes = prefixes.map((prefix) => prefix + unescapeGlob(segment) + separator);
    }
    if (prefixes.length > MAX_EXPANSION) return [globMember(segments, cwd, trace)];
  }
  const wasMade = (file: string): boolean => trace.wrote(file) || trace.isFolder(file);
  return prefixes.filter((word) => entryOf(joinPath(cwd, word)) || wasMade(realPath(joinPath(cwd, word)))).sort();
}

/** One word that stands for all that a pattern matches. */
export function globMember(segments: readonly string[], cwd: string, trace: Trace): string {
  const first = segments.findIndex(hasWildcard);
  const folder = realPath(
    joinPath(
      cwd,
      unescapeGlob(
        segments
          .slice(0, first)
          .map((segment) => `${segment}/`)
          .join(''),
      ),
    ),
  );
  const matches = globMatcher(segments.slice(first).join('/').replace(/\/$/, ''), AS_IN_A_SHELL);
  const relative = (file: string): string => file.slice(folder.length).replace(/^\//, '');
  return trace.memberOf(folder, {
    matches: (file) => matches(relative(file)),
    enters: (file) => file === folder || matches(relative(file), true),
    exact: true,
    names: segments.slice(-1),
  });
}
