import { MEGABYTE } from './units.ts';

/** Larger files are skipped, and reported as skipped. */
export const MAX_FILE_BYTES = 16 * MEGABYTE;

export type SkipReason = 'binary' | 'too-large' | 'unreadable';

const BYTE_ORDER_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** A file's text, or undefined for binary content, which as in git is content with an early NUL. */
export function decodeText(bytes: Buffer): string | undefined {
  const encoding = BYTE_ORDER_MARKS[bytes.toString('hex', 0, 2)];
  return encoding || !bytes.subarray(0, 8000).includes(0) ? new TextDecoder(encoding).decode(bytes) : undefined;
}

/** A text's UTF-16 code units. A loop reads these twice as fast as it reads the string. */
export function codesOf(text: string): Uint16Array {
  const codes = new Uint16Array(text.length);
  Buffer.from(codes.buffer).write(text, 'utf16le');
  return codes;
}
