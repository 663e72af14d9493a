// Warnings, failures and JSON, written so that they cannot steer a terminal.

import { printable } from '../../support/text.ts';
import { paragraph } from './layout.ts';

/** On a terminal, prose breaks between words. An indented line is a command or a list's item, and stays whole. */
export function notify(message: string): void {
  const { isTTY, columns } = process.stderr;
  const text = `ctx: ${printable(message)}`;
  process.stderr.write(`${isTTY ? text.replace(/^\S.*/gm, (line) => paragraph(line, columns)) : text}\n`);
}

export function reportFailure(message: string, { asJson, exit }: { asJson: boolean; exit: number }): void {
  if (asJson) process.stdout.write(`${printableJson({ error: message })}\n`);
  else notify(message);
  process.exitCode = exit;
}

/** JSON leaves some terminal controls raw. `printable` writes them as escapes, which JSON reads back. */
export const printableJson = (value: unknown, indent = 2): string => printable(JSON.stringify(value, null, indent));
