// Text by the columns that it takes in a terminal.
import fastStringWidth from 'fast-string-width';

/** macOS stores a Korean syllable as its letters, which together take the room of one. */
export const widthOf = (text: string): number => fastStringWidth(text.normalize());

/** As many of the first characters as fit. */
function fitting(characters: readonly string[], width: number): string[] {
  let used = 0;
  const firstOver = characters.findIndex((character) => {
    used += widthOf(character);
    return used > width;
  });
  return characters.slice(0, firstOver < 0 ? undefined : firstOver);
}

/** Text that is too wide keeps `start` columns of its start, and after an ellipsis what fits of its end. It has no colour. */
function shorten(text: string, width: number, start: number): string {
  if (widthOf(text) <= width) return text;
  if (width < 1) return '';
  const characters = [...text.normalize()];
  const head = fitting(characters, start);
  const tail = start < width - 1 ? fitting(characters.reverse(), width - 1 - start).reverse() : [];
  return [...head, '…', ...tail].join('');
}

export const shortenEnd = (text: string, width: number): string => shorten(text, width, width - 1);

/** The end of a path says more than its start. */
export const shortenStart = (text: string, width: number): string => shorten(text, width, 0);

/** Names often differ only at their start or their end. */
export const shortenMiddle = (text: string, width: number): string => shorten(text, width, Math.floor(width / 2));
