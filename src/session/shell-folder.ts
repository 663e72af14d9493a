// For a client whose shell stays where the last command left it, and that does not tell its hooks where that is.
import { isKnown } from '../core/unknown.ts';
import { digestOf, sessionFile } from '../state/pins.ts';
import { readState, removeState, writeState } from '../state/store.ts';
import { isFolder } from '../support/files.ts';
import type { Situation } from './situation.ts';

interface ShellFolder {
  /** It may be unknown. */
  folder?: string;
  /** Where the latest command will leave the shell. The user may still refuse it, or it may run in the background. */
  next?: { command: string; from: string; to: string };
}

/** A subagent has a shell of its own. */
const fileOf = ({ actor: { session = '', subagent } }: Situation): string =>
  sessionFile(session, `shell${subagent ? `-${digestOf(subagent)}` : ''}.json`);

const stored = (situation: Situation): ShellFolder => readState(situation.host, fileOf(situation)) ?? {};

const mayExist = (folder: string): boolean => !isKnown(folder) || isFolder(folder);

export function shellFolder(situation: Situation): string | undefined {
  const { folder } = stored(situation);
  return typeof folder === 'string' && mayExist(folder) ? folder : undefined;
}

export function expectShellMove(situation: Situation, command: string, from: string, to: string): void {
  const next = { command: digestOf(command), from, to };
  writeState(situation.host, fileOf(situation), { ...stored(situation), next });
}

/** The command has run. If its last folder is not there, its `cd` failed. */
export function confirmShellMove(situation: Situation, command: string): void {
  const { next } = stored(situation);
  if (next?.command === digestOf(command))
    writeState(situation.host, fileOf(situation), { folder: mayExist(next.to) ? next.to : next.from });
}

export const forgetShellFolder = (situation: Situation): boolean => removeState(situation.host, fileOf(situation));
