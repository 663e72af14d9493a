import { beforeEach, expect, it } from 'vitest';
import { claudeSession } from '../../support/hook.ts';
import { API, useWorld } from '../../support/world.ts';

const world = useWorld();
beforeEach(() => world.reset());

const [USER, LOCAL] = ['~/.claude/settings.json', `${API}/.claude/settings.local.json`];

async function change(file, settings) {
  if (settings) world.write(file, typeof settings === 'string' ? settings : JSON.stringify(settings));
  const source = file === USER ? 'user_settings' : 'local_settings';
  return claudeSession(world).send('ConfigChange', { source, file_path: world.path(file) });
}

it.each([
  [{ disableAllHooks: true }, 2],
  [{ env: { CTX_CONFIG: '/dev/null' } }, 2],
  [{ disableAllHooks: false, permissions: { allow: ['Bash(ls)'] } }, 0],
])("answers a project's %j with exit %i", async (settings, status) => {
  expect((await change(LOCAL, settings)).status).toBe(status);
});

it("keeps the user's settings from losing the hook, except through ctx uninstall", async () => {
  expect(world.ctx(['install', '--agent', 'claude', '--yes']).status).toBe(0);
  const installed = JSON.parse(world.read(USER));
  expect((await change(USER, { ...installed, hooks: {} })).stderr).toContain("no longer has ctx's hook");
  expect((await change(USER, '{"hooks": ')).stderr).toContain('not valid JSON');
  expect((await change(USER, { ...installed, model: 5 })).stderr).toContain('wrong type');
  expect((await change(USER, { ...installed, model: 'other' })).status).toBe(0);
  expect(world.ctx(['uninstall', '--yes']).status).toBe(0);
  expect((await change(USER, undefined)).status).toBe(0);
});

it("puts back git's hooks before a commit", async () => {
  expect(world.ctx(['install', '--yes']).status).toBe(0);
  world.must('mkdir .hooks; git config core.hooksPath .hooks');
  const hooksSeen = () => world.sh('git config --list; cat "$(git rev-parse --git-path hooks)"/commit-msg').stdout;
  const displaced = hooksSeen();
  expect(await claudeSession(world).before('git commit -am "Fix the retry"')).toMatchObject({ status: 0, stdout: '' });
  expect(hooksSeen()).not.toBe(displaced);
});
