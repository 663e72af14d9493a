// In a client's own sandbox, ctx's state is read-only. Git's hooks leave their log entries in the temporary folder there,
// and the hook after the tool call, which runs outside, takes them.
import fs from 'node:fs';
import { attempt, errorCode } from '../support/errors.ts';
import { entryOf, readText } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { fileNameFor } from './pins.ts';
import { STATE_VERSION } from './store.ts';

const { O_WRONLY, O_CREAT, O_APPEND, O_NOFOLLOW, O_NONBLOCK, W_OK } = fs.constants;

const fileIn = (folder: string, session: string): string => `${folder}/ctx-log-${fileNameFor(session)}`;
const temporaryFolder = ({ env }: Host): string => env.TMPDIR || '/tmp';

function isSandboxed({ stateDir }: Host): boolean {
  try {
    fs.accessSync(stateDir, W_OK);
    return false;
  } catch (error) {
    return /^(EROFS|EPERM)$/.test(errorCode(error) ?? '');
  }
}

export function leaveEntry(host: Host, session: string, entry: object): void {
  if (!isSandboxed(host)) return;
  const flags = O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK;
  const descriptor = fs.openSync(fileIn(temporaryFolder(host), session), flags, 0o600);
  // Other users may share the folder.
  if (fs.fstatSync(descriptor).uid === process.getuid?.())
    attempt(() => fs.writeSync(descriptor, `${JSON.stringify({ version: STATE_VERSION, ...entry })}\n`));
  fs.closeSync(descriptor);
}

/** Gives each line once. `folders` are those that the sandbox may have in place of the host's temporary one. */
export function takeLeftLines(host: Host, session: string, folders: readonly string[]): string[] {
  return [temporaryFolder(host), ...folders].flatMap((folder) => {
    const file = fileIn(folder, session);
    if (entryOf(file)?.uid !== process.getuid?.()) return [];
    const taken = `${file}.${process.pid}`;
    fs.renameSync(file, taken);
    const text = readText(taken) ?? '';
    fs.unlinkSync(taken);
    return text.split('\n');
  });
}
