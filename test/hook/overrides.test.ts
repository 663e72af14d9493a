import { beforeEach, describe, expect, test } from 'vitest';
import { overrideFor } from '../../src/hook/overrides.ts';
import { startPause, storeGrant } from '../../src/state/grants.ts';
import { readLog } from '../../src/state/log.ts';
import { judgeCall } from '../support/judge.ts';
import { setUpWorld } from '../support/verdicts.ts';
import { API, useWorld } from '../support/world.ts';

const world = useWorld();
const WRITE = 'touch ~/clients/acme/web/a.ts';
const inAnHour = () => new Date(Date.now() + 3_600_000);
const call = (line, options = {}) => judgeCall(world, line, { session: 's1', store: true, ...options });
const forbidTouch = (id) =>
  setUpWorld(world, { registry: { rules: { [id]: { command: 'touch', reason: 'It is slow.', instead: 'ask.' } } } });

beforeEach(() => world.reset());

describe('a grant', () => {
  beforeEach(async () => {
    await call(WRITE);
    const [{ id, fingerprint }] = readLog(world.host());
    storeGrant(world.host(), { denial: id, fingerprint, until: inAnHour().toISOString(), once: false });
    expect(await call(WRITE)).toMatchObject({ rules: ['boundary.write'], denial: undefined });
  });

  test('does not cover the same line from another folder', async () => {
    const denied = { rules: ['boundary.write'], denial: expect.any(String) };
    expect(await call(WRITE, { cwd: `${API}/src` })).toMatchObject(denied);
  });

  test('does not cover the same line once another rule denies it too', async () => {
    forbidTouch('my.touch');
    expect((await call(WRITE)).denial).toBeDefined();
  });

  test("passes git's hooks for the granted rules and the granted repo only", () => {
    const situation = { host: world.host(), actor: { kind: 'agent', session: 's1' } };
    const inRepo = (name, rules) =>
      overrideFor(situation, 'git', 'another action', rules, [world.path(`~/clients/acme/${name}/.git`)])?.outcome;
    const inGitHook = (...rules) => inRepo('web', rules);
    expect(inRepo('api', ['boundary.write'])).toBeUndefined();
    expect(inGitHook('boundary.write')).toBe('granted');
    expect(inGitHook('leak.name')).toBeUndefined();
    expect(inGitHook('boundary.write', 'leak.name')).toBeUndefined();
  });
});

test("a pause lifts a rule of the user's own whatever its id, and no rule that guards ctx", async () => {
  forbidTouch('guard.touch');
  startPause(world.host(), inAnHour());
  expect(await call('touch a.ts')).toMatchObject({ rules: ['guard.touch'], denial: undefined });
  expect((await call('git config core.hooksPath /dev/null')).denial).toContain('guard.git-hooks');
});
