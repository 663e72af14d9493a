// What caller.sh has asked git while Node was starting. Whatever is missing here is asked in the usual way.
import type { KnownOutput } from '../../git/repository.ts';
import { attempt } from '../../support/errors.ts';
import { MAX_HOOK_INPUT_BYTES, readStandardBytes } from '../../support/stdio.ts';

/** For each answer, the input has a line of git's arguments, its output, and three NULs if git succeeded. */
export function readEarlyAnswers(): KnownOutput {
  const input = attempt(() => readStandardBytes(MAX_HOOK_INPUT_BYTES).toString()) ?? '';
  const complete = input.split(/\0{3,}/).slice(0, -1);
  return new Map(
    complete.map((answer) => {
      const end = answer.indexOf('\n');
      return [answer.slice(0, end), answer.slice(end + 1)];
    }),
  );
}
