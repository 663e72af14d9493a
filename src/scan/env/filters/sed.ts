// sed's `s`, `p`, `d` and `q`, with their addresses.
import { parseOptions } from '../../../support/options.ts';
import { words } from '../../../support/text.ts';
import {
  type Dialect,
  type FilterModel,
  type Flow,
  joined,
  linesOf,
  type MarkedText,
  plainLine,
  regExpSource,
  sliceOf,
} from './lines.ts';

const ADDRESS = String.raw`\d+|\$|/(?:\\.|[^\\/])+/`;
const PART = String.raw`(?:\\.|(?!\k<mark>)[^\\])*`;
const COMMAND = String.raw`[\s;]*(?:(?<first>${ADDRESS})(?:,(?<last>${ADDRESS}))?)?\s*(?<not>!)?\s*(?:(?<verb>[pdq])|s(?<mark>[^\w\s\\])(?<pattern>${PART})\k<mark>(?<text>${PART})\k<mark>(?<flags>[gpiI]*))\s*(?:;|\n|$)`;
const KNOWN = words('-e -n -E -r --expression --quiet --silent --regexp-extended');

type Command = Partial<Record<'first' | 'last' | 'not' | 'verb' | 'pattern' | 'text' | 'flags', string>> & {
  isInRange?: boolean;
};

export function substituted(
  line: MarkedText,
  pattern: RegExp,
  text: string,
  isGlobal: boolean,
): MarkedText | undefined {
  const parts: MarkedText[] = [];
  let done = 0;
  for (const match of line.text.matchAll(pattern)) {
    // sed takes no empty match right after another.
    if (parts.length > 0 && match[0] === '' && match.index === done) continue;
    parts.push(sliceOf(line, done, match.index));
    for (const token of text.match(/\\.|./gs) ?? []) {
      const group = token === '&' ? 0 : Number(/^\\(\d)$/.exec(token)?.[1]);
      const literal = token === '\\n' ? '\n' : token.slice(-1);
      parts.push(Number.isNaN(group) ? plainLine(literal) : sliceOf(line, ...(match.indices?.[group] ?? [0, 0])));
    }
    done = match.index + match[0].length;
    if (!isGlobal) break;
  }
  return parts.length ? joined([...parts, sliceOf(line, done)]) : undefined;
}

export function sed(args: readonly string[], input: Flow, usual: Dialect = 'basic'): Flow | undefined {
  const options = parseOptions(args, { valued: '-e --expression' });
  const given = options.values('-e', '--expression');
  const script = (given.length ? given : options.operands.slice(0, 1)).join(';').trim();
  const matches = Array.from(script.matchAll(new RegExp(COMMAND, 'gy')));
  const isRead = matches.map(([all]) => all).join('') === script;
  if (!isRead || options.list.some(({ name }) => !KNOWN.includes(name))) return undefined;
  const commands = matches.map(({ groups }): Command => ({ ...groups }));
  const countsLines = ({ first = '', last, verb }: Command): boolean => /^[\d$]/.test(first) || !!last || verb === 'q';
  if (commands.some((each) => each.pattern === '' || (!input.isOrdered && countsLines(each)))) return undefined;

  const dialect = options.has('-E', '-r', '--regexp-extended') ? 'extended' : usual;
  const compile = (pattern: string, flags = ''): RegExp => new RegExp(regExpSource(pattern, dialect), `dgs${flags}`);
  function applies(command: Command, line: MarkedText, number: number): boolean {
    const { first, last, isInRange } = command;
    const isAt = (address: string): boolean =>
      address[0] === '/'
        ? compile(address.slice(1, -1)).test(line.text)
        : number === (address === '$' ? input.lines.length : Number(address));
    const isPicked = !first || isInRange === true || isAt(first);
    if (isPicked && last) command.isInRange = !(number >= Number(last) || (isInRange && isAt(last)));
    return isPicked !== Boolean(command.not);
  }

  const output: MarkedText[] = [];
  let hasQuit = false;
  for (const [index, original] of input.lines.entries()) {
    let line: MarkedText | undefined = original;
    for (const command of commands) {
      const { verb, pattern, text = '', flags = '' } = command;
      if (!line || hasQuit || !applies(command, line, index + 1)) continue;
      const changed: MarkedText | undefined = pattern
        ? substituted(line, compile(pattern, /i/i.test(flags) ? 'i' : ''), text, flags.includes('g'))
        : undefined;
      if (verb === 'p' || (changed && flags.includes('p'))) output.push(changed ?? line);
      line = verb === 'd' ? undefined : (changed ?? line);
      hasQuit = verb === 'q';
    }
    if (line && !options.has('-n', '--quiet', '--silent')) output.push(line);
    if (hasQuit) break;
  }
  return { ...input, lines: output.flatMap((line) => linesOf(joined([line, plainLine('\n')]))) };
}

const PERL_PATTERN = String.raw`/((?:\\.|[^\\/])+)/`;
const PERL_PRINT = new RegExp(String.raw`^print\s*(?:"?\$(\d)(?:\\n)?"?\s+)?(if|unless)\s*${PERL_PATTERN}[\s;]*$`);

/** The one-liners that sed could run: `-pe 's/a/b/'`, and `-ne 'print if /a/'`. */
export const perl: FilterModel = (args, input) => {
  const options = parseOptions(args, { valued: '-e' });
  const script = options.values('-e').join(';').trim();
  if (options.list.some(({ name }) => !/^-[plne]$/.test(name))) return undefined;
  // Any variable but a group may hold the line.
  if (/@|\$[^\d/|#]|\$0/.test(script)) return undefined;
  if (options.has('-p')) {
    const substitutions = script.replaceAll('&', '\\&').replace(/\$(\d)/g, '\\$1');
    return /^s\W/.test(script) && !/;\s*[^s\s]/.test(script) ? sed([substitutions], input, 'perl') : undefined;
  }
  const [, group, test, pattern] = PERL_PRINT.exec(script) ?? [];
  if (!pattern || !options.has('-n') || (group && test === 'unless')) return undefined;
  const command = group ? `s/^.*?(?:${pattern}).*/\\${group}/p` : `/${pattern}/${test === 'if' ? '' : '!'}p`;
  const output = sed(['-n', command], input, 'perl');
  // Without a line end, the groups run together.
  return output && { ...output, isFinal: Boolean(group) && !options.has('-l') && !script.includes('\\n"') };
};
