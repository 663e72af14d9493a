// Node's streams cost a hook a fifth of its time, so it uses the descriptors directly.
import fs from 'node:fs';
import { decode } from './content.ts';
import { CtxError, errorCode } from './errors.ts';
import { formatSize } from './units.ts';

/** Repeats while a non-blocking descriptor is not ready. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function readStandardInput(maxBytes: number): string {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= maxBytes; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = whenReady(() => fs.readSync(0, chunk));
    if (length === 0) return decode(Buffer.concat(chunks));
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
