// Input that several commands take from the user.
import { isCancel } from '@clack/prompts';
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
