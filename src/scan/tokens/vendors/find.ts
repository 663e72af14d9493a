// Finds the vendors' formats. A pattern is compiled and tried only where its sign stands.
import { memoize, once } from '../../../support/memo.ts';
import { words } from '../../../support/text.ts';
import { looksRandom, looksTyped } from '../../randomness.ts';
import { secrecyOfName } from '../../secret-shapes.ts';
import type { Span, TokenSpan } from '../../spans.ts';
import { nameBefore } from '../generated.ts';
import { type Signed, SignIndex } from '../signs.ts';
import { ai } from './ai.ts';
import { cloud } from './cloud.ts';
import { development } from './development.ts';
import { type Formats, patternOf } from './format.ts';
import { messaging } from './messaging.ts';
import { payments } from './payments.ts';
import { workplace } from './workplace.ts';

export const FORMATS = [cloud, development, ai, payments, messaging, workplace];

interface Matcher extends Signed {
  kind: keyof Formats;
  label: string;
  /** The token, if the sign at this offset belongs to one. */
  match(text: string, at: number): Span | undefined;
}

const END = '(?![A-Za-z\\d])';
/** No letter or digit comes before a token, unless it ends an escape or a terminal's colour code. */
const AFTER_BREAK = /(?:[^A-Za-z\d]|\\[nrt]|\\u[\da-fA-F]{4}|%[\dA-F]{2}|\[[\d;]{1,8}m|^)$/;
const startsWord = (text: string, at: number): boolean => AFTER_BREAK.test(text.slice(Math.max(0, at - 10), at));

const sticky = memoize((source: string) => new RegExp(source, 'y'));

function matchAt(source: () => string, text: string, at: number): RegExpExecArray | null {
  const pattern = sticky(source());
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Base64 data spells a short sign by chance, so a token is no part of a longer stretch of it. */
function isInEncodedData(text: string, { start, end }: Span): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 42), start), text.slice(end, end + 42)];
  if (/[^A-Za-z\d+/]/.test(text.slice(start, end))) return false;
  const continues = (side: string | undefined): boolean =>
    side !== undefined && /[A-Z]/.test(side) && !/^[A-Z/]*$/.test(side);
  return continues(/[A-Za-z\d+/]{40}[+/]$/.exec(before)?.[0]) || continues(/^[+/][A-Za-z\d+/]{40}/.exec(after)?.[0]);
}

/** So short a sign also begins identifiers, ends them, and stands before empty bytes in base64. */
function isByChance(text: string, at: number, sign: string, body: string): boolean {
  if (sign.length > 4 || /^(A[KS]IA|AIza)$/.test(sign)) return false;
  if (/^[a-z]/.test(sign) && /^\w[-_]$/.test(text.slice(Math.max(0, at - 2), at))) return true;
  return body.slice(4).includes('AAAA') || !(looksRandom(body.replace(/[-_]/g, '')) || looksTyped(body));
}

function marked(label: string, shape: string): Matcher {
  const [, head = '', sign = ''] = /^(<\w[\d-]+>)?([^<]+)/.exec(shape) ?? [];
  const source = once(() => `(?<=(${patternOf(head)}))${patternOf(shape.slice(head.length))}${END}`);
  return {
    kind: 'marked',
    label,
    sign,
    match(text, at) {
      if (!text.startsWith(sign, at) || (!head && !startsWord(text, at))) return undefined;
      const [rest, before = ''] = matchAt(source, text, at) ?? [];
      if (!rest) return undefined;
      // A head of no fixed length may have taken in the end of an escape. Telegram's API has `bot` right before its token.
      const start = [0, 1, 2]
        .map((skipped) => at - before.length + Math.min(skipped, before.length))
        .find((each) => (startsWord(text, each) && text[each - 1] !== '\\') || text.endsWith('/bot', each));
      if (start === undefined) return undefined;
      const span = { start, end: at + rest.length };
      const isChance = (!head && isByChance(text, at, sign, rest.slice(sign.length))) || isInEncodedData(text, span);
      return isChance ? undefined : span;
    },
  };
}

/** What follows the vendor's name: the rest of a variable, perhaps a key nested under it, and what assigns or passes the value. */
const TO_VALUE = String.raw`([\w .-]{0,32}(?:["']?\s?[:=(]\s{0,3}\{?\s{0,24}["']?[A-Za-z_-]{3,24})?)\\?["'\x60]?\]?[ \t]{0,20}(:{1,3}=|\?=|=>|[:=(,>]|\|\||\?\?)[ \t]{0,20}\\?["'\x60]?`;

const NAMES_A_KEY = /(?:^|api|sdk|routing|integration|record|ingest|insert|rest)[\W_]*key$|(?:token|secret)$/i;

/** Beside a vendor's name, letters and digits that take turns are enough. */
const isDrawn = (value: string): boolean =>
  !looksTyped(value) && (looksRandom(value.replaceAll('-', '')) || (value.match(/[a-z]\d|\d[a-z]/gi) ?? []).length > 1);

function named(names: string, shapes: string): Matcher[] {
  const [vendor = ''] = words(names);
  const source = once(() => `${TO_VALUE}(${words(shapes).map(patternOf).join('|')})(?![\\w+/=-]|\\.\\w)`);
  return words(names).map((sign) => ({
    kind: 'named',
    label: `a key for ${vendor}`,
    sign,
    match(text, at) {
      const after = at + sign.length;
      const isWord =
        (startsWord(text, at) || /^[a-z][A-Z]/.test(text.slice(at - 1, at + 1))) &&
        (sign.length > 6 || sign.endsWith('ap') || !/[a-z]/.test(text.charAt(after)));
      const found = isWord ? matchAt(source, text, after) : null;
      if (!found) return undefined;
      const [whole, written = '', operator, value = ''] = found;
      const rest = written.trimEnd();
      const name = nameBefore(text, at) + text.slice(at, after) + rest;
      const secrecy = secrecyOfName(name);
      // A digest or a UUID beside a bare name is as likely a commit or an id.
      const isBare = /^(api|client)?$/i.test(rest) && (operator === '(' || /^(?![\da-f-]+$).*\d/i.test(value));
      const isSecret = secrecy === 'secret' || (secrecy !== 'plain' && (isBare || NAMES_A_KEY.test(rest)));
      const end = after + whole.length;
      return isSecret && isDrawn(value) ? { start: end - value.length, end } : undefined;
    },
  }));
}

const index = once(
  () =>
    new SignIndex([
      ...FORMATS.flatMap((formats) =>
        Object.entries(formats.marked).flatMap(([label, shapes]) => words(shapes).map((shape) => marked(label, shape))),
      ),
      ...FORMATS.flatMap((formats) => Object.entries(formats.named).flatMap(([names, shapes]) => named(names, shapes))),
    ]),
);

export function findVendorTokens(text: string): Record<Matcher['kind'], TokenSpan[]> {
  const tokens: Record<Matcher['kind'], TokenSpan[]> = { marked: [], named: [] };
  index().visit(text, ({ kind, label, match }, at) => {
    const span = match(text, at);
    if (span) tokens[kind].push({ label, ...span });
  });
  return tokens;
}
