import { type Options, parseOptions } from '../../../support/options.ts';
import { escapeRegExp } from '../../../support/patterns.ts';
import { words } from '../../../support/text.ts';
import { type Dialect, type FilterModel, joined, type MarkedText, plainLine, regExpSource, sliceOf } from './lines.ts';

const VALUED = '-e -m -A -B -C --regexp --max-count --after-context --before-context --context';
const PICKS_FILES = '--include --exclude --exclude-dir -g --glob --iglob -t --type --max-depth';
const FLAGS = `-i -v -w -x -o -n -h -H -s -a -I -E -F -G -P -R --ignore-case --invert-match --word-regexp --line-regexp
  --only-matching --line-number --no-filename --with-filename --no-messages --text --extended-regexp --fixed-strings
  --perl-regexp --recursive --color --colour --line-buffered`;
const QUIET = words('-q -c -l --quiet --silent --count --files-with-matches');

function patternOf(options: Options, patterns: readonly string[], usual: Dialect): RegExp {
  const dialect = options.has('-P', '--perl-regexp')
    ? 'perl'
    : options.has('-E', '--extended-regexp')
      ? 'extended'
      : usual;
  const source = patterns
    .flatMap((pattern) => pattern.split('\n'))
    .map((each) =>
      options.has('-F', '--fixed-strings') ? escapeRegExp(each) : regExpSource(each.replace('\\K', ''), dialect),
    )
    .join('|');
  const asWord = options.has('-w', '--word-regexp') ? `(?<!\\w)(?:${source})(?!\\w)` : source;
  const ignoresCase =
    options.has('-i', '--ignore-case') || (options.has('-S', '--smart-case') && !/[A-Z]/.test(patterns.join()));
  return new RegExp(options.has('-x', '--line-regexp') ? `^(?:${source})$` : asWord, ignoresCase ? 'gis' : 'gs');
}

/** Among alternatives JavaScript takes the first that fits, and POSIX the longest. */
function matchesIn(line: MarkedText, pattern: RegExp, isPosix: boolean): MarkedText[] {
  const longestEnd = (start: number, end: number): number => {
    for (let left = 0; left < line.text.length - end; left++) {
      const longer = new RegExp(`(?:${pattern.source})(?=.{${left}}$)`, `${pattern.flags}y`);
      longer.lastIndex = start;
      if (longer.test(line.text)) return line.text.length - left;
    }
    return end;
  };
  return Array.from(line.text.matchAll(pattern), ({ 0: found, index }) => {
    const end = index + found.length;
    return sliceOf(line, index, isPosix && pattern.source.includes('|') ? longestEnd(index, end) : end);
  }).filter(({ text }) => text);
}

const search =
  (dialect: Dialect, ownFlags: string): FilterModel =>
  (args, input) => {
    const valued = `${VALUED} ${PICKS_FILES}`;
    const options = parseOptions(
      args.map((arg) => arg.replace(/^-(\d+)$/, '-C$1')),
      { valued },
    );
    const known = [...words(`${valued} ${FLAGS} ${ownFlags}`), ...QUIET];
    if (options.list.some(({ name }) => !known.includes(name))) return undefined;
    if (options.has(...QUIET)) return { ...input, lines: [] };
    const given = options.values('-e', '--regexp');
    const patterns = given.length ? given : options.operands.splice(0, 1);
    const pattern = patternOf(options, patterns, dialect);
    const count = (...names: string[]): number =>
      Number(options.value(...names) ?? options.value('-C', '--context') ?? 0);
    const [before, after] = [count('-B', '--before-context'), count('-A', '--after-context')];
    const hasContext = before !== 0 || after !== 0;
    if (hasContext && !input.isOrdered) return undefined;

    const { lines } = input;
    const isInverted = options.has('-v', '--invert-match');
    const most = input.isOrdered ? Number(options.value('-m', '--max-count') ?? Infinity) : Infinity;
    const hits = lines.flatMap(({ text }, at) => (text.search(pattern) >= 0 !== isInverted ? at : [])).slice(0, most);
    const shown = hasContext
      ? [...lines.keys()].filter((at) => hits.some((hit) => at >= hit - before && at <= hit + after))
      : hits;
    const isNamed =
      !options.has('-h', '--no-filename') &&
      (options.operands.length > 1 || options.has('-H', '-r', '-R', '--recursive'));
    const label = (at: number): MarkedText =>
      plainLine(`${isNamed ? `${input.file}:` : ''}${options.has('-n', '--line-number') ? `${at + 1}:` : ''}`);
    const partsOf = (line: MarkedText): MarkedText[] =>
      options.has('-o', '--only-matching') && !isInverted
        ? matchesIn(line, pattern, dialect !== 'perl' && !options.has('-P', '--perl-regexp'))
        : [line];
    return {
      ...input,
      lines: shown.flatMap((at) => partsOf(lines[at] as MarkedText).map((part) => joined([label(at), part]))),
      isOrdered: input.isOrdered && !hasContext,
      isFinal: patterns.some((each) => each.includes('\\K')),
    };
  };

export const grep = search('basic', '-r');
export const ripgrep = search('perl', '-N -S -u -. --no-line-number --smart-case --hidden --no-ignore --no-heading');
