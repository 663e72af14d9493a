// Picks the secrets out of a file in a secret zone, and leaves the ordinary settings.
import { envEntries, expandReferences } from '../../support/env-file.ts';
import { attempt } from '../../support/errors.ts';
import { looksRandom, looksTyped, piecesOf } from '../randomness.ts';
import { isPlaceholder, isStockPassword, secrecyOfName, URL_CREDENTIALS, UUID } from '../secret-shapes.ts';

interface Setting {
  name: string;
  value: string;
}

/** Shorter values turn up in unrelated text. */
export const MIN_SECRET_LENGTH = 8;

/** `name = value` as env, YAML, JSON, TOML and INI files write it. A quoted value may run over several lines. */
const SETTING =
  /(?<![\w.-])([A-Za-z_][\w.-]{0,100})["']?[ \t]*(?:=|:(?=[\s"']))[ \t]*(?:(?:"((?:[^"\\]|\\[\s\S]){0,20000})"|'([^']{0,20000})'|`([^`]{0,20000})`)(?![^\s,;}\]#])|(?![{[](?:["'{\s]|$))(\S.*))/gm;
const PRIVATE_KEY_BODY = /PRIVATE KEY(?: BLOCK)?-----([\s\S]{40,20000}?)-----END/g;
/** Every unencrypted OpenSSH key starts with this line. */
const COMMON_KEY_LINE = /^b3BlbnNzaC1rZXktdjE/;
/** A .netrc password, a .pgpass line, an XML element, and a line that is one value. */
const UNNAMED =
  /\bpassword[ \t]+(\S+)|^(?:[^\s:]+:){4}(\S+)$|<(?:password|secret|token|apikey)>([^<]+)<|^[ \t-]*([\w+/.-]{16,}={0,2})[ \t]*$/gim;
const PATH_OR_ADDRESS = /^(\.{0,2}|~)\/[\w./-]*$|^[\w.+-]+@[\w-]+(\.[\w-]+)*\.[a-z]{2,}$|^arn:/;
const HOST = /^[\w-]+(\.[a-z\d-]+)*\.[a-z]{2,6}(:\d+)?$/;

function settingsIn(content: string): Setting[] {
  return Array.from(content.matchAll(SETTING), ([, name = '', double, single, back, bare = '']) => ({
    name,
    value: double?.replace(/\\(["\\$])/g, '$1') ?? single ?? back ?? bare.replace(/\s+#.*|,?\s*$/, ''),
  }));
}

/** A reference gives way to its default, or to a blank that keeps the shape of `user:password@${HOST}`. */
const variablesIn = (content: string): Setting[] =>
  envEntries(content).map(({ name, value }) => {
    const expanded = value.includes('${') ? expandReferences(value, /:\/\/|@/.test(value) ? 'x' : '') : value;
    return { name, value: expanded };
  });

/** A value that is parked in a comment is as secret as it was. */
const settingsInEnvFile = (content: string): Setting[] => [
  ...variablesIn(content),
  ...(content.match(/(?<=^|\s)#.*/gm) ?? []).flatMap((comment) => {
    const parked = variablesIn(comment.replace(/^#+/, ''));
    return parked.length ? parked : settingsIn(comment);
  }),
];

/** Names of models, regions and buckets mix letters and digits too, but in short stretches of one letter case. */
function hasRandomRun(value: string): boolean {
  const isMixedThroughout = /^\S{16,}$/.test(value) && (value.match(/[a-z][A-Z]|[A-Z]\d+[a-z]/g)?.length ?? 0) >= 2;
  const runs = isMixedThroughout ? [value] : [];
  return runs.concat(value.match(/[A-Za-z\d+]{12,}/g) ?? []).some((run) => looksRandom(run) && !looksTyped(run));
}

const isElaborate = (value: string): boolean => /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)\S{12,}$/.test(value);

/** Under a secret's name, anything counts that is more than a word or a stock password. */
function isChosenSecret(value: string): boolean {
  if (/^\d+$/.test(value)) return !looksTyped(value) && new Set(value).size > 3;
  if (/^[A-Z]?[a-z]+$|^[A-Z]+$/.test(value) && value.length < 16) return looksRandom(value);
  if (isStockPassword(value)) return isElaborate(value);
  const isDevelopmentValue = piecesOf(value).some((piece) => /^(dev|development|test|local|example)$/i.test(piece));
  return !looksTyped(value) && (!isDevelopmentValue || /\d/.test(value) || looksRandom(value));
}

/** A URL is no secret, but its password is, and so is the random part of a webhook or a DSN. */
function secretsInUrl({ name, value }: Setting): Setting[] {
  const passwords = Array.from(value.matchAll(URL_CREDENTIALS)).flatMap(([, user, password = '']) =>
    password === user ? [] : [password, attempt(() => decodeURIComponent(password)) ?? password],
  );
  const parameters = Array.from(value.matchAll(/[?&;](\w+)=([^&;]+)/g)).flatMap(([, key = '', each = '']) =>
    secrecyOfName(key) === 'secret' || /^(key|sig)$/.test(key) ? each : [],
  );
  const isCapability = /hook|dsn|rpc|secret|token/i.test(name) || /hook/.test(value);
  const parts = isCapability && !/public/i.test(name) ? value.split(/[/@?&=:]/) : [];
  const randomParts = parts.filter((part) => part.length >= 20 && !part.includes('.') && hasRandomRun(part));
  return [...[...passwords, ...parameters].filter(isChosenSecret), ...randomParts].map((each) => ({
    name,
    value: each,
  }));
}

function isSecretUnder(name: string, value: string): boolean {
  switch (secrecyOfName(name)) {
    case 'secret':
      return isChosenSecret(value);
    case 'related':
      return (hasRandomRun(value) || isElaborate(value)) && !HOST.test(value);
    case 'unknown':
      return hasRandomRun(value) && !UUID.test(value) && !HOST.test(value);
    case 'plain':
      return false;
  }
}

function secretsInSetting(setting: Setting): Setting[] {
  const { name, value } = setting;
  if (value.includes('-----BEGIN')) return [];
  if (/^[a-z][\w+.:-]*:\/\//i.test(value)) return secretsInUrl(setting);
  // A login with no scheme, as Go's MySQL driver takes it. Under a secret's name, the whole is the password.
  if (/^[\w.-]+:[^\s/@]+@\w/.test(value) && secrecyOfName(name) !== 'secret') {
    return secretsInUrl({ name, value: `db://${value}` });
  }
  if (/^\{\s*"|^[\w ]+=[^;=]+;[\w ]+=/.test(value)) {
    // JSON, or a connection string such as `Server=db;Password=…`.
    const inner = (value[0] === '{' ? [value] : value.split(';')).flatMap(settingsIn);
    return inner.flatMap(secretsInSetting).map((each) => ({ name, value: each.value }));
  }
  if (value.includes('\n')) return value.split('\n').flatMap((line) => secretsInSetting({ name, value: line.trim() }));
  if (PATH_OR_ADDRESS.test(value) && !(value.length >= 20 && looksRandom(value) && /[A-Z]/.test(value))) return [];
  return isSecretUnder(name, value) ? [{ name, value: value.replace(/^(Bearer|Basic) /, '') }] : [];
}

