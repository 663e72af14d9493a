// Python, Node, Ruby, Perl and PHP: where their code comes from. inline/ reads the code itself.

import path from 'node:path';
import { DOWNLOADED, isKnown } from '../../core/unknown.ts';
import type { Call, Programs, Reader } from '../../shell/call.ts';
import { follow } from '../../shell/following.ts';
import { loadVariables } from '../../shell/loaded-secrets.ts';
import type { StoredFile } from '../../shell/stored-file.ts';
import { derivedFrom, NO_INPUT, type Stream } from '../../shell/stream.ts';
import { statOf } from '../../support/files.ts';
import { type Options, parseOptions } from '../../support/options.ts';
import { isFrameworkScript, noteScriptReset, PHP_SCRIPTS, PYTHON_SCRIPTS, RUBY_SCRIPTS } from '../databases/resets.ts';
import { editInPlace } from '../files/editors.ts';
import { noteResetByWords } from '../irreversible/command.ts';
import { sendWords } from '../outgoing-words.ts';
import { packageManager } from '../packages/node.ts';
import { manageDenoProject } from '../packages/others.ts';
import { notePublishing, PUBLISHING_VALUED } from '../packages/publishing.ts';
import { scriptAt } from '../script-file.ts';
import { variablesPrintedBy } from '../secret-output.ts';
import { serveAt } from '../served-folders.ts';
import { loadNamedPaths } from '../unknown-program.ts';
import { readInlineCode } from './inline/index.ts';
import type { Language } from './inline/tokens.ts';

/**
 * Inline code is read without its conditions, so only the agent's own programs are followed: what the session wrote, and
 * what lies in scratch outside any repo.
 */
function runProgram(call: Call, language: Language, file: StoredFile, argv: readonly string[]): void {
  const { scratch, innermost } = call.surroundings.placeOf(file.path);
  if (!file.isAuthored && (!scratch || innermost)) return;
  const locate = file.locating();
  const read = (): boolean => {
    readInlineCode(call, language, file.text, argv, (start, end) => ({
      ...locate(start, end),
      isCertain: !file.isAuthored,
    }));
    return true;
  };
  follow(call, file.path, file.at(1), read, call.files.wrote(file.path));
}

const HAS_CONDITIONS = /\b(if|unless|case|def|function|except|catch)\b/;

/** Conditions are not read, so in a stored script nothing is certain of code that has any. */
function runInline(call: Call, language: Language, code: string, argv: readonly string[]): Stream | undefined {
  const read = (): void => readInlineCode(call, language, code, argv);
  if (call.isInScript && HAS_CONDITIONS.test(code)) call.perhaps(read);
  else read();
  return variablesPrintedBy(call, code);
}

function runCode(
  call: Call,
  language: Language,
  typed: readonly string[],
  operands: readonly string[],
): Stream | undefined {
  const [file = '-', ...args] = operands;
  const start = call.earlier.length;
  let output: Stream | undefined;
  if (typed.length > 0) {
    if (typed[0]?.startsWith(DOWNLOADED)) call.emit({ kind: 'run-download', program: call.name });
    const argv = language === 'python' ? ['-c', ...operands] : ['', ...operands];
    output = runInline(call, language, typed.join('\n'), argv);
  } else if (file !== '-' || call.stdin !== NO_INPUT) {
    const script = scriptAt(call, file);
    const argv = language === 'javascript' ? ['', file, ...args] : [file, ...args];
    if (typeof script === 'string') output = runInline(call, language, script, argv);
    else if (script) runProgram(call, language, script, argv);
  }
  // The program may be ctx itself.
  if (language === 'javascript' && typed.length === 0 && call.path(file) === call.host.program)
    call.run(['ctx', ...args]);
  loadNamedPaths(call, operands);
  // Code that is typed is read instead.
  if (typed.length === 0 && file !== '-') runScriptWith(call, file, args, start);
  return output;
}

function runScriptWith(call: Call, file: string, args: readonly string[], start = call.earlier.length): void {
  const name = path.basename(file).replace(/\.\w+$/, '');
  sendWords(call.with(args), call.earlier.slice(start), name);
  if (![file, ...args].some(isFrameworkScript)) noteResetByWords(call.with(args), name);
}

