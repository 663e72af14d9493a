// Secrets of no known format, found by the name that they are assigned to.
import { memoize } from '../../support/memo.ts';
import { looksRandom, looksTyped } from '../randomness.ts';
import { isPlaceholder, isStockPassword, secrecyOfName, URL_CREDENTIALS, UUID } from '../secret-shapes.ts';
import type { Span } from '../spans.ts';

export type TokenSpan = Span & { label: string };

const SECRET_NAME_SIGN = /secret|token|pass|pwd|key|credential|auth(?!or)/i;
/** Between a name and its value: a `value` field, an operator, a fallback, a call's comma, an XML tag's end, or a space. */
const ASSIGNS = [
  String.raw`["']?,?\s{0,40}"?value"?[:=] ?`,
  String.raw`(?:\\?["'\x60])?\]?(?::? ?&?str(?:ing)?)?[ \t]{0,20}(?::[=-]|=>|[:=])(?:\s{0,40}b?(?=["'])|[ \t]{0,20})`,
  String.raw`["']?[\])]? ?(?:\|\||\?\?|or) (?=["'])`,
  `["'], ?(?=["'])|>|( )`,
].join('|');
/** The end of a secret-like name, what assigns to it, and the value. */
const ASSIGNMENT = String.raw`((?:secret|token|pass|pwd|key|credential|auth(?!or))[\w-]{0,30})(?:${ASSIGNS})(?:\\?(["'\x60]))?([^\s"'\x60\\]{12,512})`;
/** A space alone assigns to an option, and to a variable as a Dockerfile writes it. */
const TAKES_SPACE = /^--|^[A-Z]+_[A-Z_]+$/;
const AUTHORIZATION = /\b(?:Bearer|Basic|[Aa]uthorization: [Tt]oken) ([\w+/.~-]{20,2000}={0,2})/g;
/** curl's `-u name:password`. */
const LOGIN_OPTION = /(?:^|\s)(?:-u ?|--user[ =])["']?[\w.@+-]{1,64}:([^\s"'`\\]{12,512})/g;
/** Digests, password hashes, wallet addresses, publishable keys, and what is left of a JWT that was cut short. */
const HARMLESS = /^(sha\d+[-:]|0x[\da-f]{40}$|\$(2[aby]|argon2\w*|\d)\$|pk_|phc_|pbkdf2|eyJhbGci)/i;
const CODE_OR_LOCATION =
  /^[.~#]|^\/[a-z]+\/|:\/\/|^\w+::\w|^[\w$]+(\??\.[\w$]+)*[([]|^[a-z_$]+(\??\.[\w$]+)+$|[^ -~]|[[(][^\])]*[|^-].*[\])]/i;
const UNREAL_HOST = /^[^.]*$|^(127|0)\.|(^|\.)(example\.\w+|example|local|localhost|invalid|docker\.internal)$/i;

const WORDS_OR_NUMBERS = /^[a-z]*[._:-][a-z._:-]*$|^\d*\.[\d.]*$/;

const TELLING_WORD =
  /p[a@4][s$5]{2}|[s$5][e3]c[ru]|str[o0]ng|t[e3]st|dead ?beef|hmac|sha\d{3}|base64|25519|secp\d|(aes|erc)\d{3}|x509|pkcs|argon2/i;

/** The text that a value spells in base64, or else the value. */
function withoutBase64(value: string): string {
  const decoded = /^[A-Za-z\d+/]+={0,2}$/.test(value) ? Buffer.from(value, 'base64').toString('latin1') : '';
  return /^[ -~]{8,}$/.test(decoded) ? decoded : value;
}

/** `Str0ngP@ssw0rd!` is as hard to read as a generated value, but a person made it up. */
function isGenerated(written: string): boolean {
  const value = withoutBase64(written);
  if ([WORDS_OR_NUMBERS, UUID, HARMLESS].some((shape) => shape.test(value))) return false;
  if (value.length <= 28 && TELLING_WORD.test(value)) return false;
  return looksRandom(value) && !looksTyped(value) && !isPlaceholder(value) && new Set(value).size >= 8;
}

const spanAtEnd = (match: RegExpMatchArray, written: string, value = written): Span => {
  const start = (match.index ?? 0) + match[0].length - written.length;
  return { start, end: start + value.length };
};

function nameBefore(text: string, end: number): string {
  let start = end;
  while (start > end - 40 && /[\w-]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, end);
}

function* assignedSecrets(text: string): Generator<TokenSpan> {
  const assignment = new RegExp(ASSIGNMENT, 'gi');
  const secrecyOf = memoize(secrecyOfName);
  for (let match = assignment.exec(text); match; match = assignment.exec(text)) {
    const [, ending = '', space, quote, written = ''] = match;
    const value = quote ? written : written.replace(/[&,;<].*|[.)\]}>]+$/, '');
    const span = spanAtEnd(match, written, value);
    const name = nameBefore(text, match.index) + ending;
    const isSecretName = (!space || TAKES_SPACE.test(name)) && ['secret', 'related'].includes(secrecyOf(name));
    // What looked like a value may hold the next assignment: a query string does, and `env.KEY || "…"`.
    assignment.lastIndex = isSecretName && !/^\$\{|env/i.test(value) ? span.end : span.start;
    if (!isSecretName || value.length < (/pass|pwd/i.test(ending) ? 12 : 16) || !isGenerated(value)) continue;
    if (CODE_OR_LOCATION.test(value)) continue;
    if (!/^[\w+/=.:-]+$/.test(value) && !/\d/.test(value)) continue;
    yield { label: 'a secret-like value', ...span };
  }
}

function* authorizationHeaders(text: string): Generator<TokenSpan> {
  for (const match of text.matchAll(AUTHORIZATION)) {
    const [whole, value = ''] = match;
    const secret = whole.startsWith('Basic') ? Buffer.from(value, 'base64').toString().split(':')[1] : value;
    if (secret && isGenerated(secret) && !/[^ -~]/.test(secret))
      yield { label: 'an authorization header', ...spanAtEnd(match, value) };
  }
}

function* loginOptions(text: string): Generator<TokenSpan> {
  for (const match of text.matchAll(LOGIN_OPTION)) {
    const [, password = ''] = match;
    if (isGenerated(password) && !CODE_OR_LOCATION.test(password) && !password.startsWith('/'))
      yield { label: 'a password in a command', ...spanAtEnd(match, password) };
  }
}

function* urlPasswords(text: string): Generator<TokenSpan> {
  for (const match of text.matchAll(URL_CREDENTIALS)) {
    const [, user, password = '', host = ''] = match;
    if (password.length < 6 || password === user || isPlaceholder(password) || isStockPassword(password)) continue;
    const isReal = UNREAL_HOST.test(host)
      ? password.length >= 16 && isGenerated(password)
      : isGenerated(password) || (/\d/.test(password) && /[A-Z]/.test(password) && !/^[A-Z\d_]+$/.test(password));
    if (isReal) yield { label: 'a password in a URL', ...spanAtEnd(match, `${password}@${host}`, password) };
  }
}

export function findAssignedSecrets(text: string, isLockFile: boolean): TokenSpan[] {
  return [
    ...(text.includes('://') && text.includes('@') ? urlPasswords(text) : []),
    ...(!isLockFile && SECRET_NAME_SIGN.test(text) ? assignedSecrets(text) : []),
    ...(text.includes('curl ') ? loginOptions(text) : []),
    ...(['Bearer ', 'Basic ', 'uthorization: '].some((sign) => text.includes(sign)) ? authorizationHeaders(text) : []),
  ];
}
