// The quick look that most texts get no further than. Its cost does not depend on the number of formats.
import { looksRandom } from '../randomness.ts';
import type { Span } from '../spans.ts';
import type { Match, ScanOptions } from '../types.ts';
import { nextLongRun } from './runs.ts';
import { searchTokens } from './search.ts';
import { findPasswordOptions, findTypedPasswords } from './typed-passwords.ts';

/** A run of megabytes is judged in pieces. */
const PIECE = 4096;
/** Paths and identifiers have digits too, but seldom inside a long word. */
const UNLIKE_A_PATH = /\d[A-Za-z\d]{6}|[A-Za-z\d]{12}\d|[A-Z]{16}/;
/** Short names such as api/src/db would look random. */
const PLAIN_PATH = /^(?:[a-z_-]{0,12}\/){2,40}[a-z_-]{0,12}$/;
/** What stands near a secret that is short, or is broken up by punctuation. */
const PASSWORD_SIGN =
  /pass(?:w|phrase|\b)|pwd|secret|(?:token|key|salt|auth|credential)s?\\?["']?(?: ?[:=,]|\s\s)|jdbc:|(?:connect|login|mysqli|ftp)\(\s?["']|hooks?\./i;
/** A login in a URL, a hashed password, and a line of .pgpass. */
const LOGIN_SHAPE = /:\/\/[^\s/]{1,300}@|:\$\w{1,4}\$|^[\w.*-]{1,200}:(?:\d{2,5}|\*):/m;
/** Most commands that take a password have one of these, and most others do not. */
const OPTION_SIGN =
  /\s-(?:[pPawkN]|\w{0,6}[uU] ?\S{0,66}[:,%])|--(?:auth|(?:proxy-)?user)|sqlplus|[ei][xm]pdp|-cli |rabbitmqctl/;

function mayHoldSecret(text: string, fileName = ''): boolean {
  if (PASSWORD_SIGN.test(text) || (text.includes(':') && LOGIN_SHAPE.test(text))) return true;
  if (/passwd|shadow/.test(fileName)) return true;
  if (OPTION_SIGN.test(text) && findPasswordOptions(text).length > 0) return true;
  for (let span = nextLongRun(text, 0); span; span = nextLongRun(text, span.end)) {
    for (let start = span.start; start < span.end; start += PIECE) {
      const run = text.slice(start, Math.min(span.end, start + PIECE));
      if (!PLAIN_PATH.test(run) && (UNLIKE_A_PATH.test(run) || looksRandom(run))) return true;
    }
  }
  return false;
}

export function findTokens(text: string, options: Pick<ScanOptions, 'form' | 'fileName'>): Match[] {
  const tokens = mayHoldSecret(text, options.fileName) ? searchTokens(text, options) : [];
  return tokens.map((token) => ({ kind: 'token', detail: token.label, ...token }));
}

/** The passwords in a command line, however weak. */
export const passwordsInCommand = (text: string): Span[] =>
  OPTION_SIGN.test(text) || /pass|pwd|secret|token|api-key|_auth|identified|:\/\/\S*@|sudo/i.test(text)
    ? findTypedPasswords(text)
    : [];
