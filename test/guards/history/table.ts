import { beforeAll, describe, expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';

/**
 * `cases` maps a rule id, or `passes`, to shell lines. `given` really runs first, and `repo` is added to acme-api's
 * registry entry. The other options are those of `judgeCall`.
 */
export function verdicts(world, title, { given, repo, ...options }: any, cases: Record<string, string[]>) {
  describe(title, () => {
    beforeAll(() => {
      world.reset();
      if (repo) world.editRegistry((registry) => Object.assign(registry.contexts.acme.repos['acme-api'], repo));
      if (given) world.must(given);
    });
    const rows = Object.entries(cases).flatMap(([expected, lines]) => lines.map((line) => [expected, line]));
    it.each(rows)('%s: %s', async (expected, line) => {
      const { denial, rules } = await judgeCall(world, line, options);
      if (expected === 'passes') expect(denial).toBeUndefined();
      else expect([rules, denial]).toEqual([expect.arrayContaining([expected]), expect.not.stringMatching(/globex/i)]);
    });
  });
}
