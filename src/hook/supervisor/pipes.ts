// The server's side of the pipes. Each ticket has a pair of its own, which serves one call.

import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import type { Reply } from '../../clients/types.ts';
import { attempt, messageOf } from '../../support/errors.ts';
import type { Env } from '../../support/host.ts';
import { MAX_HOOK_INPUT_BYTES } from '../../support/stdio.ts';
import { formatSize, MEGABYTE } from '../../support/units.ts';
import {
  decodeCall,
  encodeReply,
  JUDGE_COLD,
  PULSE,
  type RelayedCall,
  TICK_MS,
  TICKET_LENGTH,
  TICKETS,
} from './wire.ts';

const { O_RDWR, O_WRONLY, O_NONBLOCK } = fs.constants;
/** Node cannot make a named pipe, so one mkfifo makes many. */
const BATCH = 32;
const MAX_UNUSED = 4 * BATCH;
/** With room for the arguments and the variables. */
const MAX_CALL_BYTES = MAX_HOOK_INPUT_BYTES + 2 * MEGABYTE;
/** A caller that was killed halfway never ends its call. */
const SILENCE_LIMIT_MS = 60_000;
const RETRY_MS = 1000;
const POLL_MS = 2;
const CHUNK_BYTES = 65_536;

const refusal = (cause: string): Reply => ({ status: 2, stdout: '', stderr: `ctx stopped this call: ${cause}.\n` });

/** Every read goes here first. */
const arrived = Buffer.allocUnsafe(CHUNK_BYTES);
const copied = (length: number): Buffer => Buffer.from(arrived.subarray(0, length));

/** What a non-blocking pipe holds now. */
const drain = (descriptor: number): Buffer => copied(attempt(() => fs.readSync(descriptor, arrived)) ?? 0);

/** Closes the pipe. Most replies fit into it, and a stream costs far more than the write. */
async function send(descriptor: number, reply: Reply): Promise<void> {
  const bytes = Buffer.from(encodeReply(reply));
  const rest = bytes.subarray(attempt(() => fs.writeSync(descriptor, bytes)) ?? 0);
  if (rest.length === 0) return fs.closeSync(descriptor);
  const response = new net.Socket({ fd: descriptor, readable: false });
  // On macOS, nothing tells a writer that its reader has died.
  response.setTimeout(SILENCE_LIMIT_MS, () => response.destroy());
  await new Promise((written) => response.on('error', () => {}).write(rest, written));
  response.destroy();
}

export class Pipes {
  private tickets = -1;
  private issued = 0;
  private taken = 0;
  private isIssuing = false;
  private openCalls = 0;
  private lastCall = Date.now();
  /** By a ticket's number, what removes its pair. */
  private readonly unused = new Map<number, () => void>();

  constructor(
    private readonly folder: string,
    private readonly env: Env,
    private readonly answer: (call: RelayedCall, ticket: string) => Promise<Reply>,
  ) {}

  /** They stay open until the process ends. */
  async open(): Promise<void> {
    this.beat();
    await this.make([TICKETS]);
    this.tickets = this.hold(TICKETS);
    await this.issue();
    setInterval(() => this.tick(), TICK_MS).unref();
  }

  /** Milliseconds since it last had work. */
  idleFor(): number {
    return this.openCalls > 0 ? 0 : Date.now() - this.lastCall;
  }

  private beat(): void {
    fs.writeFileSync(`${this.folder}/${PULSE}`, `${Date.now()}\n`, { mode: 0o600 });
  }

  private tick(): void {
    if (this.isIssuing || this.idleFor() < TICK_MS) attempt(() => this.beat());
    // Callers may have taken tickets and died.
    const left = drain(this.tickets);
    if (left.length > 0) fs.writeSync(this.tickets, left);
    this.taken = this.issued - Math.ceil(left.length / TICKET_LENGTH);
    this.dropUnused();
    this.refill();
  }

  /** A caller uses its ticket at once, so one that lies far behind the latest is lost. */
  private dropUnused(): void {
    for (const [number, drop] of this.unused) {
      if (number > this.taken - MAX_UNUSED) return;
      this.unused.delete(number);
      drop();
    }
  }

