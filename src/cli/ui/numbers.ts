// Counts, bars and times for the terminal.
import { formatDuration } from '../../support/units.ts';

export const formatCount = (count: number): string => count.toLocaleString('en');

export const percent = (part: number, whole: number): string =>
  `${Number(((100 * part) / whole).toPrecision(part === whole ? 3 : 2))}%`;

/** Anything above zero shows. */
export const bar = (count: number, largest: number, width: number, block = '█'): string =>
  block.repeat(count && Math.max(1, Math.round((count / largest) * width)));

export const largestOf = (counts: readonly number[]): number => counts.reduce((a, b) => Math.max(a, b), 0);

// The log holds UTC. People read local time.

const local = (time: string | number | Date): string => {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
};

/** `2026-03-01` */
export const localDay = (time: string | number | Date): string => local(time).slice(0, 10);

/** `2026-03-01 14:05` */
export const localTime = (time: string | number | Date): string => local(time).slice(0, 16).replace('T', ' ');

export const ageOf = (at: string): string => `${formatDuration(Math.max(0, Date.now() - Date.parse(at)))} ago`;
