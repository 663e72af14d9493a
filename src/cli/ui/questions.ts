// Input that several commands take from the user.
import { isCancel, select, text } from '@clack/prompts';
import { nameSchema } from '../../registry/schema.ts';
import { CtxError } from '../../support/errors.ts';
import { isFolder, statOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { expandHome, joinPath, realPath } from '../../support/paths.ts';

/** Prompts go to standard error, which keeps standard output for results. */
export const ON_SCREEN = { output: process.stderr };

/** The answer to a prompt. Escape and Ctrl-C end the command. */
export async function answerTo<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new CtxError('Nothing was changed.');
  return answer as Exclude<T, symbol>;
}

export const typedPath = (host: Host, typed: string): string =>
  realPath(joinPath(host.cwd, expandHome(typed, host.home)));

export function requireFolder(host: Host, typed: string): string {
  const folder = typedPath(host, typed);
  if (!isFolder(folder)) throw new CtxError(`${typed} ${statOf(folder) ? 'is not a folder' : 'does not exist'}.`);
  return folder;
}

export function askName(message: string, taken: readonly string[], initialValue?: string): Promise<string> {
  const validate = (typed = ''): string | undefined =>
    typed !== initialValue && taken.includes(typed)
      ? 'That name is taken.'
      : nameSchema.safeParse(typed).error?.issues[0]?.message;
  return answerTo(text({ message, initialValue, validate, ...ON_SCREEN }));
}

/** One of these contexts, the first by default, or a new one. */
export async function askContext(message: string, names: readonly string[]): Promise<string> {
  const options = [
    ...[...new Set(names)].map((value) => ({ value, label: value })),
    { value: '', label: 'A new context…' },
  ];
  const chosen = await answerTo(select({ message, options, maxItems: 12, ...ON_SCREEN }));
  return chosen || askName('Its name', names);
}
