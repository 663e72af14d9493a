import { stripVTControlCharacters } from 'node:util';
import { printable } from '../../support/text.ts';

const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;

/** The terminal columns that text takes. */
export const widthOf = (text: string): number =>
  [...stripVTControlCharacters(text).normalize('NFC').replace(DOUBLE_WIDTH, '  ')].length;

/** Users' text as one harmless line of at most `width` columns. Colour it afterwards. */
export function cell(text: string, width = Infinity): string {
  const line = printable(text).replace(/\s+/g, ' ');
  if (widthOf(line) <= width) return line;
  const characters = [...line].slice(0, width);
  while (characters.length && widthOf(characters.join('')) >= width) characters.pop();
  return `${characters.join('')}…`;
}

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

export function columnWidths(rows: readonly (readonly string[])[]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, text] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(text));
  }
  return widths;
}

/** Rows with their columns lined up. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths = columnWidths(rows);
  const pad = (text: string, column: number): string => padded(text, widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
