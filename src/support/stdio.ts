// Node's streams cost a hook a fifth of its time, so it uses the descriptors directly.
import fs from 'node:fs';
import { decode } from './content.ts';
import { CtxError, errorCode } from './errors.ts';
import { formatSize, MEGABYTE } from './units.ts';

export const sleep = (milliseconds: number): void =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** Repeats while a non-blocking descriptor is not ready. */
export function whenReady(transfer: () => number, pause = (): void => sleep(1)): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      pause();
    }
  }
}

/** The exit status with which a command that runs for a supervised session asks to be run again, with its input. */
export const INPUT_WANTED = 75;

/** What a hook takes, whether it reads that itself or a server does. */
export const MAX_HOOK_INPUT_BYTES = 64 * MEGABYTE;

export const readStandardInput = (maxBytes: number): string => decode(readStandardBytes(maxBytes));

export function readStandardBytes(maxBytes: number): Buffer {
  if (process.env.CTX_SUPERVISOR && process.env.CTX_INPUT === 'withheld') process.exit(INPUT_WANTED);
  const chunks: Buffer[] = [];
  for (let total = 0; total <= maxBytes; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = whenReady(() => fs.readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  throw new CtxError(`the input is larger than the limit of ${formatSize(maxBytes)}`);
}

export function writeAll(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let done = 0; done < bytes.length; ) done += whenReady(() => fs.writeSync(descriptor, bytes, done));
  } catch (error) {
    if (errorCode(error) !== 'EPIPE') throw error;
  }
}
