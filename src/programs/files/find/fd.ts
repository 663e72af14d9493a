import path from 'node:path';
import type { Selection } from '../../../core/effects/files.ts';
import { isKnown } from '../../../core/unknown.ts';
import type { Reader } from '../../../shell/call.ts';
import { joinStreams, NO_INPUT } from '../../../shell/stream.ts';
import { attempt } from '../../../support/errors.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import { matchesWildcard } from '../../../support/patterns.ts';
import { downTo, namedFiles } from '../selection.ts';

const VALUED = `-e -t -d -E -S -j -c --extension --type --max-depth --min-depth --exclude --size --threads --color
  --changed-within --changed-before --max-results`;

function selectionOf(options: Options): Selection {
  const [pattern = ''] = options.operands;
  const isGlob = options.has('-g', '--glob');
  const expression = isKnown(pattern) && !options.has('-p') ? attempt(() => new RegExp(pattern, 'i')) : undefined;
  const extensions = options.values('-e', '--extension');
  const type = options.value('-t', '--type')?.[0];
  const { enters } = namedFiles([], options.values('-E', '--exclude'));
  const isVisited = (file: string): boolean =>
    enters(file) && (options.has('-H', '--hidden', '-u') || !path.basename(file).startsWith('.'));
  const isNamed = (name: string): boolean =>
    (isGlob ? matchesWildcard(name, pattern) : (expression?.test(name) ?? true)) &&
    (extensions.length === 0 || extensions.includes(path.extname(name).slice(1)));
  return {
    matches: (file, isFolder) => isVisited(file) && isNamed(path.basename(file)) && type !== (isFolder ? 'f' : 'd'),
    enters: isVisited,
    // It also leaves out what git ignores.
    exact: false,
    names: [pattern.replace(/[\\^$]/g, ''), ...extensions.map((extension) => `*.${extension}`)],
  };
}

export const fd: Reader = (call) => {
  const split = call.args.findIndex((arg) => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  const options = parseOptions(split < 0 ? call.args : call.args.slice(0, split), { valued: VALUED });
  const selectionIn = downTo(options.value('-d', '--max-depth'), selectionOf(options));
  const found = (options.operands.length > 1 ? options.operands.slice(1) : ['.']).map((start) => {
    const select = selectionIn(call.path(start));
    call.read(start, 'list', { recursive: true, select });
    return call.memberOf(start, select);
  });
  if (split < 0) return `${found.join('\n')}\n`;
  const command = call.args.slice(split + 1).filter((arg) => arg !== ';');
  const template = command.some((arg) => arg.includes('{}')) ? command : [...command, '{}'];
  const argvFor = (file: string): string[] => template.map((arg) => arg.replaceAll('{}', () => file));
  return joinStreams(found.map((file) => call.run(argvFor(file), { stdin: NO_INPUT })));
};
