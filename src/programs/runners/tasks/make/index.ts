// What make is asked to do, by its command line and by `MAKEFLAGS`.
import path from 'node:path';
import type { Call } from '../../../../shell/call.ts';
import { joinStreams, type Stream } from '../../../../shell/stream.ts';
import { type Options, parseOptions } from '../../../../support/options.ts';
import { words } from '../../../../support/text.ts';
import { isApples } from '../../../files/apple.ts';
import { followTasks, inheritedBy, nearestFile } from '../recipes.ts';
import { isAmong, otherOptions } from '../unmodelled.ts';
import { assignmentIn, Makefile } from './makefile.ts';
import { MakeRun } from './run.ts';

const REHEARSES = '-n -q -t --just-print --dry-run --recon --question --touch';
/** These change no command. */
const HARMLESS = `-b -m -d -i -j -k -l -O -p -r -R -s -S -w --debug --ignore-errors --jobs --jobserver-auth --jobserver-fds
  --jobserver-style --keep-going --load-average --max-load --output-sync --print-data-base --no-builtin-rules --shuffle
  --no-builtin-variables --silent --quiet --no-silent --no-keep-going --stop --trace --print-directory --no-print-directory
  --warn-undefined-variables`;
const FLAGS = `${HARMLESS} ${REHEARSES} -B -e --always-make --environment-overrides --version --help`;
const VALUED = '-C -f -o --directory --file --makefile --old-file --assume-old';
const valued = `${VALUED} -I -W -E --include-dir --what-if --new-file --assume-new --eval`;
/** The special targets that ctx models, then those that change no command. */
const SPECIAL = `.PHONY .DEFAULT .ONESHELL .SECONDEXPANSION .EXPORT_ALL_VARIABLES .SUFFIXES .PRECIOUS .INTERMEDIATE
  .NOTINTERMEDIATE .SECONDARY .DELETE_ON_ERROR .IGNORE .SILENT .NOTPARALLEL .WAIT .POSIX .NOEXPORT .FORCE`;

/** The first word of `MAKEFLAGS` may be option letters without their dash. */
function optionsIn(flags = '', args: readonly string[] = []): Options {
  const inherited = flags.replace(/^(?=[a-zA-Z]+( |$))/, '-').split(/(?<!\\)\s+/);
  const unescaped = inherited.filter((word) => word && word !== '--').map((word) => word.replaceAll('\\ ', ' '));
  return parseOptions([...unescaped, ...args], { valued, attached: '-j -l -O', flags: FLAGS });
}

function unmodelledIn({ rules, variables, call }: Makefile): string[] {
  // A name such as `.ONESHELL` that stands alone as a target switches something on.
  const switches = [...rules].flatMap(([name, own]) =>
    /^\.[A-Z_]+$/.test(name) && !isAmong(SPECIAL, name) && own.every(({ recipe }) => recipe.length === 0) ? name : [],
  );
  const settings = ['VPATH', 'GNUMAKEFLAGS'].filter((name) => variables.find(name)?.value);
  const flags = variables.get('MAKEFLAGS');
  return [...switches, ...settings, ...otherOptions(HARMLESS, optionsIn(flags === call.env.MAKEFLAGS ? '' : flags))];
}

export function readMake(outer: Call): Stream | undefined {
  const options = optionsIn(outer.env.MAKEFLAGS, outer.args);
  if (options.has('-v', '-h', '--version', '--help')) return undefined;
  const call = options.values('-C', '--directory').reduce((each, folder) => each.in(folder), outer);
  const named = options.values('-f', '--file', '--makefile');
  const files = named.length > 0 ? named : [nearestFile(call, /^(GNUmakefile|[mM]akefile)$/, false) ?? ''];
  const overrides = options.operands.filter((each) => each.includes('='));
  const goals = options.operands.filter((each) => !/=|^\d+$/.test(each));
  const handedOn = options.list.flatMap(({ name, value }) => (isAmong(VALUED, name) ? [] : [name, value || []].flat()));

  return followTasks(call, files[0] ?? '', () => {
    const makefile = new Makefile(call);
    const { variables, rules } = makefile;
    for (const [name, value] of Object.entries(options.has('-e', '--environment-overrides') ? inheritedBy(call) : {}))
      if (value !== undefined && !/^(SHELL|MAKE)/.test(name))
        variables.assign({ name, operator: '=', value, fixedBy: 'override' });
    for (const assignment of overrides.flatMap((each) => assignmentIn(each) ?? []))
      variables.assign({ ...assignment, fixedBy: 'command line', isExported: true });
    variables.assign({ name: 'MAKECMDGOALS', operator: '=', value: goals.join(' ') });
    variables.assign({ name: 'MAKEFILE_LIST', operator: '=', value: '' });
    const unmodelled = otherOptions(`${FLAGS} ${VALUED}`, options);
    if (unmodelled.length > 0) makefile.doubt(unmodelled);
    for (const file of [...words(call.env.MAKEFILES ?? ''), ...files])
      makefile.include(file.startsWith(`${call.cwd}/`) ? path.relative(call.cwd, file) : file);
    if (rules.has('.EXPORT_ALL_VARIABLES')) variables.assign({ name: '*', operator: '=', value: '', isExported: true });
    const build = new MakeRun(makefile, {
      oldFiles: options.values('-o', '--old-file', '--assume-old'),
      remakesAll: options.has('-B', '--always-make'),
      isApples: outer.name === 'make' && isApples(outer),
      MAKEFLAGS: [...handedOn, '--', ...overrides].map((each) => each.replaceAll(' ', '\\ ')).join(' '),
    });
    // make brings its own files up to date first, even in a rehearsal. What they then hold is not known.
    const remade = makefile.included.filter((file) => rules.has(file) && build.make(file, variables) !== false);
    if ([...unmodelled, ...remade, ...unmodelledIn(makefile)].length > 0) makefile.doubt();
    build.isRehearsal = options.has(...words(REHEARSES));
    for (const goal of goals.length > 0 ? goals : words(variables.get('.DEFAULT_GOAL') ?? ''))
      build.make(path.normalize(goal), variables);
    return joinStreams(build.outputs);
  });
}
