import { expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';

/** One shell line for each line of the text. `⏎` stands for a line feed inside a command. */
export const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n'));

const labelled = (calls) => calls.map((call) => [JSON.stringify(call).slice(0, 200), call]);

export function stops(world, rule, calls, options = {}) {
  it.each(labelled(calls))(`${rule} stops %s`, async (_, call) => {
    const { rules, denial } = await judgeCall(world, call, options);
    expect(rules).toContain(rule);
    expect(denial).not.toMatch(/globex/i);
  });
}

export function passes(world, calls, options = {}) {
  it.each(labelled(calls))('passes %s', async (_, call) => {
    expect((await judgeCall(world, call, options)).denial).toBeUndefined();
  });
}
