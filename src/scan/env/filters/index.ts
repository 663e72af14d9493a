// What a pipeline leaves of a file. Nothing is run: each filter is a model, and where none fits, its input counts as shown.
import vm from 'node:vm';
import type { Filter } from '../../../core/effects/files.ts';
import { isKnown } from '../../../core/unknown.ts';
import { attempt } from '../../../support/errors.ts';
import { parseOptions } from '../../../support/options.ts';
import { escapeRegExp } from '../../../support/patterns.ts';
import { awk } from './awk.ts';
import { grep, ripgrep } from './grep.ts';
import { type FilterModel, type Flow, joined, type MarkedText, plainLine, sliceOf, splitAt } from './lines.ts';
import { perl, sed } from './sed.ts';

/** A pattern can take for ever on the wrong line. */
const MAX_MILLISECONDS = 1000;

const cut: FilterModel = (args, input) => {
  const options = parseOptions(args, { valued: '-d -f -c -b --delimiter --fields --characters' });
  const fields = options.value('-f', '--fields');
  const list = fields ?? options.value('-c', '-b', '--characters') ?? '';
  if (!/^[\d,-]+$/.test(list) || options.list.some(({ name, value }) => !value && name !== '-s')) return undefined;
  const ranges = list.split(',').map((range) => range.split('-'));
  const isListed = (_: MarkedText, index: number): boolean =>
    ranges.some(([from, to = from]) => index + 1 >= Number(from) && index + 1 <= Number(to || Infinity));
  const delimiter = options.value('-d', '--delimiter') ?? '\t';
  const lines = input.lines.flatMap((line) => {
    if (!fields)
      return joined(
        line.text
          .split('')
          .map((_, at) => sliceOf(line, at, at + 1))
          .filter(isListed),
      );
    if (!line.text.includes(delimiter)) return options.has('-s') ? [] : line;
    return joined(splitAt(line, new RegExp(escapeRegExp(delimiter))).filter(isListed), delimiter);
  });
  return { ...input, lines };
};

const someLines =
  (pick: (lines: MarkedText[], count: string) => MarkedText[]): FilterModel =>
  (args, input) => {
    const options = parseOptions(
      args.map((arg, at) => (args[at - 1] === '-n' ? arg : arg.replace(/^-(\d+)$/, '-n$1'))),
      { valued: '-n --lines' },
    );
    const count = options.value('-n', '--lines') ?? '10';
    if (!/^\+?[1-9]\d*$/.test(count) || options.list.some(({ value }) => !value)) return undefined;
    return input.isOrdered ? { ...input, lines: pick(input.lines, count) } : input;
  };

const flagsIn = (args: readonly string[]): string => args.filter((arg) => arg.startsWith('-')).join();

function numbered(input: Flow, countsEmpty: boolean): Flow | undefined {
  let count = 0;
  const label = ({ text }: MarkedText): MarkedText =>
    plainLine((text || countsEmpty ? `${++count}\t` : '').padStart(7));
  return input.isOrdered ? { ...input, lines: input.lines.map((line) => joined([label(line), line])) } : undefined;
}

const cat: FilterModel = (args, input) => {
  const flags = flagsIn(args);
  if (/^-(A|e|vet)$/.test(flags)) return sed(['s/\\r/^M/g;s/$/$/'], input);
  return flags === '-n' ? numbered(input, true) : flags ? undefined : input;
};

const nl: FilterModel = (args, input) =>
  /^(-ba)?$/.test(flagsIn(args)) ? numbered(input, args.includes('-ba')) : undefined;

/** Only the dropping of quotes, spaces and carriage returns. */
const tr: FilterModel = ([option, set = '', ...rest], input) => {
  if (option !== '-d' || rest.length > 0 || !/^(["' =]|\\r)+$/.test(set)) return undefined;
  return { ...input, lines: input.lines.map((line) => joined(splitAt(line, new RegExp(`[${set}]`)))) };
};

const reordering: FilterModel = (args, input) =>
  args.some((arg) => /^-(?![urfnVd]+$)/.test(arg)) ? undefined : { ...input, isOrdered: false };

const MODELS = new Map<string, FilterModel>([
  ['cat', cat],
  ['nl', nl],
  ['tr', tr],
  ['grep', grep],
  ['egrep', (args, input) => grep(['-E', ...args], input)],
  ['fgrep', (args, input) => grep(['-F', ...args], input)],
  ['rg', ripgrep],
  ['sed', sed],
  ['perl', perl],
  ['awk', awk],
  ['cut', cut],
  ['head', someLines((lines, count) => lines.slice(0, Number(count)))],
  ['tail', someLines((lines, count) => lines.slice(count[0] === '+' ? Number(count) - 1 : -Number(count)))],
  ['sort', reordering],
  ['uniq', reordering],
  ['wc', (_, input) => ({ ...input, lines: [] })],
]);

function follow(start: Flow, filters: readonly Filter[]): Flow {
  let flow = start;
  for (const [program = '', ...args] of filters) {
    const next = args.every(isKnown) ? attempt(() => MODELS.get(program)?.(args, flow)) : undefined;
    // A count shows nothing, whatever the filters before it have made.
    if (!next || next.isFinal) return filters.at(-1)?.[0] === 'wc' ? { ...flow, lines: [] } : (next ?? flow);
    flow = next;
  }
  return flow;
}

export function secretSurvives(start: Flow, filters: readonly Filter[]): boolean {
  const run = (): Flow => follow(start, filters);
  const end = filters.length
    ? attempt((): Flow => vm.runInNewContext('run()', { run }, { timeout: MAX_MILLISECONDS }))
    : start;
  return (end ?? start).lines.some(({ marks }) => marks.includes('1'));
}