function privateKeyLines(content: string): Setting[] {
  return Array.from(content.matchAll(PRIVATE_KEY_BODY))
    .flatMap(([, body = '']) => body.split(/\s+|\\[nr]/))
    .filter((line) => line.length >= 40 && !COMMON_KEY_LINE.test(line))
    .map((value) => ({ name: 'a private key', value }));
}

export function secretsIn(fileContent: string, isEnvFile = false): Setting[] {
  const content = fileContent.replace(/\r\n?/g, '\n');
  const withoutBlocks = content.replace(/-----BEGIN [\s\S]{1,20000}?-----END [A-Z\d ]+-----/g, '');
  const settings = (isEnvFile ? settingsInEnvFile : settingsIn)(withoutBlocks);
  const unnamed = Array.from(withoutBlocks.matchAll(UNNAMED), ([, netrc, pgpass, element, alone]) =>
    alone ? { name: 'a value', value: alone } : { name: 'a password', value: netrc ?? pgpass ?? element ?? '' },
  );
  const urls = (withoutBlocks.match(/^https?:\/\/\S+$/gm) ?? []).map((value) => ({ name: 'a password', value }));
  // A development password often doubles as the name of the user or the database.
  const plain = new Set(settings.filter(({ name }) => secrecyOfName(name) === 'plain').map(({ value }) => value));
  const secrets = [...settings, ...unnamed, ...urls]
    .filter(({ value }) => value.length >= MIN_SECRET_LENGTH)
    .flatMap(secretsInSetting)
    .filter(({ value }) => hasRandomRun(value) || !(plain.has(value) || isPlaceholder(value)));
  return [...secrets, ...privateKeyLines(content)].filter(
    ({ value }) => value.length >= MIN_SECRET_LENGTH && !/\$[{(]|^\$[A-Z_]+$|x{8}|^encrypted:|^ENC\[/i.test(value),
  );
}
