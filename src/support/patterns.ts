import { globMatcher } from './globs.ts';

const GLOB_SYNTAX = /[*?[{(\\]/;

export const hasGlobSyntax = (text: string): boolean => GLOB_SYNTAX.test(text);

export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** For names such as branches, targets and addresses: `*` stands for any text, slashes included, and `?` for one character. */
export function matchesWildcard(text: string, pattern: string): boolean {
  if (!/[*?]/.test(pattern)) return text === pattern;
  let at = 0;
  let patternAt = 0;
  // Where to go on from, with one more character in the last `*`, when the rest does not match.
  let retryAt = 0;
  let afterStar = -1;
  while (at < text.length) {
    const wanted = pattern[patternAt++];
    if (wanted === '*') {
      retryAt = at;
      afterStar = patternAt;
    } else if (wanted === '?' || wanted === text[at]) {
      at++;
    } else if (afterStar < 0) {
      return false;
    } else {
      at = ++retryAt;
      patternAt = afterStar;
    }
  }
  return !/[^*]/.test(pattern.slice(patternAt));
}

/** An exact name beats any pattern, and a longer pattern a shorter one. */
export const specificity = (pattern: string): number =>
  /[*?]/.test(pattern) ? pattern.replaceAll('*', '').length : Number.MAX_SAFE_INTEGER;

/** Letter case and Unicode form are ignored, since on macOS they name the same file. */
export const foldName = (name: string): string => name.normalize('NFC').toLowerCase();

/** One gitignore-style line: a pattern without a slash matches at any depth, and a folder covers what it holds. */
export class PathPattern {
  readonly negated: boolean;
  private readonly glob: string;
  /** The plain text that every match starts with. It rules out most paths without compiling the glob. */
  readonly prefix: string;
  private matcher?: (text: string) => boolean;

  constructor(readonly line: string) {
    this.negated = line.startsWith('!');
    const body = foldName(line.slice(this.negated ? 1 : 0))
      .replace(/^\.\//, '/')
      .replace(/\/+$/, '');
    this.glob = body.includes('/') ? body.replace(/^\//, '') : `**/${body}`;
    this.prefix = this.glob.split(/[*?[{(\\!@+]/, 1)[0] ?? '';
  }

  matches(relativePath: string): boolean {
    const name = foldName(relativePath);
    if (!name.startsWith(this.prefix.replace(/\/$/, ''))) return false;
    this.matcher ??= globMatcher(`${this.glob.replace(/\/\*\*$/, '')}{,/**}`);
    return this.matcher(name);
  }
}

/** The last line that matches decides, as in a .gitignore file. Undefined when none does. */
export const decidingPattern = (patterns: readonly PathPattern[], relativePath: string): PathPattern | undefined =>
  patterns.findLast((pattern) => pattern.matches(relativePath));
