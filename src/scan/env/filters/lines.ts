// Text on its way through a pipeline. Each character remembers whether it came from a secret.

export interface MarkedText {
  text: string;
  /** As long as the text: `1` for each character of a secret, and `0` for the others. */
  marks: string;
}

export interface Flow {
  lines: MarkedText[];
  /** The name of the file that the lines are from. */
  file: string;
  /** Whether these are just the real lines, in order. Otherwise they are all that may be there, in any order. */
  isOrdered: boolean;
  /** The lines hold all that is shown of the file, but not in its real form, so no later filter can be followed. */
  isFinal?: boolean;
}

/** What a program makes of its input. Undefined, or an error, if these arguments are beyond the model. */
export type FilterModel = (args: readonly string[], input: Flow) => Flow | undefined;

export const plainLine = (text: string): MarkedText => ({ text, marks: '0'.repeat(text.length) });

export const sliceOf = ({ text, marks }: MarkedText, start: number, end?: number): MarkedText => ({
  text: text.slice(start, end),
  marks: marks.slice(start, end),
});

export const joined = (parts: readonly MarkedText[], separator = ''): MarkedText => ({
  text: parts.map(({ text }) => text).join(separator),
  marks: parts.map(({ marks }) => marks).join('0'.repeat(separator.length)),
});

/** The separator must have no groups. */
export function splitAt(line: MarkedText, separator: RegExp): MarkedText[] {
  let start = 0;
  const parts = Array.from(line.text.matchAll(new RegExp(separator, 'g')), ({ 0: found, index }) => {
    const part = sliceOf(line, start, index);
    start = index + found.length;
    return part;
  });
  return [...parts, sliceOf(line, start)];
}

export function linesOf(whole: MarkedText): MarkedText[] {
  const lines = splitAt(whole, /\n/);
  return lines.at(-1)?.text === '' ? lines.slice(0, -1) : lines;
}

const CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  alnum: 'A-Za-z0-9',
  digit: '0-9',
  xdigit: '0-9A-Fa-f',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
  graph: '!-~',
  print: ' -~',
};

function unsupported(what: string): never {
  throw new SyntaxError(`${what} has no model`);
}

export type Dialect = 'basic' | 'extended' | 'perl';

/** A pattern of grep, sed or awk as JavaScript writes it. Throws where the two could differ. */
export function regExpSource(pattern: string, dialect: Dialect): string {
  return pattern.replace(/\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|[(){}|+?]/gs, (token) => {
    if (token[0] === '[') {
      const escaped = dialect === 'perl' ? token : token.replace(/\\(?![tnr])/g, '\\\\');
      return escaped
        .replace(/^(\[\^?)\]/, '$1\\]')
        .replace(/\[:(\w+):\]/g, (all, name) => CLASSES[name] ?? unsupported(all));
    }
    if (token.length === 1) return dialect === 'basic' ? `\\${token}` : token;
    if (dialect === 'basic' && /[(){}|+?]/.test(token)) return token.slice(1);
    if (/[<>]/.test(token)) return '\\b';
    const isShared = /[^A-Za-z]$|[sSwWbBtnr]/.test(token) || (dialect === 'perl' && /[dD]/.test(token));
    return isShared ? token : unsupported(token);
  });
}
