// The supervisor's side of the pipes. Each ticket has a pair of its own, which serves one call.

import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import net from 'node:net';
import { promisify } from 'node:util';
import type { Reply } from '../../clients/types.ts';
import { attempt, messageOf } from '../../support/errors.ts';
import type { Env } from '../../support/host.ts';
import { formatSize, MEGABYTE } from '../../support/units.ts';
import { decodeCall, encodeReply, type RelayedCall, TICKET_LENGTH, TICKETS } from './wire.ts';

const { O_RDWR, O_WRONLY, O_NONBLOCK } = fs.constants;
/** Node cannot make a named pipe, so one mkfifo makes many. */
const BATCH = 32;
const MAX_CALL_BYTES = 66 * MEGABYTE;
/** A caller that was killed halfway never ends its call. */
const SILENCE_LIMIT_MS = 60_000;
const RETRY_MS = 1000;

const refusal = (cause: string): Reply => ({ status: 2, stdout: '', stderr: `ctx stopped this call: ${cause}.\n` });

export class Pipes {
  private tickets = -1;
  private issued = 0;
  private taken = 0;
  private isIssuing = false;

  constructor(
    private readonly folder: string,
    private readonly env: Env,
    private readonly answer: (call: RelayedCall) => Promise<Reply>,
  ) {}

  /** They stay open until the process ends. */
  async open(): Promise<void> {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(`${this.folder}/nul`, '\0', { mode: 0o600 });
    await this.make([TICKETS]);
    this.tickets = this.hold(TICKETS);
    await this.issue();
  }

  private async make(names: string[]): Promise<void> {
    await promisify(execFile)('mkfifo', ['-m', '600', ...names], { cwd: this.folder, env: this.env });
  }

  private hold(name: string): number {
    return fs.openSync(`${this.folder}/${name}`, O_RDWR | O_NONBLOCK);
  }

  private async issue(): Promise<void> {
    const tickets = Array.from({ length: BATCH }, () => randomBytes(TICKET_LENGTH / 2).toString('hex'));
    await this.make(tickets.flatMap((ticket) => [`${ticket}.in`, `${ticket}.out`]));
    for (const ticket of tickets) {
      this.listen(ticket, ++this.issued);
      fs.writeSync(this.tickets, ticket);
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
    const held = this.hold(`${ticket}.out`);
    const request = new net.Socket({ fd: this.hold(`${ticket}.in`), writable: false });
    let chunks: Buffer[] = [];
    let size = 0;
    const finish = async (reply: () => Promise<Reply>): Promise<void> => {
      request.destroy();
      const text = encodeReply(await reply().catch((error) => refusal(messageOf(error))));
      chunks = [];
      // This fails if the caller has gone.
      const descriptor = attempt(() => fs.openSync(`${this.folder}/${ticket}.out`, O_WRONLY | O_NONBLOCK));
      fs.closeSync(held);
      for (const end of ['in', 'out']) attempt(() => fs.unlinkSync(`${this.folder}/${ticket}.${end}`));
      if (descriptor === undefined) return;
      const response = new net.Socket({ fd: descriptor, readable: false });
      response.on('error', () => {}).write(text, () => response.destroy());
    };
    const refuse = (cause: string): void => void finish(async () => refusal(cause));

    let tail = '';
    request.on('error', (error) => refuse(error.message));
    request.once('data', () => {
      request.setTimeout(SILENCE_LIMIT_MS, () => refuse('its input never ended'));
      this.taken = Math.max(this.taken, number);
      this.refill();
    });
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_CALL_BYTES) chunks.push(chunk);
      tail = (tail + chunk.subarray(-TICKET_LENGTH).toString('latin1')).slice(-TICKET_LENGTH);
      if (tail !== ticket) return;
      if (size > MAX_CALL_BYTES) refuse(`the input is larger than the limit of ${formatSize(64 * MEGABYTE)}`);
      else void finish(async () => this.answer(decodeCall(Buffer.concat(chunks).subarray(0, -TICKET_LENGTH))));
    });
  }
}
