// The one reader of environment files, as dotenv, Compose, direnv and the shell write them.

import { entryOf, statOf } from './files.ts';
import { selfAndParents } from './paths.ts';

export interface EnvEntry {
  name: string;
  /** Without its quotes and escapes. References to other variables stay as they are. */
  value: string;
  /** Where the line or statement starts. */
  from: number;
  /** Where the value lies in the text, with its quotes. */
  start: number;
  end: number;
}

const NAME = /[\ufeff \t]*(export[ \t]+|(?:declare|typeset)[ \t]+-x[ \t]+)?([A-Za-z_][\w.-]*)(?:[ \t]*=|:(?=[ \t]))/y;
const QUOTED = /("(?:[^"\\]|\\[\s\S]){0,65536}"|'[^']{0,65536}'|`[^`]{0,65536}`)(?=[\s;#]|$)/y;
const REST_OF_LINE = /[^\r\n]*/y;
/** A bare value ends at a comment, or where the shell would start another assignment. */
const BARE_END = /[ \t]#|; *export[ \t]/;
const EXPORTED_BARE_END = /[ \t]#|;(?=\s|$|export)|[ \t](?=[A-Za-z_]\w*=)/;
const SEPARATOR = /[ \t]*;?/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function unquoted(raw: string): string {
  const inner = raw.slice(1, -1).replace(/\r\n?/g, '\n');
  return raw[0] === '"' ? inner.replace(/\\(["\\$n])/g, (_, letter) => (letter === 'n' ? '\n' : letter)) : inner;
}

function valueAt(text: string, at: number, isExported: boolean): Pick<EnvEntry, 'value' | 'start' | 'end'> {
  const start = at + (matchAt(/[ \t]*/y, text, at)?.[0].length ?? 0);
  const quoted = matchAt(QUOTED, text, start)?.[0];
  if (quoted) return { value: unquoted(quoted), start, end: start + quoted.length };
  const rest = matchAt(REST_OF_LINE, text, at)?.[0] ?? '';
  const value = rest.slice(0, (isExported ? EXPORTED_BARE_END : BARE_END).exec(rest)?.index).trim();
  return value ? { value, start, end: start + value.length } : { value, start: at, end: at };
}

/** Every assignment, in order. What is neither an assignment nor part of one is passed over. */
export function envEntries(text: string): EnvEntry[] {
  const entries: EnvEntry[] = [];
  let isExported = false;
  for (let at = 0; at < text.length; ) {
    const [head, keyword, name = ''] = matchAt(NAME, text, at) ?? [];
    if (head) {
      isExported ||= keyword !== undefined;
      const entry = { name, from: at, ...valueAt(text, at + head.length, isExported) };
      entries.push(entry);
      at = entry.end + (matchAt(SEPARATOR, text, entry.end)?.[0].length ?? 0);
    } else {
      at += (matchAt(REST_OF_LINE, text, at)?.[0].length ?? 0) + 1;
      isExported = false;
    }
  }
  return entries;
}

/** `${NAME}`, `${NAME:-default}` and its like, `$NAME` in capitals, and `$(command)`. */
const REFERENCE = /\$\{(\w+)(?:(:?[-=+?])([^{}]*))?\}|\$([A-Z_][A-Z\d_]*)\b|\$\([^()]*\)/g;
const MAX_NESTED_DEFAULTS = 5;

/** A value with each reference replaced by what `lookUp` gives for its name, or else by its default, or else by `blank`. */
export function expandReferences(value: string, blank = '', lookUp?: (name: string) => string | undefined): string {
  let text = value;
  for (let round = 0; round < MAX_NESTED_DEFAULTS && text.includes('$'); round++) {
    text = text.replace(REFERENCE, (_, braced, operator = '?', fallback, bare) => {
      return lookUp?.(braced ?? bare ?? '') || (operator.endsWith('?') ? '' : fallback) || blank;
    });
  }
  return text;
}

/** The nearest `.env` from a folder up to the top of its checkout, or else a new one in the folder. */
export function nearestEnvFile(start: string): string {
  const folders = [...selfAndParents(start)];
  const top = folders.findIndex((folder) => entryOf(`${folder}/.git`));
  return `${folders.slice(0, top + 1).find((folder) => statOf(`${folder}/.env`)?.isFile()) ?? start}/.env`;
}
