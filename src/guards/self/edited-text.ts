// What a file would hold after a call's writes.
import type { Replacement, WriteEffect } from '../../core/effects/files.ts';
import { isKnown } from '../../core/unknown.ts';
import { escapeRegExp } from '../../support/patterns.ts';

/** Clients forgive wrong white space. An edit that still fits nowhere fails, and changes nothing. */
function replaced(text: string, { before, after, everywhere }: Replacement): string | undefined {
  if (before.trim() === '') return undefined;
  const loosely = before.trim().split(/\s+/).map(escapeRegExp).join('\\s+');
  const pattern = new RegExp(text.includes(before) ? escapeRegExp(before) : loosely, 'g');
  const isAmbiguous = !everywhere && (text.match(pattern)?.length ?? 0) > 1;
  return isAmbiguous ? undefined : text.replace(pattern, () => after);
}

/** Undefined stands for a text that is not known. */
export function textAfter(
  current: string | undefined,
  { how, text, from, replacements }: WriteEffect,
): string | undefined {
  if (replacements?.length === 0) return current;
  const written = text !== undefined && isKnown(text) && !from ? text : undefined;
  if (how === 'replace' || written === undefined) return written;
  if (how === 'append') return current === undefined ? undefined : current + written;
  return replacements?.reduce((sofar, each) => (sofar === undefined ? undefined : replaced(sofar, each)), current);
}
