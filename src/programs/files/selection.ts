import path from 'node:path';
import { ANY_FILES, type Selection } from '../../core/effects/files.ts';
import { globMatcher } from '../../support/globs.ts';
import { once } from '../../support/memo.ts';
import { selfAndParents } from '../../support/paths.ts';

/** Compiles its patterns only when a rule asks, which is rare. A pattern with a slash matches the end of a path. */
function anyOf(patterns: readonly string[]): (file: string) => boolean {
  const trimmed = (pattern: string): string => pattern.replace(/^\.?\/|\/(\*\*?)?$/g, '');
  const matchers = once(() => patterns.map((pattern) => globMatcher(`**/${trimmed(pattern)}`)));
  return (file) => matchers().some((matches) => matches(file.slice(1)));
}

/** The files that `--include` and `--exclude` patterns leave. With no `include`, all but the excluded. */
export function namedFiles(include: readonly string[], exclude: readonly string[] = []): Selection {
  const [isIncluded, isExcluded] = [anyOf(include), anyOf(exclude)];
  return {
    matches: (file, isFolder) =>
      !isFolder && !isExcluded(file) && (include.length === 0 || [...selfAndParents(file)].some(isIncluded)),
    enters: (folder) => !isExcluded(folder),
    exact: true,
    names: include.map((pattern) => (/\/\*\*?$/.test(pattern) ? pattern : path.basename(pattern))),
  };
}

export const depthBelow = (top: string, file: string): number =>
  file === top ? 0 : file.slice(top === '/' ? 0 : top.length).split('/').length - 1;

/** Limits a selection to so many levels below whichever folder it starts in. */
export const downTo =
  (maxDepth: string | undefined, select: Selection) =>
  (top: string): Selection => {
    const limit = Number(maxDepth);
    if (Number.isNaN(limit)) return select;
    return {
      ...select,
      matches: (file, isFolder) => depthBelow(top, file) <= limit && select.matches(file, isFolder),
      enters: (folder) => depthBelow(top, folder) < limit && select.enters(folder),
    };
  };

/** For a list of excluded files that ctx cannot see: it walks everywhere, and is sure of no file. */
export const NO_NAMED_FILE: Selection = { ...ANY_FILES, matches: () => false };
