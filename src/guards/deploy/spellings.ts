// Other ways of typing one of a repo's own commands, so that `pnpm deploy:prod` answers to `npm run deploy*`.
import path from 'node:path';
import { type Options, parseOptions } from '../../support/options.ts';
import { isInside } from '../../support/paths.ts';
import { words } from '../../support/text.ts';

const FOLDER_OPTIONS = '--prefix -C --dir --cwd --directory';
const SCRIPT_RUNNER = /^(npm|pnpm|yarn|bun|turbo|lerna)$/;
const RUN_WORD = /^(run|run-script|rum|urn)$/;
const NOT_A_SCRIPT = /^(install|i|ci|add|remove|update|upgrade|exec|dlx|x|why|list|ls|info|config|outdated|audit)$/;
const TASK_RUNNER = /^(g?make|just|task|rake)$/;
const INTERPRETER = /^((ba|z|da|k)?sh|node|tsx|ts-node|python[\d.]*|ruby|perl|php)$/;

interface Spellings {
  /** The folder whose scripts it runs. */
  folder: string;
  commands: string[][];
}

const folderIn = (options: Options, cwd: string): string =>
  path.resolve(cwd, options.value(...words(FOLDER_OPTIONS)) ?? '.');

function packageScript(program: string, args: readonly string[], cwd: string): Spellings {
  const valued = `${FOLDER_OPTIONS} --workspace --filter -F --loglevel --registry ${program === 'npm' ? '-w' : ''}`;
  const options = parseOptions(args, { valued });
  const { operands } = options;
  const folder = folderIn(options, cwd);
  const own = program === 'yarn' && operands[0] === 'workspace' ? operands.slice(2) : operands;
  const [first = ''] = own;
  if (RUN_WORD.test(first)) return { folder, commands: own[1] ? [['npm', 'run', ...own.slice(1)]] : [] };
  const isScript = program === 'npm' ? /^(start|stop|restart|test)$/.test(first) : first && !NOT_A_SCRIPT.test(first);
  return { folder, commands: isScript ? [['npm', 'run', ...own]] : [] };
}

function tasks(program: string, args: readonly string[], cwd: string): Spellings {
  const options = parseOptions(args, { valued: `${FOLDER_OPTIONS} -f --file` });
  const goals = options.operands;
  return { folder: folderIn(options, cwd), commands: goals.map((_, at) => [program, ...goals.slice(at)]) };
}

/** A command in its plain forms: a package script as `npm run NAME`, one task at a time, a script by its full path. */
export function spellingsOf([typed = '', ...args]: readonly string[], cwd: string): Spellings {
  const program = path.basename(typed);
  if (SCRIPT_RUNNER.test(program)) return packageScript(program, args, cwd);
  if (TASK_RUNNER.test(program)) return tasks(program, args, cwd);
  let [script, ...rest] = typed.includes('/') ? [typed, ...args] : [];
  if (INTERPRETER.test(program)) {
    const options = parseOptions(args, { valued: '-o -r --require --import --run', stopAtOperand: true });
    const name = options.value('--run');
    if (name) return { folder: cwd, commands: [['npm', 'run', name, ...options.operands]] };
    [script, ...rest] = options.has('-n', '-c', '-m', '--check') ? [] : options.operands;
  }
  if (!script) return { folder: cwd, commands: [] };
  const file = path.resolve(cwd, script);
  return { folder: path.dirname(file), commands: [[file, ...rest]] };
}

/** The same, with a script's path given from the top of its repo. */
export const fromRoot = ([program = '', ...args]: readonly string[], root: string): string[] => [
  isInside(program, root) ? path.relative(root, program) : program,
  ...args,
];

/** A pattern as written, and in its plain form if it has one that leaves nothing out. */
export function patternSpellings(pattern: string): string[] {
  const [plain] = / -/.test(pattern) ? [] : spellingsOf(words(pattern), '/').commands;
  return plain ? [pattern, fromRoot(plain, '/').join(' ')] : [pattern];
}

/** A task runner's dry run only prints the task. */
export const isDryRun = ([program = '', ...args]: readonly string[]): boolean =>
  TASK_RUNNER.test(path.basename(program)) && parseOptions(args).has('-n', '--dry-run', '--dry', '--just-print');
