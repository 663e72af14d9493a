// sed's `s`, `p`, `d` and `q`, with their addresses.
import { parseOptions } from '../../../support/options.ts';
import { words } from '../../../support/text.ts';
import { type FilterModel, joined, linesOf, type MarkedText, plainLine, regExpSource, sliceOf } from './lines.ts';

const ADDRESS = String.raw`\d+|\$|/(?:\\.|[^\\/])+/`;
const PART = String.raw`(?:\\.|(?!\k<mark>)[^\\])*`;
const COMMAND = String.raw`[\s;]*(?:(?<first>${ADDRESS})(?:,(?<last>${ADDRESS}))?)?\s*(?<not>!)?\s*(?:(?<verb>[pdq])|s(?<mark>[^\w\s\\])(?<pattern>${PART})\k<mark>(?<text>${PART})\k<mark>(?<flags>[gpiI]*))\s*(?:;|\n|$)`;
const KNOWN = words('-e -n -E -r --expression --quiet --silent --regexp-extended');

type Command = Partial<Record<'first' | 'last' | 'not' | 'verb' | 'pattern' | 'text' | 'flags', string>> & {
  isInRange?: boolean;
};

function substituted(line: MarkedText, pattern: RegExp, text: string, isGlobal: boolean): MarkedText | undefined {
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

export const sed: FilterModel = (args, input) => {
  const options = parseOptions(args, { valued: '-e --expression' });
  const given = options.values('-e', '--expression');
  const script = (given.length ? given : options.operands.slice(0, 1)).join(';').trim();
  const matches = Array.from(script.matchAll(new RegExp(COMMAND, 'gy')));
  const isRead = matches.map(([all]) => all).join('') === script;
  if (!isRead || options.list.some(({ name }) => !KNOWN.includes(name))) return undefined;
  const commands = matches.map(({ groups }): Command => ({ ...groups }));
  const countsLines = ({ first = '', last, verb }: Command): boolean => /^[\d$]/.test(first) || !!last || verb === 'q';
  if (commands.some((each) => each.pattern === '' || (!input.isOrdered && countsLines(each)))) return undefined;

  const dialect = options.has('-E', '-r', '--regexp-extended') ? 'extended' : 'basic';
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
};
