// Numbers for the terminal.

export const formatCount = (count: number): string => count.toLocaleString('en');

export const percent = (part: number, whole: number): string =>
  `${Number(((100 * part) / whole).toPrecision(part === whole ? 3 : 2))}%`;

/** Anything above zero shows. */
export const bar = (count: number, largest: number, width: number, block = '█'): string =>
  block.repeat(count && Math.max(1, Math.round((count / largest) * width)));

export const largestOf = (counts: readonly number[]): number => counts.reduce((a, b) => Math.max(a, b), 0);
