import { GIT_HOOKS } from '../../git/checkout.ts';
import { readStandardInput, writeAll } from '../../support/stdio.ts';
import { printable } from '../../support/text.ts';
import { MEGABYTE } from '../../support/units.ts';
import { createHost } from '../host.ts';
import { answerGit } from './answer.ts';

const MAX_INPUT_BYTES = 64 * MEGABYTE;

export async function main([name, ...args]: string[], program: string): Promise<number> {
  const hook = GIT_HOOKS.find((each) => each === name);
  if (!hook) {
    writeAll(2, `ctx git-hook is run by git, as one of: ${GIT_HOOKS.join(', ')}. ctx install sets that up.\n`);
    return 2;
  }
  const { refused, lines } = await answerGit(createHost(program), hook, args, () => readStandardInput(MAX_INPUT_BYTES));
  writeAll(2, printable(lines.map((line) => `${line}\n`).join('')));
  return refused ? 1 : 0;
}
