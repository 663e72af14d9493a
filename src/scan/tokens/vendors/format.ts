// How a vendor's format is written down. The same line gives its pattern, and the examples that the tests assemble.

/**
 * A shape is literal text with runs such as `<a32>` or `<h20-40>`: a kind of character, and how many. `<uuid>` is a UUID.
 * Several shapes have spaces between them.
 */
type Shapes = string;

export interface Formats {
  /** By label: tokens that give themselves away. Their first literal text, of two characters or more, is the sign. */
  marked: Record<string, Shapes>;
  /** By the vendor's names, in any letter case: keys that count only beside one of them. The first name goes in the label. */
  named: Record<string, Shapes>;
}

export const CHARACTERS: Record<string, string> = {
  a: 'A-Za-z0-9',
  b: 'A-Za-z0-9+/',
  d: '0-9',
  h: '0-9a-fA-F',
  l: 'a-z0-9',
  u: 'A-Z0-9',
  w: 'A-Za-z0-9_\\-',
  /** Anything that a URL or a token of several parts holds. */
  x: 'A-Za-z0-9_.~+/=%\\-',
};

export const RUN = /<([a-z])(\d+)(?:-(\d+))?>/g;

export const withoutShorthand = (shape: string): string => shape.replaceAll('<uuid>', '<h8>-<h4>-<h4>-<h4>-<h12>');

export const patternOf = (shape: string): string =>
  withoutShorthand(shape)
    .replace(/[.+?|$*()]/g, '\\$&')
    .replace(RUN, (_, kind, least, most = least) => `[${CHARACTERS[kind]}]{${least},${most}}`);
