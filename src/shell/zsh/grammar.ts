// The parser knows bash, so the forms that only zsh has are respelled before it sees them.
import { escapeRegExp } from '../../support/patterns.ts';
import { MAX_NESTING } from '../limits.ts';
import { tooDeep } from '../syntax.ts';
import { Cursor, type Edit } from './tokens.ts';

/** The end of a short loop, whose body is one command without `do` and `done`. */
const SHORT = 'short';
const CLOSERS: Record<string, string> = { if: 'fi', case: 'esac', while: 'done', until: 'done', '{': '}' };
const BEFORE_COMMAND = /^(if|then|elif|else|while|until|do|time|!|\{)$/;
const BLANKS = /(?:[^\S\n]|\\\n)+|#.*/y;

/** One list of commands: the whole source, or a substitution. */
class Commands {
  /** What closes each construct that is open. */
  private readonly open: string[] = [];
  private readonly heredocs: string[] = [];
  private isAtCommand = true;
  /** After `&&`, `|` or a loop's head, a new line does not end the command. */
  private goesOn = false;
  private isAtPattern = false;

  constructor(private readonly cursor: Cursor) {}

  read(): void {
    const { cursor } = this;
    while (!cursor.isAtEnd) {
      const start = cursor.at;
      if (cursor.take(BLANKS) || this.separator() || this.redirection()) continue;
      this.goesOn = false;
      if (this.isAtPattern && !cursor.peek(/esac\b/y)) {
        cursor.take(/(?:\([^()]*\)(?=\S*\))|"[^"]*"|'[^']*'|\\.|[^)])*\)?/sy);
        this.isAtPattern = false;
        this.isAtCommand = true;
      } else if (cursor.take(/\)/y)) {
        this.endShortLoops(start);
        if (this.open.pop() === undefined) return;
        this.isAtCommand = false;
      } else if (cursor.take(/\(\s*\)/y)) this.isAtCommand = true;
      else if (this.isAtCommand && cursor.peek(/\(\(/y)) cursor.skipBrackets('(', ')');
      else if (this.isAtCommand && cursor.take(/\(/y)) this.open.push(')');
      else if (this.isAtCommand && cursor.take(/\[\[\s.*?(\s\]\]|$)/sy)) this.isAtCommand = false;
      else this.word(start, cursor.word());
    }
    this.endShortLoops(cursor.at, '\n');
  }

  private endShortLoops(at: number, separator = ';'): void {
    for (; this.open.at(-1) === SHORT; this.open.pop()) this.cursor.replace(at, at, `${separator}done`);
  }

  private separator(): boolean {
    const { cursor } = this;
    const start = cursor.at;
    const [text] = cursor.take(/&&|\|[|&]?|;[;&|]?|&(?!>)[!|]?|\n/y) ?? [];
    if (!text) return false;
    const joins = text === '&&' || text.startsWith('|');
    if (!joins && !this.goesOn) {
      // A comment may end the line, so the loop is closed on a line of its own.
      this.endShortLoops(start, text === '\n' && this.heredocs.length === 0 ? '\n' : ';');
    }
    if (/^&[!|]$/.test(text)) cursor.replace(start, cursor.at, '&');
    for (const end of text === '\n' ? this.heredocs.splice(0) : [])
      cursor.take(new RegExp(`.*?(?:(?<=\\n)\\t*${escapeRegExp(end)}(?:\\n|$)|$)`, 'sy'));
    this.goesOn ||= joins;
    this.isAtPattern ||= text.length === 2 && text.startsWith(';');
    this.isAtCommand = true;
    return true;
  }

  private redirection(): boolean {
    const { cursor } = this;
    const start = cursor.at;
    const [, delimiter] = cursor.take(/<<(?!<)-?[ \t]*((?:'[^']*'|"[^"]*"|[^\s;&|<>()])+)/y) ?? [];
    if (delimiter) return this.heredocs.push(delimiter.replace(/['"\\]/g, '')) > 0;
    const [text, operator = ''] = cursor.take(/(?![<>]\()(?:(&>>?|>>?&?)[!|]?|<<<|<[>&]?)/y) ?? [];
    if (operator && text !== '>' && text !== '>&')
      cursor.replace(start, cursor.at, `${operator.replace(/^(>+)&$/, '&$1')} `);
    return text !== undefined;
  }

  private word(start: number, text: string): void {
    const { cursor, open, isAtCommand } = this;
    this.isAtCommand = isAtCommand && (BEFORE_COMMAND.test(text) || /^\w+\+?=/.test(text));
    if (text === '}' && open.includes('}')) {
      // zsh needs no `;` before the brace.
      if (!isAtCommand) cursor.replace(start, start, ';');
      this.endShortLoops(start, '');
      open.pop();
      if (cursor.take(/[ \t]+always(?=\s+\{)/y)) cursor.replace(start + 1, cursor.at, ';');
      this.isAtCommand = cursor.peek(/\s+\{/y) !== null;
    } else if (!isAtCommand) return;
    else if (text === open.at(-1) && text !== SHORT) {
      if (open.pop() === 'end') cursor.replace(start, cursor.at, 'done');
      this.isAtPattern = false;
    } else if (/^(for|foreach|select|repeat)$/.test(text)) this.loop(start, text);
    else if (text === 'function') this.isAtCommand = cursor.take(/\s+[^\s({]+/y) !== null;
    else if (/^=\w+$/.test(text)) cursor.replace(start, start + 1, '');
    else if (Object.hasOwn(CLOSERS, text)) {
      open.push(CLOSERS[text] as string);
      if (text === 'case') this.isAtPattern = cursor.take(/.*?\sin(?=\s)/sy) !== null;
    }
  }

  /** Reads up to the body. */
  private loop(start: number, keyword: string): void {
    const { cursor } = this;
    cursor.take(BLANKS);
    if (keyword === 'foreach') cursor.replace(start, cursor.at, 'for ');
    if (keyword === 'repeat') {
      const [count] = cursor.take(/\d+(?=[\s;])/y) ?? [];
      // A count that is worked out stands for one pass.
      cursor.replace(start, cursor.at, `for _ in ${Number(count) > 0 ? `{1..${count}}` : ''}`);
      if (!count) cursor.word();
    } else if (cursor.peek(/\(\(/y)) cursor.skipBrackets('(', ')');
    else if (cursor.take(/\w+[ \t]*\(/y)) {
      cursor.replace(cursor.at - 1, cursor.at, ' in ');
      cursor.wordList();
      cursor.replace(cursor.at - 1, cursor.at, '');
    } else if (!cursor.take(/\w+(?=\s+do\s)/y)) while (cursor.take(/(?:[^\S\n]|\\\n)+(?![\s#])/y) || cursor.word());
    const headEnd = cursor.at;
    cursor.take(/(?:[\s;]|#.*)*/y);
    const isLong = cursor.peek(/do\s/y) !== null;
    cursor.replace(headEnd, cursor.at, isLong ? '; ' : '; do ');
    this.open.push(isLong ? 'done' : keyword === 'foreach' ? 'end' : SHORT);
    this.isAtCommand = true;
  }
}

function placeBefore(edits: readonly Edit[], position: number): number {
  let shift = 0;
  for (const { start, end, text } of edits) {
    if (start + shift >= position) break;
    if (start + shift + text.length > position) return start;
    shift += text.length - (end - start);
  }
  return position - shift;
}

/** The same commands in bash's grammar, and the way from a position in them back to one in the source. */
export function inBashGrammar(source: string): { text: string; placeInSource(position: number): number } {
  let depth = 0;
  const cursor: Cursor = new Cursor(source, () => {
    if (++depth > MAX_NESTING) throw tooDeep();
    new Commands(cursor).read();
    depth--;
  });
  new Commands(cursor).read();
  const edits = cursor.edits.toSorted((one, other) => one.start - other.start);
  const pieces = edits.map(({ start, text }, index) => source.slice(edits[index - 1]?.end ?? 0, start) + text);
  return {
    text: pieces.join('') + source.slice(edits.at(-1)?.end ?? 0),
    placeInSource: (position) => placeBefore(edits, position),
  };
}
