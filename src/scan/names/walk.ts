// The scanner's hottest loop. It reads typed arrays only, and branches as little as it can.

import { codesOf } from '../../support/content.ts';
import { once } from '../../support/memo.ts';
import { classOf, isBoundaryBetween, lowerCode, SEPARATOR } from './letters.ts';
import type { TrieNode } from './trie.ts';

/** The most separators between two letters of a name. */
const MAX_GAP = 16;
/** What may stand right before a name with no boundary between: an escape such as `\n`, or the `my` of `myacme`. */
const LEAD_IN = /\\[nrt](?=[a-z])|\b(?:my|the|get|dev|www|old|new|test)(?=[a-z]{4})/g;

type Visit = (node: TrieNode, start: number, end: number) => void;

/** By the classes of three characters in a row, three bits each: whether a word starts at the middle one. */
const wordStarts = once(() => {
  const starts = new Uint8Array(0x200);
  for (let three = 0; three < starts.length; three++) {
    const middle = (three >> 3) & 7;
    if (middle !== SEPARATOR && isBoundaryBetween(three >> 6, middle, three & 7)) starts[three] = 1;
  }
  return starts;
});

function followKeys(root: TrieNode, codes: Uint16Array, start: number, visit: Visit): void {
  let node: TrieNode | null = root;
  for (let index = start, gap = 0; index < codes.length && gap <= MAX_GAP; index++) {
    const code = codes[index] as number;
    if (classOf(code) === SEPARATOR) {
      gap++;
      continue;
    }
    gap = 0;
    node = node.next(lowerCode(code));
    if (node === null) return;
    if (node.isKey) visit(node, start, index + 1);
  }
}

/** Visits each stretch that starts a word and whose letters and digits are some name's. */
export function visitKeys(root: TrieNode, text: string, visit: Visit): void {
  const codes = codesOf(text);
  const starts = wordStarts();
  let recent = (SEPARATOR << 3) | SEPARATOR;
  for (let index = 0; index < codes.length; index++) {
    recent = ((recent << 3) | classOf(codes[index] as number)) & 0x1ff;
    if (starts[recent]) followKeys(root, codes, index - 1, visit);
  }
  for (const { 0: leadIn, index } of text.matchAll(LEAD_IN)) followKeys(root, codes, index + leadIn.length, visit);
}
