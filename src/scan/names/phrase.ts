// The narrowest phrase that tells an innocent use of a name from the others: "Apple silicon".
import type { Span } from '../spans.ts';

const LETTER = String.raw`[\p{L}\p{M}\d]`;
/** Words that say nothing of what a name means. */
const LINKING_WORD = /^(an?|the|and|or|of|for|to|in|on|at|by|with|from|as|is|are|was|has|have|we|it|that|this)$/i;
const MAX_WORDS = 3;
const REACH = 80;

/** The words that reach from the name to the first one that means something, or undefined if a sentence ends first. */
function upToMeaning(steps: readonly string[]): string[] | undefined {
  const last = steps.slice(0, MAX_WORDS).findIndex((step) => !LINKING_WORD.test(step.replace(/[ ._-]/, '')));
  return last < 0 ? undefined : steps.slice(0, last + 1);
}

/** Undefined where the name stands alone, since excepting it would let every use through. */
export function phraseAround(text: string, { start, end }: Span): string | undefined {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  const name = text.slice(start, end);
  // A longer run of letters is a clause in a script without spaces, or data.
  const word = `${LETTER}{1,16}`;
  const following = after.match(new RegExp(`[ ._-]?${word}`, 'guy')) ?? [];
  const preceding = new RegExp(`(?:${word}[ ._-]){0,${MAX_WORDS}}${LETTER}{0,16}$`, 'u').exec(before)?.[0] ?? '';
  const ahead = upToMeaning(following);
  const behind = upToMeaning((preceding.match(new RegExp(`${word}[ ._-]?`, 'gu')) ?? []).reverse())?.reverse();
  if (ahead && (ahead.length === 1 || !behind)) return name + ahead.join('');
  return behind && behind.join('') + name;
}
