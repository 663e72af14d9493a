import { createHash } from 'node:crypto';
import { findTokens } from '../../../src/scan/tokens/find.ts';
import { CHARACTERS, RUN, withoutShorthand } from '../../../src/scan/tokens/vendors/format.ts';

const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

/** Text that is the same for the same seed, from the characters of a class. */
export function drawn(characters, length, seed) {
  const alphabet = ASCII.filter((character) => new RegExp(`[${characters}]`).test(character));
  const bytes = createHash('shake256', { outputLength: length }).update(seed).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('');
}

/** An example of a shape, with each run at its shortest or its longest. A run ends in a letter or digit. */
export const assemble = (shape, isLongest = false, seed = '') =>
  withoutShorthand(shape).replace(RUN, (_, kind, least, most = least, at) =>
    drawn(kind === 'h' ? '0-9a-f' : CHARACTERS[kind], Number(isLongest ? most : least), seed + shape + at).replace(
      /[^A-Za-z\d]$/,
      '7',
    ),
  );

export async function tokens(text, options = {}) {
  return (await findTokens(text, { form: 'file', ...options })).map(({ start, end }) => text.slice(start, end));
}
