// `ctx git-hook NAME ARGS...`, which the installed git hooks run.
import { CLIENTS } from '../../clients/index.ts';
import { GIT_HOOKS } from '../../git/hook-names.ts';
import { createHost } from '../../support/host.ts';
import { readStandardInput, writeAll } from '../../support/stdio.ts';
import { printable } from '../../support/text.ts';
import { MEGABYTE } from '../../support/units.ts';
import { answerGit } from './answer.ts';

const MAX_INPUT_BYTES = 64 * MEGABYTE;

export async function main([name, ...args]: string[], program: string): Promise<number> {
  const hook = GIT_HOOKS.find((each) => each === name);
  if (!hook) {
    writeAll(2, `ctx git-hook is run by git, as one of: ${GIT_HOOKS.join(', ')}. ctx install sets that up.\n`);
    return 2;
  }
  const { refused, lines } = await answerGit(createHost(program, CLIENTS), hook, args, () =>
    readStandardInput(MAX_INPUT_BYTES),
  );
  writeAll(2, printable(lines.map((line) => `${line}\n`).join('')));
  return refused ? 1 : 0;
}
