// A fingerprint is a keyed 30-bit hash of a value's last eight characters. It says where to look, and the
// secret file itself then decides, so nothing is stored from which a value could be rebuilt.
import { codesOf } from '../../support/content.ts';

const WINDOW = 8;
const FILTER_BITS = 20;

/** The multiplier of the rolling hash. It is odd, so that no character's share is ever shifted out. */
export const newKey = (): number => Math.floor(Math.random() * 2 ** 30) | 0x40000001;

export function fingerprintOf(value: string, key: number): number {
  let hash = 0;
  for (let index = value.length - WINDOW; index < value.length; index++) {
    hash = Math.imul(hash + value.charCodeAt(index), key);
  }
  return hash >>> 2;
}

/** One bit for each group of fingerprints, set if the group has a member. */
export function filterOf(lists: readonly (readonly number[])[]): Uint8Array {
  const filter = new Uint8Array(2 ** (FILTER_BITS - 3));
  for (const list of lists) {
    for (let index = 0; index < list.length; index++) {
      const bit = (list[index] ?? 0) >>> (30 - FILTER_BITS);
      filter[bit >>> 3] = (filter[bit >>> 3] ?? 0) | (1 << (bit & 7));
    }
  }
  return filter;
}

/** Calls `visit` at each offset where text ends whose fingerprint passes the filter. */
export function visitFingerprints(
  text: string,
  key: number,
  filter: Uint8Array,
  visit: (fingerprint: number, end: number) => void,
): void {
  let oldestWeight = 1;
  for (let count = 0; count < WINDOW; count++) oldestWeight = Math.imul(oldestWeight, key);
  const codes = codesOf(text);
  let hash = 0;
  for (let index = 0; index < codes.length; index++) {
    const leaving = index < WINDOW ? 0 : Math.imul(codes[index - WINDOW] as number, oldestWeight);
    hash = Math.imul(hash - leaving + (codes[index] as number), key);
    const bit = hash >>> (32 - FILTER_BITS);
    if ((filter[bit >>> 3] ?? 0) & (1 << (bit & 7))) visit(hash >>> 2, index + 1);
  }
}
