// Finds many short texts in one pass, at a cost that does not depend on how many there are.
import { codesOf } from '../../support/content.ts';
import { words } from '../../support/text.ts';

export interface Signed {
  /** Two characters or more, found in any letter case. */
  sign: string;
}

/** Five bits of each of the last three characters, which are the same in either case. */
const rolled = (slot: number, code: number): number => ((slot << 5) | (code & 31)) & 0x7fff;

export class SignIndex<T extends Signed> {
  private readonly isTaken = new Uint8Array(0x8000);
  private readonly slots = new Map<number, T[]>();

  constructor(items: readonly T[]) {
    for (const item of items) {
      const { sign } = item;
      const firstTwo = rolled(rolled(0, sign.charCodeAt(0)), sign.charCodeAt(1));
      if (sign.length > 2) this.add(rolled(firstTwo, sign.charCodeAt(2)), item);
      else for (let third = 0; third < 32; third++) this.add(rolled(firstTwo, third), item);
    }
  }

  private add(slot: number, item: T): void {
    this.isTaken[slot] = 1;
    this.slots.set(slot, [...(this.slots.get(slot) ?? []), item]);
  }

  /** Calls back for each place where a sign stands. */
  visit(text: string, found: (item: T, at: number) => void): void {
    const codes = codesOf(text);
    for (let index = 0, slot = 0; index < codes.length; index++) {
      slot = rolled(slot, codes[index] as number);
      if (!this.isTaken[slot]) continue;
      for (const item of this.slots.get(slot) ?? []) if (standsAt(codes, index - 2, item.sign)) found(item, index - 2);
    }
  }
}

/** Makes a function that picks the items of which a text holds a keyword, so that only their patterns need to run. */
export function pickerOf<T>(items: readonly T[], keywordsOf: (item: T) => string): (text: string) => T[] {
  const index = new SignIndex(items.flatMap((item) => words(keywordsOf(item)).map((sign) => ({ sign, item }))));
  return (text) => {
    const picked = new Set<T>();
    index.visit(text, ({ item }) => picked.add(item));
    return items.filter((item) => picked.has(item));
  };
}

function standsAt(codes: Uint16Array, at: number, sign: string): boolean {
  for (let index = 0; index < sign.length; index++)
    if (((codes[at + index] ?? 0) | 32) !== (sign.charCodeAt(index) | 32)) return false;
  return true;
}
