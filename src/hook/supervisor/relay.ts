// The session's side, for all that starts Node: git's hooks, ctx's commands, and hook lines that do not use call.sh.
import fs from 'node:fs';
import type { Reply } from '../../clients/types.ts';
import { attempt } from '../../support/errors.ts';
import { INPUT_WANTED, readStandardBytes, writeAll } from '../../support/stdio.ts';
import { MEGABYTE } from '../../support/units.ts';
import { unanswered } from './unanswered.ts';
import { decodeReply, encodeCall, type RelayedCall, TICKET_LENGTH, TICKETS } from './wire.ts';

const MAX_INPUT_BYTES = 64 * MEGABYTE;

/** Opens one end without waiting for the other, so that a supervisor that is gone shows at once. */
function openPipe(file: string, flags: number): number {
  const bothEnds = fs.openSync(file, fs.constants.O_RDWR);
  const descriptor = fs.openSync(file, flags);
  fs.closeSync(bothEnds);
  return descriptor;
}

function exchange(folder: string, call: RelayedCall): Reply | undefined {
  const { O_RDONLY, O_WRONLY } = fs.constants;
  const bytes = Buffer.alloc(TICKET_LENGTH);
  if (fs.readSync(openPipe(`${folder}/${TICKETS}`, O_RDONLY), bytes) < TICKET_LENGTH) return undefined;
  const ticket = bytes.toString();
  const answer = openPipe(`${folder}/${ticket}.out`, O_RDONLY);
  fs.writeFileSync(openPipe(`${folder}/${ticket}.in`, O_WRONLY), encodeCall(call, ticket));
  return decodeReply(fs.readFileSync(answer, 'utf8'));
}

/** Has the supervisor behind the folder of pipes answer this start of ctx. */
export async function main([folder = '', ...args]: string[], program: string): Promise<number> {
  const cwd = attempt(() => process.cwd()) ?? process.env.PWD ?? '/';
  const readInput = (): Buffer => (process.stdin.isTTY ? Buffer.alloc(0) : readStandardBytes(MAX_INPUT_BYTES));
  const send = (input: Buffer, CTX_INPUT = ''): Reply | undefined =>
    attempt(() => exchange(folder, { parentPid: process.ppid, cwd, args, env: { ...process.env, CTX_INPUT }, input }));

  // A command's input may never end, or be meant for the next command, so it is read only when asked for.
  const hasInput = args[0] === 'hook' || (args[0] === 'git-hook' && args[1] === 'pre-push');
  const input = hasInput ? readStandardBytes(MAX_INPUT_BYTES) : Buffer.alloc(0);
  const first = send(input, hasInput ? '' : 'withheld');
  const reply = first?.status === INPUT_WANTED ? send(readInput()) : first;
  const { status, stdout, stderr } =
    reply ?? unanswered(program, { args, input }, 'the ctx run that supervised this session is gone');
  writeAll(1, stdout);
  writeAll(2, stderr);
  return status;
}
