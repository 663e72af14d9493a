export const code = (text) => `\`${text}\``;

/** Keeps Markdown from reading a help text's * or < as markup. */
export const plain = (text) => text.replaceAll(/[*<]/g, '\\$&');

export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(headings), `${'|---'.repeat(headings.length)}|`, ...rows.map(line)].join('\n');
}
