// What an expression is worth, as far as paths and commands are concerned.

import path from 'node:path';
import type { WriteEffect } from '../../../core/effects/files.ts';
import { DOWNLOADED, isKnown, isLocated, LOADED, UNKNOWN } from '../../../core/unknown.ts';
import type { Call } from '../../../shell/call.ts';
import { globMember } from '../../../shell/glob.ts';
import { isLoadedSecret } from '../../../shell/loaded-secrets.ts';
import { expandHome, joinPath } from '../../../support/paths.ts';
import { moduleName } from './imports.ts';

export interface Value {
  /** It may be partly unknown. */
  text: string;
  /** The dotted name that it was reached by: `os.path.join`. */
  name?: string;
  /** For a list, and for a loop's variable. */
  items?: Value[];
  /** For a file that is open for writing. */
  written?: WriteEffect;
}

/** A call of a function, or of a method of `self`. */
export interface FunctionCall {
  name: string;
  self?: Value;
  args: Value[];
  /** Keyword arguments, and the fields of an options object. */
  keywords: Map<string, Value>;
}

export const UNKNOWN_VALUE: Value = { text: UNKNOWN };
const MAX_TEXT_LENGTH = 1_000_000;

export const textsOf = (value: Value | undefined): string[] =>
  (value?.items ?? [value ?? UNKNOWN_VALUE]).map(({ text }) => text);

export function combined(left: Value, right: Value, separator = ''): Value {
  const join = (start: string, end: string): Value => {
    if (start.length + end.length > MAX_TEXT_LENGTH) return UNKNOWN_VALUE;
    return { text: separator && end.startsWith('/') ? end : start + separator + end };
  };
  if (left.items) return { text: UNKNOWN, items: left.items.map(({ text }) => join(text, right.text)) };
  if (right.items) return { text: UNKNOWN, items: right.items.map(({ text }) => join(left.text, text)) };
  return join(left.text, right.text);
}

const parentOf = ({ text }: Value): Value => ({ text: isKnown(text) ? path.dirname(text) : UNKNOWN });

/** The value of a property or an index. */
export function memberOf(owner: Value, key: string, call: Call, argv: readonly string[]): Value {
  if (/(^|\.)(environ|env)$|^\$?ENV$/.test(owner.name ?? '') && /^[A-Z_]+$/.test(key)) return variable(key, call);
  if (owner.name?.endsWith('argv') && /^\d+$/.test(key)) return { text: argv[Number(key)] ?? UNKNOWN };
  if (key === 'parent') return parentOf(owner);
  if (key === 'parsed' && owner.text === LOADED) return owner;
  if (key === 'stdin' && call.stdin.downloaded) return { text: DOWNLOADED };
  return { text: owner.text === DOWNLOADED ? DOWNLOADED : UNKNOWN, name: `${owner.name ?? ''}.${key}` };
}

function variable(name: string, call: Call): Value {
  if (isLoadedSecret(name, call)) return { text: LOADED };
  const { env } = call;
  const value = name === 'HOME' || /DIR$|PATH$|^PWD$/.test(name) ? env[name] : undefined;
  return { text: value ?? (name === 'TMPDIR' ? '/tmp' : UNKNOWN) };
}

/** What `glob` and its like find, as one word that stands for each. */
function found({ name, self, args: [first] }: FunctionCall, call: Call): Value {
  const folder = self && !self.name ? self.text : '.';
  const pattern = `${name.endsWith('rglob') ? '**/' : ''}${first?.text ?? '*'}`;
  const whole = joinPath(folder, pattern);
  if (!/[*?[]/.test(whole)) return { text: whole };
  if (!isKnown(whole) || !isLocated(joinPath(call.cwd, whole)))
    return { text: `${whole.replace(/\/?[^/]*[*?[].*/s, '') || '.'}/${UNKNOWN}` };
  const text = globMember(whole.replace(/^\.\//, '').split('/'), call);
  call.read(text, 'list');
  return { text };
}

/** The result of a function that only computes. */
export function resultOf(invocation: FunctionCall, call: Call): Value {
  const { name, self, args } = invocation;
  const [first = UNKNOWN_VALUE] = args;
  const subject = args.length ? first : (self ?? UNKNOWN_VALUE);
  const joined = (values: readonly Value[]): Value => values.reduce((left, right) => combined(left, right, '/'));
  const temporary = call.env.TMPDIR || '/tmp';
  if (/(^|\.)(path|File|posix)\.(join|resolve)$|(^|\.)(Pure|Posix)?Path$|^(join|resolve)$/.test(name)) {
    return args.length ? joined(args) : { text: '.' };
  }
  if (/(environ|ENV)\.(get|fetch)$|getenv$/.test(name)) return variable(first.text, call);
  if (/urlopen$|^(requests|httpx)\.get$|^fetch$/.test(name) || self?.text === DOWNLOADED) return { text: DOWNLOADED };
  switch (name.slice(name.lastIndexOf('.') + 1)) {
    case 'require':
      if (/^[./]/.test(first.text) && isKnown(first.text)) call.read(first.text, 'load');
      return { text: UNKNOWN, name: moduleName(first.text) };
    case '__import__':
      return { text: UNKNOWN, name: first.text };
    case 'format':
      return { text: self?.text.replace(/\{[^{}]*\}/g, UNKNOWN) ?? UNKNOWN };
    case 'joinpath':
      return joined([self ?? UNKNOWN_VALUE, ...args]);
    case 'expanduser':
    case 'expand_path':
      return { text: expandHome(subject.text, call.host.home) };
    case 'home':
    case 'homedir':
      return { text: call.host.home };
    case 'cwd':
    case 'getcwd':
    case 'pwd':
      return { text: call.cwd };
    case 'tmpdir':
    case 'gettempdir':
      return { text: temporary };
    case 'mkdtemp':
    case 'mkdtempSync':
    case 'mktmpdir':
    case 'TemporaryDirectory':
      return { text: `${first.text.includes('/') ? first.text : `${temporary}/`}made${call.earlier.length}` };
    case 'dirname':
      return parentOf(first);
    case 'str':
    case 'String':
    case 'abspath':
    case 'realpath':
    case 'resolve':
    case 'absolute':
    case 'sorted':
      return subject;
    case 'glob':
    case 'rglob':
    case 'iglob':
    case 'globSync':
    case 'iterdir':
      return found(invocation, call);
    case 'replace':
    case 'replaceAll':
      // The new text is in the result, and the old one is not.
      return combined(
        { text: UNKNOWN },
        combined(self && !isKnown(self.text) ? self : UNKNOWN_VALUE, args[1] ?? UNKNOWN_VALUE),
      );
    default:
      return UNKNOWN_VALUE;
  }
}
