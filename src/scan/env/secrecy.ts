// What in an environment file could be secret. The scanner asks what surely is; here, whatever is in doubt counts.

import { envEntries, expandReferences } from '../../support/env-file.ts';
import { looksRandom, piecesOf } from '../randomness.ts';
import { secrecyOfName } from '../secret-shapes.ts';
import type { Span } from '../spans.ts';

const SWITCH = /^(true|false|yes|no|on|off|null|none|[01])$/i;
const QUANTITY = /^\d{1,5} ?[a-z]{0,7}$/;
const FILE_PATH = /^(\.{1,2}|~)?\/[\w./-]+$/;
const BLANK_TO_FILL = /^(<[^<>]*>|\[[a-z _-]*\]|\{\{.*\}\}|[x*.…_-]+|(op|vault):\/\/.*|\w{1,8}[-_](x{3,}|\.{3}))$/i;
const STAND_IN = /^(your|changeme|changethis|change|replace|placeholder|dummy|fake|example|todo|test|testing)$/i;
/** These say too little for the scanner to act on, and enough for doubt. */
const DOUBTFUL_NAME = /pass|pwd|secret|token|cred|(^|_)(keys?|pin|otp|seed|mnemonic|phrase|cookie|private|sig|code)$/i;
const URL_PARTS = /^([a-z][\w+.:-]*:\/\/)(?:([^:/@]*)(?::(.*))?@)?([^@]*)$/is;

function isPlainWord(word: string, mayMix: boolean): boolean {
  if (/^\d+$/.test(word)) return word.length <= 8;
  const isMixed = /\d/.test(word);
  if (word.length < 8) return true;
  return word.length <= 32 && !looksRandom(word) && (!isMixed || (mayMix && /^[a-z]+\d+[a-z]*$/.test(word)));
}

/** Made of words, small numbers and the marks that join them, as hosts, paths, models and lists are. */
function readsAsSetting(value: string, mayMix: boolean): boolean {
  if (/[!#$%^&+?]\S|\S[!#$%^&]/.test(value)) return false;
  return (value.match(/[A-Za-z\d]+/g) ?? []).every((word) => isPlainWord(word, mayMix));
}

function isStandIn(value: string): boolean {
  if (BLANK_TO_FILL.test(value)) return !/\d{3}|[a-z]\d+[a-z]/i.test(value);
  return /^[A-Za-z _-]+$/.test(value) && !looksRandom(value) && piecesOf(value).some((piece) => STAND_IN.test(piece));
}

/** A URL's password, a key in the place of its user, and any odd part of its path or query. */
function secretsInUrl([, , user = '', password = '', rest = '']: RegExpExecArray): string[] {
  const [address = '', ...parameters] = rest.split(/[?&;#]/);
  const [host = '', ...segments] = address.split('/');
  const isHook = /hook/i.test(address);
  return [
    ...(password ? secretParts('password', password) : []),
    ...[user, host].filter((part) => !readsAsSetting(part, true)),
    ...segments.filter((part) => !readsAsSetting(part, !isHook)),
    ...parameters.flatMap((parameter) => {
      const [name = '', value = name] = parameter.split(/=(.*)/s);
      return secretParts(name, value);
    }),
  ];
}

/** The parts of a variable's value that could be secret: all of it, some of a URL, or none. */
export function secretParts(name: string, written: string): string[] {
  const value = expandReferences(written).trim();
  if (!value || SWITCH.test(value) || isStandIn(value)) return [];
  if (/(^|_)(max|min|num)_/i.test(name) && /^\d+$/.test(value)) return [];
  const secrecy = secrecyOfName(name);
  const url = /\s|,\w+:\/\//.test(value) ? null : URL_PARTS.exec(value);
  if (url && secrecy !== 'secret') return secretsInUrl(url);
  if (secrecy === 'secret') return FILE_PATH.test(value) && /\.(json|pem|key)$/.test(value) ? [] : [value];
  // A connection string, JSON, or a command's options.
  const holdsLogin = /(pass(word|wd)?|pwd|secret|token|key)["']?\s*[=:]|:[^\s/]+@/i.test(value);
  if (holdsLogin || !readsAsSetting(value, secrecy === 'plain')) return [value];
  if (secrecy === 'plain' || FILE_PATH.test(value)) return [];
  if (secrecy === 'related' || DOUBTFUL_NAME.test(name)) {
    return QUANTITY.test(value) && !/(pin|code|otp|key|pass)$/i.test(name) ? [] : [value];
  }
  return /\d[a-z]|[a-z]\d|[a-z][A-Z]/.test(value) && looksRandom(value) ? [value] : [];
}

/** Comments and commands. People write passwords down in them. */
function isSecretProse(prose: string): boolean {
  const noted = /(?:pass(?:word|phrase)?|pwd?|\bpin|secret|token|key)(?: ?[:=] ?| is | was )(\S+)\s*$/i.exec(
    prose,
  )?.[1];
  if (noted && secretParts(noted.includes('://') ? 'url' : 'password', noted).length > 0) return true;
  return prose.split(/\s+/).some((word) => {
    const bare = expandReferences(word).replace(/^[#("'`]+|[#)"'`.,!?]+$/g, '');
    const url = URL_PARTS.exec(bare);
    return url ? secretsInUrl(url).length > 0 : !readsAsSetting(bare, false);
  });
}

function proseStretches(text: string, from: number, to: number, isInComment: boolean): Span[] {
  return Array.from(text.slice(from, to).matchAll(/[^\r\n]+/g)).flatMap(({ 0: line, index }) => {
    // An assignment that is parked in a comment is read as if it were live.
    const mark = isInComment ? undefined : /^[\ufeff \t]*#[# \t]*(?=[A-Za-z_][\w.-]*=|export )/.exec(line)?.[0];
    const whole = (): Span[] => (isSecretProse(line) ? [{ start: 0, end: line.length }] : []);
    const offset = from + index + (mark?.length ?? 0);
    const found = mark ? secretStretches(line.slice(mark.length), true) : whole();
    return found.map(({ start, end }) => ({ start: offset + start, end: offset + end }));
  });
}

/** Where a file's text could be secret. */
export function secretStretches(text: string, isInComment = false): Span[] {
  const stretches: Span[][] = [];
  let done = 0;
  for (const { name, value, from, start, end } of envEntries(text)) {
    stretches.push(proseStretches(text, done, from, isInComment));
    done = end;
    // The last line of a key in base64 looks like an assignment.
    if (isEncodedLine(name, value)) stretches.push([{ start: from, end }]);
    const written = text.slice(start, end);
    const parts = secretParts(name, value);
    for (const part of parts) {
      // A password that is a plain word, as in postgres:postgres@, says nothing where else it stands.
      const isWord = parts.length === 1 && readsAsSetting(part, false) && written.includes(`:${part}@`);
      const at = isWord ? written.indexOf(`:${part}@`) + 1 : written.indexOf(part);
      const isLocated = value.includes('://') && at >= 0 && (isWord || at === written.lastIndexOf(part));
      stretches.push([isLocated ? { start: start + at, end: start + at + part.length } : { start, end }]);
    }
  }
  return [...stretches.flat(), ...proseStretches(text, done, text.length, isInComment)];
}

export const isEncodedLine = (name: string, value: string): boolean =>
  /^=?$/.test(value) && /[a-z]/.test(name) && !name.includes('_') && looksRandom(name);
