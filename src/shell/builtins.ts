// The commands that change the shell itself.

import path from 'node:path';
import { isKnown, LOADED, UNKNOWN } from '../core/unknown.ts';
import { parseOptions } from '../support/options.ts';
import type { Call } from './call.ts';
import { type Status, testStatus } from './conditions.ts';
import { getopts } from './getopts.ts';
import { hasHarmlessNames, showVariables } from './loaded-secrets.ts';
import { variableValue } from './parameters.ts';
import type { Scope } from './scope.ts';
import { NO_INPUT, type Stream } from './stream.ts';

type Builtin = (call: Call, scope: Scope) => Status;

function enter(call: Call, scope: Scope, folder: string): Status {
  // Like the shell, fold `..` before following symlinks.
  const isPlain = isKnown(folder) && (folder.startsWith('/') || isKnown(scope.cwd));
  const target = isPlain ? path.resolve(scope.cwd, folder) : call.path(folder);
  call.emit({ kind: 'read', path: call.path(target), use: 'list' });
  scope.set('OLDPWD', scope.cwd);
  scope.cwd = target;
  scope.strandedIn = undefined;
  return undefined;
}

const changeFolder: Builtin = (call, scope) => {
  const [folder] = parseOptions(call.args).operands;
  if (folder !== undefined && folder !== '-') return enter(call, scope, folder || '.');
  return enter(call, scope, String(folder ? (scope.variables.get('OLDPWD') ?? UNKNOWN) : variableValue('HOME', scope)));
};

const pushFolder: Builtin = (call, scope) => {
  const folder = parseOptions(call.args).operands[0] ?? scope.folderStack.pop() ?? UNKNOWN;
  scope.folderStack.push(scope.cwd);
  return enter(call, scope, folder);
};

const declare: Builtin = (call, scope) => {
  const options = parseOptions(call.args);
  const isExported = (call.name === 'export' && !options.has('-n')) || options.has('-x');
  for (const operand of options.operands) {
    const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    if (name && value !== undefined) scope.set(name, value);
    if (name && isExported) scope.exported.add(name);
  }
  return true;
};

const unset: Builtin = (call, scope) => {
  for (const name of parseOptions(call.args).operands) scope.set(name, undefined, true);
  return true;
};

const set: Builtin = (call, scope) => {
  const { args } = call;
  if (args.some((arg) => /^-\w*e/.test(arg) || arg === 'errexit')) scope.exitsOnError = true;
  if (args.includes('--')) scope.positional = [...scope.positional.slice(0, 1), ...args.slice(args.indexOf('--') + 1)];
  return true;
};

const shift: Builtin = ({ args }, scope) => {
  const [name = UNKNOWN, ...rest] = scope.positional;
  // Unknown text at the end may stand for any number of arguments.
  const kept = isKnown(args[0] ?? '') ? rest.slice(Number(args[0] ?? 1)) : [UNKNOWN];
  scope.positional = [name, ...(kept.length === 0 && rest.at(-1) === UNKNOWN ? [UNKNOWN] : kept)];
  return undefined;
};

const statusOf = (code: string | undefined): Status => (code !== undefined && isKnown(code) ? code === '0' : undefined);

const exit: Builtin = ({ args }, scope) => {
  const status = statusOf(args[0]);
  scope.ending = status === false ? 'fail' : 'exit';
  return status;
};

const leave: Builtin = ({ args }, scope) => {
  if (scope.locals) scope.ending = 'return';
  return statusOf(args[0]);
};

const leaveLoop: Builtin = ({ name }, scope) => {
  if (scope.loopDepth > 0) scope.ending = name === 'break' ? 'break' : 'continue';
  return true;
};

const calculateInto: Builtin = ({ args }, scope) => {
  for (const arg of args) scope.set(/\w+/.exec(arg)?.[0] ?? '', UNKNOWN);
  return undefined;
};

const readLine: Builtin = (call, scope) => {
  const options = parseOptions(call.args, { valued: '-d -n -N -p -t -u -a' });
  const names = [...options.operands, ...options.values('-a')];
  if (names.length === 0 && call.name === 'read') names.push('REPLY');
  const text = call.stdin.text();
  const [line = ''] = text.split('\n', 1);
  const fields = line.trim().split(/[ \t]+/);
  const hasOwnSeparator = Boolean(scope.variables.get('IFS')) && names.length > 1;
  const isFollowed = call.name === 'read' && line !== '' && !options.has('-a') && !hasOwnSeparator;
  if (text.includes(LOADED)) call.load(call.stdin);
  const startsWithName =
    hasOwnSeparator && scope.variables.get('IFS') === '=' && line === LOADED && hasHarmlessNames(call);
  for (const [index, name] of names.entries()) {
    const value =
      names.length === 1
        ? line.trim()
        : fields.slice(index, index === names.length - 1 ? undefined : index + 1).join(' ');
    const isSure = isFollowed && (names.length === 1 || isKnown(line));
    scope.set(name, isSure ? value : line.includes(LOADED) && !(startsWithName && index === 0) ? LOADED : UNKNOWN);
  }
  return undefined;
};

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '0': '\n', '\\': '\\' };
export const unescaped = (text: string): string =>
  text.replace(/\\([ntr0\\])/g, (_, letter: string) => ESCAPES[letter] ?? '');

/** What `printf` makes of its arguments. */
export function formatted(args: readonly string[]): string {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  const template = unescaped(format);
  let used = 0;
  let text = '';
  do {
    text += template.replace(/%[-+ #\d.]*([a-zA-Z%])/g, (_, type: string) =>
      type === '%' ? '%' : (values[used++] ?? ''),
    );
  } while (used > 0 && used < values.length);
  return text;
}

export const READING_BUILTINS = ['read', 'mapfile', 'readarray'];
export const DECLARING_BUILTINS = ['export', 'declare', 'typeset', 'local', 'readonly'];

/** What a builtin prints: `set` and `export -p` list the variables. */
export function builtinOutput(call: Call): Stream {
  const { name, args } = call;
  if (name === 'set') return args.length === 0 ? showVariables(call) : NO_INPUT;
  if (!DECLARING_BUILTINS.includes(name)) return NO_INPUT;
  const options = parseOptions(args);
  const lists = options.has('-p') || (options.operands.length === 0 && !options.has('-f', '-F'));
  return lists ? showVariables(call, options.operands, 'declare -x ') : NO_INPUT;
}

export const BUILTINS = new Map<string, Builtin>([
  ['cd', changeFolder],
  ['pushd', pushFolder],
  ['popd', (call, scope) => enter(call, scope, scope.folderStack.pop() ?? '.')],
  ...DECLARING_BUILTINS.map((name) => [name, declare] as const),
  ['unset', unset],
  ['set', set],
  ['shift', shift],
  ['getopts', getopts],
  ['exit', exit],
  ['return', leave],
  ['break', leaveLoop],
  ['continue', leaveLoop],
  ['let', calculateInto],
  ...READING_BUILTINS.map((name) => [name, readLine] as const),
  ['test', (call) => testStatus(call.args, call)],
  ['[', (call) => testStatus(call.args.slice(0, -1), call)],
  ['true', () => true],
  [':', () => true],
]);
