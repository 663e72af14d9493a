import { braceExpand, Minimatch, type MinimatchOptions } from 'minimatch';

/** Compiles one glob. A leading `!` or `#` is plain text. */
export function globMatcher(
  pattern: string,
  options: MinimatchOptions = {},
): (text: string, partial?: boolean) => boolean {
  const matcher = new Minimatch(pattern, { dot: true, nonegate: true, nocomment: true, ...options });
  return (text, partial = false) => matcher.match(text, partial);
}

export function expandBraces(pattern: string, max: number): string[] {
  return braceExpand(pattern, { braceExpandMax: max });
}
