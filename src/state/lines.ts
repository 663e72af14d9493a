// Reads files of JSON lines in pieces, so that their size does not matter.
import fs from 'node:fs';
import { attempt } from '../support/errors.ts';
import { statOf } from '../support/files.ts';

const CHUNK_BYTES = 256 * 1024;
const LINE_FEED = 0x0a;

/** Undefined for anything but a readable regular file: opening a FIFO would never return. */
export const openRegularFile = (file: string): number | undefined =>
  statOf(file)?.isFile() ? attempt(() => fs.openSync(file, 'r')) : undefined;

function chunkAt(descriptor: number, position: number, length: number): Buffer {
  const chunk = Buffer.allocUnsafe(length);
  return chunk.subarray(0, fs.readSync(descriptor, chunk, 0, length, position));
}

const linesOf = (pieces: Buffer[]): string[] => Buffer.concat(pieces).toString().split('\n');

/** Reads on from a position, also in a file that grows. */
export class LineReader {
  private unfinished: Buffer[] = [];

  constructor(
    readonly descriptor: number,
    private position = 0,
  ) {}

  /** The whole lines that have not been read yet. */
  *newLines(): Generator<string> {
    for (;;) {
      const chunk = chunkAt(this.descriptor, this.position, CHUNK_BYTES);
      if (chunk.length === 0) return;
      this.position += chunk.length;
      const end = chunk.lastIndexOf(LINE_FEED);
      if (end >= 0) yield* linesOf([...this.unfinished.splice(0), chunk.subarray(0, end)]);
      this.unfinished.push(chunk.subarray(end + 1));
    }
  }

  /** The same, and then a last line that has no line feed. */
  *remainingLines(): Generator<string> {
    yield* this.newLines();
    yield* linesOf(this.unfinished.splice(0));
  }
}

export function* linesForwards(file: string): Generator<string> {
  const descriptor = openRegularFile(file);
  if (descriptor === undefined) return;
  try {
    yield* new LineReader(descriptor).remainingLines();
  } finally {
    fs.closeSync(descriptor);
  }
}

export function* linesBackwards(file: string): Generator<string> {
  const descriptor = openRegularFile(file);
  if (descriptor === undefined) return;
  try {
    const unfinished: Buffer[] = [];
    for (let end = fs.fstatSync(descriptor).size; end > 0; end -= CHUNK_BYTES) {
      const chunk = chunkAt(descriptor, Math.max(0, end - CHUNK_BYTES), Math.min(end, CHUNK_BYTES));
      const start = chunk.indexOf(LINE_FEED);
      if (start >= 0) yield* linesOf([chunk.subarray(start + 1), ...unfinished.splice(0)]).reverse();
      unfinished.unshift(start >= 0 ? chunk.subarray(0, start) : chunk);
    }
    yield* linesOf(unfinished);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Overwrites the chosen lines with spaces, and returns their number. No other byte moves, so a line that another
 * process appends meanwhile is safe, and so is the file if this one is killed. A dry run only counts.
 */
export function blankLines(file: string, isChosen: (line: string) => boolean, isDryRun: boolean): number {
  if (!statOf(file)?.isFile()) return 0;
  const descriptor = fs.openSync(file, isDryRun ? 'r' : 'r+');
  try {
    const bytes = fs.readFileSync(descriptor);
    let count = 0;
    for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
      end = bytes.indexOf(LINE_FEED, start);
      if (end < 0) end = bytes.length;
      const line = bytes.toString('utf8', start, end);
      if (!line.trim() || !isChosen(line)) continue;
      if (!isDryRun) fs.writeSync(descriptor, ' '.repeat(end - start), start);
      count++;
    }
    return count;
  } finally {
    fs.closeSync(descriptor);
  }
}