  private async make(names: string[]): Promise<void> {
    const options = { cwd: this.folder, env: this.env, stdio: 'ignore' } as const;
    const [status] = await once(spawn('mkfifo', ['-m', '600', ...names], options), 'exit');
    if (status !== 0) throw new Error(`mkfifo could not make pipes in ${this.folder}`);
  }

  private hold(name: string): number {
    return fs.openSync(`${this.folder}/${name}`, O_RDWR | O_NONBLOCK);
  }

  private async issue(): Promise<void> {
    const tickets = Array.from({ length: BATCH }, () => randomBytes((TICKET_LENGTH - 1) / 2).toString('hex'));
    await this.make(tickets.flatMap((ticket) => [`${ticket}.in`, `${ticket}.out`]));
    for (const ticket of tickets) {
      this.listen(ticket, ++this.issued);
      fs.writeSync(this.tickets, `${ticket}\n`);
    }
  }

  /** Tickets go out in order, so one that is taken and never used holds nothing up. */
  private refill(): void {
    if (this.isIssuing || this.issued - this.taken > BATCH / 2) return;
    this.isIssuing = true;
    const again = (): void => {
      this.isIssuing = false;
      this.refill();
    };
    this.issue().then(again, () => setTimeout(again, RETRY_MS));
  }

  private listen(ticket: string, number: number): void {
    const [input, output] = [`${this.folder}/${ticket}.in`, `${this.folder}/${ticket}.out`];
    const [incoming, held] = [this.hold(`${ticket}.in`), this.hold(`${ticket}.out`)];
    const openOutput = (): number | undefined => attempt(() => fs.openSync(output, O_WRONLY | O_NONBLOCK));
    let chunks: Buffer[] = [];
    let [size, tail] = [0, ''];
    let silence: NodeJS.Timeout | undefined;
    let poll: NodeJS.Timeout | undefined;

    const finish = async (reply: () => Promise<Reply>): Promise<void> => {
      clearTimeout(silence);
      clearInterval(poll);
      request.destroy();
      const stopgap = openOutput();
      fs.closeSync(held);
      // This fails if the caller has gone. Its call must then leave no trace.
      const descriptor = openOutput();
      if (stopgap !== undefined) fs.closeSync(stopgap);
      if (descriptor !== undefined) await send(descriptor, await reply().catch((error) => refusal(messageOf(error))));
      chunks = [];
      for (const file of [input, output]) attempt(() => fs.unlinkSync(file));
      if (size > 0) this.openCalls--;
      this.lastCall = Date.now();
    };
    const refuse = (cause: string): void => void finish(async () => refusal(cause));

    const begin = (): void => {
      this.openCalls++;
      this.unused.delete(number);
      this.taken = Math.max(this.taken, number);
      this.refill();
    };
    const awaitRest = (): void => {
      silence = silence?.refresh() ?? setTimeout(() => refuse('its input never ended'), SILENCE_LIMIT_MS);
      // On macOS, a write that is larger than the pipe wakes no reader. A call starts with a small one.
      poll ??= setInterval(() => receive(drain(incoming)), POLL_MS);
    };
    const receive = (chunk: Buffer): void => {
      if (chunk.length === 0) return;
      if (size === 0) begin();
      size += chunk.length;
      if (size <= MAX_CALL_BYTES) chunks.push(chunk);
      tail = (tail + chunk.subarray(-ticket.length).toString('latin1')).slice(-ticket.length);
      if (tail !== ticket) awaitRest();
      else if (size > MAX_CALL_BYTES)
        refuse(`the input is larger than the limit of ${formatSize(MAX_HOOK_INPUT_BYTES)}`);
      else void finish(answered);
    };
    const answered = async (): Promise<Reply> => {
      const call = decodeCall(Buffer.concat(chunks).subarray(0, -ticket.length));
      return call ? this.answer(call, ticket) : JUDGE_COLD;
    };
    this.unused.set(number, () => void finish(async () => JUDGE_COLD));
    const callback = (length: number): boolean => {
      receive(copied(length));
      return true;
    };
    const reading: net.ConnectOpts = { onread: { buffer: arrived, callback } };
    const request = new net.Socket({ fd: incoming, writable: false, ...reading });
    request.on('error', (error) => refuse(error.message));
  }
}
