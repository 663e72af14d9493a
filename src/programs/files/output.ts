// Programs whose output other commands are built from.

import path from 'node:path';
import { ENVIRONMENT, isKnown, UNKNOWN } from '../../core/unknown.ts';
import { formatted, unescaped } from '../../shell/builtins.ts';
import type { Call, Programs, Reader } from '../../shell/call.ts';
import { printed, showVariables } from '../../shell/loaded-secrets.ts';
import { textStream } from '../../shell/stream.ts';
import { statOf } from '../../support/files.ts';
import { parseOptions } from '../../support/options.ts';
import { harmless, understoodWith } from '../understood.ts';

const echo: Reader = (call) => {
  const firstText = call.args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = call.args.slice(0, firstText < 0 ? undefined : firstText).join('');
  const text = firstText < 0 ? '' : call.args.slice(firstText).join(' ');
  return printed(call, (flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n'));
};

const mktemp: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-p --suffix' });
  const [template] = options.operands;
  const isInTemporary = !template || options.has('-t', '-p', '--tmpdir');
  const folder = options.value('-p', '--tmpdir') || (isInTemporary ? call.env.TMPDIR || '/tmp' : '.');
  // A made-up name that is known, so that later commands can be followed into it.
  const name = (template ?? 'tmp.XXX').replace(/X{3,}|$/, `mktemp${call.commandCount}`);
  const file = call.in(folder).path(name);
  call.write(file, 'create');
  if (options.has('-d', '--directory')) call.files.storeFolder(file);
  else call.files.store(file, textStream(''));
  return `${file}\n`;
};

export function locateProgram(name: string, { env }: Call): string {
  const candidates = (env.PATH ?? '').split(':').map((folder) => `${folder}/${name}`);
  return candidates.find((file) => isKnown(file) && statOf(file)?.isFile()) ?? `${UNKNOWN}/${name}`;
}

const ofOperand =
  (compute: (operand: string, call: Call, rest: string[]) => string): Reader =>
  (call) => {
    const [operand = '', ...rest] = parseOptions(call.args).operands;
    return `${compute(operand, call, rest)}\n`;
  };

const printing: Programs = {
  echo,
  print(call) {
    const options = parseOptions(call.args, { valued: '-u -f -C', stopAtOperand: true });
    return printed(call, `${options.operands.join(options.has('-l') ? '\n' : ' ')}\n`);
  },
  printf: (call) => printed(call, formatted(call.args)),
  pwd: (call) => `${call.args.includes('-P') ? call.path('.') : call.cwd}\n`,
  dirname: ofOperand((file) =>
    isKnown(file) ? path.dirname(file) : file.includes('/') ? `${file}${UNKNOWN}` : UNKNOWN,
  ),
  basename: ofOperand((file, _, [suffix]) => (isKnown(file) ? path.basename(file, suffix) : UNKNOWN)),
  'realpath readlink': ofOperand((file, call) =>
    call.args.some((arg) => arg.startsWith('--rel')) ? UNKNOWN : call.path(file),
  ),
  which: ofOperand(locateProgram),
  printenv: (call) => showVariables(call, parseOptions(call.args).operands),
  'wait sleep true false test [ date seq whoami id uname hostname nproc type': () => UNKNOWN,
  ps: ({ args: [first = ''] }) => (/^((?=.*e)[a-z]+|-(?=.*E)\w+)$/.test(first) ? ENVIRONMENT : UNKNOWN),
  'pgrep umask ulimit disown expr tput clear df free uptime lsof': () => UNKNOWN,
};

export const outputPrograms: Programs = {
  ...harmless(printing),
  mktemp: understoodWith('-d -p -t -q --directory', mktemp),
  // These start or stop a program, or change what later words mean.
  'kill hash shopt alias jobs': () => UNKNOWN,
};
