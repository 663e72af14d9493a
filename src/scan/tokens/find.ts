import { memoize, once } from '../../support/memo.ts';
import { looksRandom, looksTyped } from '../randomness.ts';
import { isPlaceholder } from '../secret-shapes.ts';
import { outermost, type Span } from '../spans.ts';
import type { Match, ScanOptions } from '../types.ts';
import { findAssignedSecrets, type TokenSpan } from './assignments.ts';
import { TOKEN_FORMATS, type TokenFormat, VENDOR_EXAMPLE } from './formats.ts';
import { lintFor } from './secretlint.ts';

const LOCK_FILE = /(^|\/)([^/]*[.-]lock(\.json|\.yaml|\.hcl|file)?|npm-shrinkwrap\.json|go\.sum|Package\.resolved)$/;
/** Every token has 16 word characters in a row. Most messages do not, so no format need be compiled for them. */
const LONG_RUN = /[\w-]{16}/;

const compiled = memoize((source: string) => new RegExp(source, 'gm'));
const anySign = once(() => new RegExp(TOKEN_FORMATS.map(({ sign }) => sign).join('|')));

export const isLockFile = (fileName: string | undefined): boolean => fileName !== undefined && LOCK_FILE.test(fileName);

async function spansOf({ sign, pattern, secretlint }: TokenFormat, text: string): Promise<Span[]> {
  if (text.search(compiled(sign)) < 0) return [];
  if (pattern) {
    return Array.from(text.matchAll(compiled(pattern)), ({ 0: token, index }) => ({
      start: index,
      end: index + token.length,
    }));
  }
  // Secretlint wants no letter before a token, which would hide one after an escape or a Korean word.
  const spaced = text.replace(/\\[nrt]|%[\dA-F]{2}|[\u0080-\uffff]/g, (found) => ' '.repeat(found.length));
  return secretlint ? lintFor(secretlint, spaced) : [];
}

/** `ghp_xxxx…` and `xoxb-your-token` have the format and no content. */
function isBlank(token: string): boolean {
  if (token.startsWith('-----')) return /x{20}|X{20}/.test(token);
  const body = token.slice(-Math.min(32, token.length - 4));
  const isWords = /^[a-z\d]+([-_][a-z]+){2,}$/i.test(body) && !looksRandom(body);
  return isWords || new Set(body).size < 6 || (isPlaceholder(token) && !/[a-z][A-Z]\w*\d\w*[a-z][A-Z]/.test(body));
}

const SAYS_IT_IS_MADE_UP = /[Ff]ake|FAKE|[Dd]ummy|DUMMY|[Mm]ock|MOCK|(?<!k_)[Tt]est|TEST|[Ii]nvalid/;

/** A vendor's sample, or what somebody typed for a fixture. */
function isExample(token: string): boolean {
  const ending = token.replace(/(\\n|\s)*-----END .*$/, '').slice(-32);
  if (VENDOR_EXAMPLE.test(token) || looksTyped(ending) || SAYS_IT_IS_MADE_UP.test(ending)) return true;
  const signature = /^eyJ.+\.(.+)/.exec(token)?.[1];
  return signature !== undefined && /^[ -~]+$/.test(Buffer.from(signature, 'base64url').toString('latin1'));
}

/** Base64 data spells a short prefix by chance. */
const isInEncodedData = (text: string, { start, end }: Span): boolean =>
  /^[A-Za-z\d+/]{40}[+/]$/.test(text.slice(Math.max(0, start - 41), start)) && /^[+/=]/.test(text.slice(end, end + 1));

async function formattedTokens(text: string): Promise<TokenSpan[]> {
  if (!LONG_RUN.test(text) || !anySign().test(text)) return [];
  const tokens: TokenSpan[] = [];
  for (const format of TOKEN_FORMATS) {
    for (const span of await spansOf(format, text)) {
      if (!isInEncodedData(text, span)) tokens.push({ ...span, label: format.label });
    }
  }
  return tokens;
}

export async function findTokens(text: string, options: Pick<ScanOptions, 'form' | 'fileName'>): Promise<Match[]> {
  const tokens = [...(await formattedTokens(text)), ...findAssignedSecrets(text, isLockFile(options.fileName))];
  return outermost(tokens)
    .filter(({ start, end }) => {
      const token = text.slice(start, end);
      return !isBlank(token) && !(options.form === 'file' && isExample(token));
    })
    .map((token) => ({ kind: 'token', detail: token.label, ...token }));
}
