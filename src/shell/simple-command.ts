// One simple command: its assignments, words and redirections, then a function, a builtin or a program.

import path from 'node:path';
import { DOWNLOADED, isKnown, LOADED, UNKNOWN } from '../core/unknown.ts';
import { BUILTINS, DECLARING_BUILTINS, formatted, READING_BUILTINS } from './builtins.ts';
import type { Frame, Outcome, Shell } from './frame.ts';
import { loadVariables } from './loaded-secrets.ts';
import { redirected } from './redirections.ts';
import { NO_INPUT } from './stream.ts';
import type { Assignment, Command } from './syntax.ts';
import { expandFields, expandText } from './words.ts';

/** These take `$(cat .env)` as variables, and show nothing. */
const LOADING_BUILTINS = [...DECLARING_BUILTINS, 'eval', 'source', '.'];

function isSweeping({ name, args }: Command, { scope }: Frame, { programs, trace }: Shell): boolean {
  const words = [name, ...args].map((word) => (word?.type === 'Word' ? word.value : ''));
  return programs.isSweeping(words, () => trace.surroundings.isScratch(scope.cwd));
}

function assignedValue({ name, value, append, index }: Assignment, frame: Frame, shell: Shell): string | string[] {
  const expansion = shell.expansion(frame, true);
  const before = append ? (frame.scope.get(name) ?? '') : '';
  if (value.type === 'ArrayValue') {
    return [...[before].flat().filter(Boolean), ...value.elements.flatMap((word) => expandFields(word, expansion))];
  }
  const text = expandText(value, expansion);
  return index ? UNKNOWN : `${before}${text}`;
}

function expandWords(node: Command, frame: Frame, shell: Shell): string[] {
  if (!node.name) return [];
  const { name, args } = node;
  const prints = name.value === 'echo' || name.value === 'printf';
  return [name, ...args].flatMap((word, index, words) => {
    const isCaptured =
      LOADING_BUILTINS.includes(name.value) || shell.programs.hidesWord(name.value, words[index - 1]?.text ?? '');
    if (word.type === 'Word') return expandFields(word, { ...shell.expansion(frame, isCaptured), prints });
    frame.scope.set(word.name, assignedValue(word, frame, shell));
    return word.name;
  });
}

export function runSimpleCommand(node: Command, frame: Frame, shell: Shell): Outcome {
  const { strandedIn } = frame.scope;
  if (strandedIn && isSweeping(node, frame, shell)) {
    const scope = Object.assign(frame.scope.fork(), { cwd: strandedIn, strandedIn: undefined });
    return runSimpleCommand(node, { ...frame, scope }, shell);
  }
  const argv = expandWords(node, frame, shell);
  const assignments = node.prefix.filter((each) => each.type === 'Assignment');
  // Assignments before a command last for that command only.
  const isTemporary = argv.length > 0 && assignments.length > 0 && !BUILTINS.has(argv[0] ?? '');
  const own = isTemporary ? { ...frame, scope: frame.scope.fork() } : frame;
  for (const each of assignments) own.scope.set(each.name, assignedValue(each, own, shell), isTemporary);

  let status: Outcome['status'];
  const [name = ''] = argv;
  const inputUse = READING_BUILTINS.includes(name) || shell.programs.hidesInput(name) ? 'load' : 'show';
  const output = redirected(node.redirects, shell.call(['sh'], frame), shell.expansion(frame), inputUse, (stdin) => {
    // `$(< file)` is the file's content.
    if (argv.length === 0) return stdin === frame.stdin ? NO_INPUT : stdin;
    const outcome = dispatch(argv, { ...own, stdin }, shell);
    status = outcome.status;
    return outcome.output;
  });
  return { output, status };
}

function dispatch(argv: readonly string[], frame: Frame, shell: Shell): Outcome {
  const [name = '', ...args] = argv;
  const { scope } = frame;
  const body = scope.functions.get(name);
  if (body) {
    const { positional } = scope;
    scope.positional = [...positional.slice(0, 1), ...args];
    // A recursive call adds no new kind of effect.
    scope.functions.delete(name);
    const { output } = shell.run(body, frame);
    scope.functions.set(name, body);
    scope.positional = positional;
    return { output };
  }
  if ((name === 'builtin' || name === 'command') && BUILTINS.has(args[0] ?? '')) return dispatch(args, frame, shell);
  if (name === 'eval') return evaluate(args.join(' '), name, frame, shell);
  if (name === 'source' || name === '.') return sourceFile(argv, frame, shell);
  if (name === 'trap' && args.length > 1) return shell.source(args[0] ?? '', { ...frame, scope: scope.fork() });
  if (name === 'printf' && args[0] === '-v') {
    scope.set(args[1] ?? '', formatted(args.slice(2)));
    return { output: NO_INPUT };
  }
  const builtin = BUILTINS.get(name);
  if (!builtin) {
    const output = shell.startProgram(argv, frame, {});
    return { output, status: name === 'false' ? false : undefined };
  }
  const status = builtin(shell.call(argv, frame), scope);
  if (name === 'unset' || DECLARING_BUILTINS.includes(name)) shell.programs.noteVariables(shell.call(argv, frame));
  return { output: NO_INPUT, status };
}

function evaluate(source: string, program: string, frame: Frame, shell: Shell): Outcome {
  if (source.startsWith(DOWNLOADED)) shell.trace.emit({ kind: 'run-download', program });
  return source.includes(LOADED) ? { output: NO_INPUT } : shell.source(source, frame);
}

function sourceFile(argv: readonly string[], frame: Frame, shell: Shell): Outcome {
  const [name = '', file = ''] = argv;
  const call = shell.call(argv, frame);
  const content = loadVariables(call, file);
  if (content.files.length === 0) return evaluate(content.text(), name, frame, shell);
  // A virtual environment's script only sets PATH; any other may set anything.
  if (isKnown(file) && !path.basename(file).startsWith('activate')) call.files.markUncertain();
  return { output: NO_INPUT };
}
