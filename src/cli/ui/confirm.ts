import { confirm, isCancel } from '@clack/prompts';
import { Flags } from '@oclif/core';
import { CtxError } from '../../support/errors.ts';

export const yesFlag = Flags.boolean({ char: 'y', description: 'Do not ask for confirmation.' });

export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Returns if the user agrees or gave --yes, and throws otherwise. */
export async function requireConsent(question: string, yes: boolean): Promise<void> {
  if (yes) return;
  if (!isInteractive())
    throw new CtxError('There is no terminal to ask on, so nothing was changed. Add --yes to go ahead.');
  const answer = await confirm({ message: question, output: process.stderr });
  if (isCancel(answer) || !answer) throw new CtxError('Nothing was changed.');
}
