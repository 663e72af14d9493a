import { describe, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../src/cli/demo/world.ts';
import { RULES } from '../../src/guards/index.ts';
import { judgeCall } from '../support/judge.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();

async function play(example, rule) {
  const { call, given, repo, context, ...options } = typeof example === 'string' ? ({ call: example } as any) : example;
  const entry = { ...(rule.strictOnly && { preset: 'strict' }), ...repo };
  const changesEntry = Object.keys({ ...entry, ...context }).length > 0;
  if (changesEntry) {
    world.editRegistry(({ contexts }) => Object.assign(Object.assign(contexts.acme, context).repos['acme-api'], entry));
  }
  try {
    if (given) world.must(given);
    return await judgeCall(world, call, { session: 'example', ...options });
  } finally {
    if (given || changesEntry) world.reset();
  }
}

const labelled = (examples) => examples.map((example) => [JSON.stringify(example), example]);

describe.each(RULES.map((rule) => [rule.id, rule] as const))('%s', (id, rule) => {
  it('has examples of both kinds, and its own id', () => {
    expect(Math.min(rule.stops.length, rule.passes.length)).toBeGreaterThan(0);
    expect(RULES.filter((each) => each.id === id)).toHaveLength(1);
  });

  it.each(labelled(rule.stops))('stops %s', async (_, example) => {
    const { rules, denial = '' } = await play(example, rule);
    expect(rules).toContain(id);
    expect(denial !== '').toBe(rule.tier === 'human' || rule.tier === 'deny');
    expect(denial).not.toMatch(new RegExp(['globex', ...Object.values(WORLD_SECRETS)].join('|'), 'i'));
  });

  it.each(labelled(rule.passes))('passes %s', async (_, example) => {
    const { rules, denial } = await play(example, rule);
    expect(denial).toBeUndefined();
    expect(rules).not.toContain(id);
  });
});
