// ctx's lines in a file that others own stand between two comments, so they can be found and removed exactly.

const BEGIN = '# ctx: begin';
const END = '# ctx: end';
/** The second alternative matches a block at the end of a file that had no final line feed. */
const BLOCKS = new RegExp(String.raw`^${BEGIN}\b(?:(?!^${END})[^])*^${END}\r?\n|\n${BEGIN}\b[^]*\n${END}(?![^])`, 'gm');

export const block = (body: string): string => `${BEGIN} (ctx uninstall removes these lines)\n${body}\n${END}\n`;

export const hasBlock = (text: string): boolean => text.includes(BEGIN);

export const withoutBlock = (text: string): string => text.replace(BLOCKS, '');

/** Adds whole lines to the end of a text, and leaves it with a final line feed only if it had one. */
export const appendLines = (text: string, lines: string): string =>
  text === '' || text.endsWith('\n') ? text + lines : `${text}\n${lines.trimEnd()}`;
