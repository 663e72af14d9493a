// The session's side, for all that starts Node: ctx's commands, and calls that caller.sh could not carry.
import fs from 'node:fs';
import type { Reply } from '../../clients/types.ts';
import { attempt } from '../../support/errors.ts';
import { currentStamp } from '../../support/files.ts';
import {
  INPUT_WANTED,
  MAX_HOOK_INPUT_BYTES,
  readStandardBytes,
  sleep,
  whenReady,
  writeAll,
} from '../../support/stdio.ts';
import { unanswered } from './unanswered.ts';
import { decodeReply, encodeCall, PULSE, type RelayedCall, TICKET_LENGTH, TICKET_TRIES, TICKETS } from './wire.ts';

/** As long as caller.sh waits under ctx run. */
const PATIENCE_MS = 10_000;
const POLL_MS = 2;

/** Throws if the supervisor is gone, or shows no sign of life. */
function exchange(folder: string, call: RelayedCall): Reply | undefined {
  const { O_RDONLY, O_WRONLY, O_NONBLOCK } = fs.constants;
  const open = (name: string, flags: number): number => fs.openSync(`${folder}/${name}`, flags | O_NONBLOCK);
  let [pulse, missed]: [string | undefined, number] = [undefined, 0];
  function pause(): void {
    const now = currentStamp(`${folder}/${PULSE}`);
    [pulse, missed] = [now, now === pulse ? missed + 1 : 0];
    if (missed * POLL_MS > PATIENCE_MS) throw new Error('no pulse');
    sleep(POLL_MS);
  }
  function read(descriptor: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    const count = whenReady(() => fs.readSync(descriptor, bytes), pause);
    return bytes.subarray(0, count);
  }

  const tickets = open(TICKETS, O_RDONLY);
  let ticket = '';
  for (let tries = TICKET_TRIES; tries > 0 && !fs.existsSync(`${folder}/${ticket}.in`); tries--)
    ticket = read(tickets, TICKET_LENGTH).toString().trimEnd();
  const [answer, request] = [open(`${ticket}.out`, O_RDONLY), open(`${ticket}.in`, O_WRONLY)];
  const bytes = encodeCall(call, ticket);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => fs.writeSync(request, bytes, done), pause);
  const chunks: Buffer[] = [];
  do chunks.push(read(answer, 65_536));
  while (chunks.at(-1)?.length);
  return decodeReply(Buffer.concat(chunks).toString());
}

/** Has the supervisor behind the folder of pipes answer this start of ctx. */
export async function main([folder = '', ...args]: string[], program: string): Promise<number> {
  const cwd = attempt(() => process.cwd()) ?? process.env.PWD ?? '/';
  const readInput = (): Buffer => (process.stdin.isTTY ? Buffer.alloc(0) : readStandardBytes(MAX_HOOK_INPUT_BYTES));
  const send = (input: Buffer, CTX_INPUT = ''): Reply | undefined =>
    attempt(() => exchange(folder, { parentPid: process.ppid, cwd, args, env: { ...process.env, CTX_INPUT }, input }));

  // A command's input may never end, or be meant for the next command, so it is read only when asked for.
  const hasInput = args[0] === 'hook' || (args[0] === 'git-hook' && args[1] === 'pre-push');
  const input = hasInput ? readStandardBytes(MAX_HOOK_INPUT_BYTES) : Buffer.alloc(0);
  const first = process.env.CTX_UNANSWERED ? undefined : send(input, hasInput ? '' : 'withheld');
  const reply = first?.status === INPUT_WANTED ? send(readInput()) : first;
  const { status, stdout, stderr } =
    reply ??
    unanswered(program, { args, input }, 'the ctx run that supervises this session is gone, or does not answer');
  writeAll(1, stdout);
  writeAll(2, stderr);
  return status;
}
