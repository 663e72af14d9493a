import fs from 'node:fs';
import { beforeEach, expect, it, vi } from 'vitest';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { dropStaleRules } from '../../../src/install/agent/stale-rules.ts';
import { planFixes, runChecks } from '../../../src/install/doctor/examine.ts';
import { applyPlan, planInstall } from '../../../src/install/plan.ts';
import { API, useWorld } from '../../support/world.ts';
import { installAsReleased, USERS_RULES } from '../released.ts';

const world = useWorld();
const FILE = '~/.claude/settings.json';
const settings = () => JSON.parse(world.read(FILE));
const loaded = () => loadRegistry(world.host());
const drop = (host = world.host()) => dropStaleRules(host, loadRegistry(host), 'claude');
const fix = () => applyPlan(world.host(), planFixes(world.host(), loaded().registry));

beforeEach(() => {
  world.reset();
  applyPlan(world.host(), planInstall(world.host(), loaded().registry, { agents: ['claude'] }));
  installAsReleased(world);
});

it("the first session after an upgrade takes out 0.1.0's deny rules, and nothing else", () => {
  const before = settings();
  const input = JSON.stringify({ session_id: 's', cwd: world.path(API), hook_event_name: 'SessionStart' });
  expect(JSON.parse(world.ctx(['hook'], { input }).stdout).systemMessage).toContain('took its own deny rules out');
  expect(settings()).toEqual({ ...before, permissions: { deny: USERS_RULES } });

  world.write(FILE, JSON.stringify({ ...before, permissions: { deny: ['Read(**/.env)'] } }));
  expect(drop()).toBeUndefined();
  expect(settings().permissions.deny).toEqual(['Read(**/.env)']);
});

it('doctor fails until they are gone', () => {
  const failures = () => runChecks(world.host(), loaded()).filter(({ status }) => status === 'fail');
  expect(failures()).toMatchObject([{ id: 'agent.wiring', fixable: true }]);
  fix();
  expect(failures()).toEqual([]);
  expect(settings().permissions.deny).toEqual(USERS_RULES);
});

it('they stay on record while the file cannot be written', () => {
  const access = fs.accessSync;
  const readOnly = vi.spyOn(fs, 'accessSync').mockImplementation((file, mode) => {
    if (file === world.path(FILE)) throw Object.assign(new Error('read-only'), { code: 'EROFS' });
    access(file, mode);
  });
  expect(drop()).toContain('could not');
  fix();
  readOnly.mockRestore();
  expect(drop()).toContain('took');
  expect(settings().permissions.deny).toEqual(USERS_RULES);
});

it('a session under another registry changes nothing', () => {
  world.write('~/other.json', '{"version":1,"contexts":{}}');
  expect(drop(world.host({ env: { CTX_CONFIG: world.path('~/other.json') } }))).toBeUndefined();
});
