/** One word of a POSIX shell line that stays text, whatever it holds. */
export const shellQuote = (word: string): string =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** Like `shellQuote`, but a leading `~/` still means the home folder. */
export const quoteAfterHome = (file: string): string =>
  file.startsWith('~/') ? `~/${shellQuote(file.slice(2))}` : shellQuote(file);

/** Writes each match as JSON and JavaScript would escape it. */
export const escapeCharacters = (text: string, pattern: RegExp): string =>
  text.replace(pattern, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it finds
const TERMINAL_CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** Text that cannot steer a terminal. Tabs and line feeds stay. */
export const printable = (text: string): string => escapeCharacters(text, TERMINAL_CONTROLS);

/** A name or a path inside a message. Its line feeds would pass for lines that ctx wrote. */
export const onOneLine = (text: string): string => text.replaceAll('\n', '↵');

// biome-ignore lint/suspicious/noControlCharactersInRegex: this is what it finds
const OWN_COLOURS = /(\x1b\[(?:[124]|2[24]|3[1-69])m)/;

/** Like `printable`, but the colours that ctx uses stay. None of them hides text. */
export const printableInColour = (text: string): string =>
  text
    .split(OWN_COLOURS)
    .map((part, index) => (index % 2 ? part : printable(part)))
    .join('');

export const truncate = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const words = (list: string): string[] => list.match(/\S+/g) ?? [];

/** As in `a, b and 3 more`. `total` counts those too that are not among the names. */
export const someOf = (names: readonly string[], most: number, total = names.length): string =>
  names.slice(0, most).join(', ') + (total > most ? ` and ${total - most} more` : '');