/** Options end at `-c` and `-m`. */
function pythonOptions(args: readonly string[]): Options {
  const syntax = { valued: '-c -m -W -X', stopAtOperand: true };
  const last = args.findIndex((arg) => /^-[a-zA-Z]*[cm]$/.test(arg));
  const isOwn = last >= 0 && parseOptions(args.slice(0, last), syntax).operands.length === 0;
  return parseOptions(isOwn ? args.toSpliced(last + 2, 0, '--') : args, syntax);
}

const python: Reader = (call) => {
  const options = pythonOptions(call.args);
  if (options.has('-V', '--version')) return undefined;
  noteScriptReset(call, options.operands, PYTHON_SCRIPTS);
  if (options.operands[0] === 'setup.py')
    notePublishing(call, parseOptions(options.operands, { valued: PUBLISHING_VALUED }), { command: / upload( |$)/ });
  const module = options.value('-m');
  if (module === undefined) return runCode(call, 'python', options.values('-c'), options.operands);
  const files = parseOptions(options.operands, { valued: '--indent' }).operands;
  if (module === 'json.tool') return derivedFrom(call.readInputs(files.slice(0, 1)));
  if (module === 'venv') return call.write(files[0] ?? '', 'generate');
  const file = `${module.replaceAll('.', '/')}.py`;
  if (call.files.wrote(call.path(file)) || statOf(call.path(file)))
    runCode(call, 'python', [], [file, ...options.operands]);
  return call.run([module, ...options.operands]);
};

const node: Reader = (call) => {
  const options = parseOptions(
    call.args.map((arg) => (arg === '-pe' ? '-p' : arg)),
    { valued: '-e -p -r -C --eval --print --require --import --loader --env-file --input-type', stopAtOperand: true },
  );
  for (const file of options.values('--env-file')) loadVariables(call, file);
  if (options.has('-c', '--check', '-v', '--version')) return undefined;
  if (options.has('--run')) return call.run(['npm', 'run', ...options.values('--run'), ...options.operands]);
  const printing = options
    .values('-p', '--print')
    .map((code) => (/[;\n]/.test(code) || !isKnown(code) ? code : `console.log(${code})`));
  return runCode(call, 'javascript', [...options.values('-e', '--eval'), ...printing], options.operands);
};

const deno: Reader = (call) => {
  const [command, ...operands] = parseOptions(call.args).operands;
  const [source = '', ...args] = operands;
  if (command === 'eval') return runCode(call, 'javascript', [source], args);
  if (command === 'run' && source.includes(':')) runScriptWith(call, source, args);
  else if (command === 'run') runCode(call, 'javascript', [], operands);
  return manageDenoProject(call);
};

/** With `-n` or `-p`, Perl and Ruby work like sed. */
const perlOrRuby: Reader = (call) => {
  const args = call.args.map((arg) => arg.replace(/^-([a-z]*)0\d*(?=[a-zA-Z]|$)/, '-$1w'));
  const options = parseOptions(args, { valued: '-e -E -I -r', attached: '-i -M -m -F -C', stopAtOperand: true });
  const code = options.values('-e', '-E');
  const files = options.operands.slice(code.length ? 0 : 1);
  if (options.has('-i')) return editInPlace(call, files, code.join('\n'));
  // Ruby's library `un` has commands of its own, such as `httpd`.
  if (options.value('-r') === 'un') return call.run([...code, ...options.operands]);
  if (options.has('-n', '-p') || code.some((line) => /<>|\bARGF\b/.test(line)))
    return derivedFrom(call.readInputs(files));
  if (options.has('-c', '-v')) return undefined;
  noteScriptReset(call, options.operands, RUBY_SCRIPTS);
  return runCode(call, 'perl', code, options.operands);
};

const php: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-r -d -c -S -t', stopAtOperand: true });
  if (options.has('-l', '-v')) return undefined;
  // A router script decides for itself which files are served.
  if (options.operands.length === 0)
    for (const address of options.values('-S')) serveAt(call, address, options.value('-t') ?? '.');
  noteScriptReset(call, options.operands, PHP_SCRIPTS);
  return runCode(call, 'perl', options.values('-r'), options.operands);
};

export const interpreterPrograms: Programs = {
  'python pypy': python,
  'node nodejs tsx ts-node': node,
  bun: (call) => {
    const args = call.args.slice(call.args[0] === 'run' ? 1 : 0);
    return /^(-|-e|-p|--eval|--print)$/.test(args[0] ?? '') ? node(call.with(args)) : packageManager(call);
  },
  deno,
  'perl ruby': perlOrRuby,
  php,
};
