import { beforeEach, expect, it } from 'vitest';
import { filesUnder } from '../../install/support.ts';
import { useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
beforeEach(() => world.reset());

it('installs, goes on past a repo that is gone, and puts everything back', () => {
  world.must(`rm -rf ${WEB}`);
  const before = filesUnder(world.home);
  const install = world.ctx(['install', '--yes', '--agent', 'claude']);
  expect(install.status).toBe(0);
  expect(install.stdout).toMatch(/wired +Claude Code +~\/.claude\/settings.json\n/);
  expect(install.stdout).toMatch(/wired +globex-shop/);
  expect(install.stdout).toContain('~/clients/acme/web is gone.');

  world.write('~/.config/ctx/workspaces.json', '{ broken');
  const { applied, steps } = JSON.parse(world.ctx(['uninstall', '--yes', '--json']).stdout);
  expect(applied).toBe(true);
  expect(steps[0]).toMatchObject({ kind: 'agent', name: 'claude', status: 'changed' });
  expect(filesUnder(world.home)).toEqual({ ...before, '.config/ctx/workspaces.json': expect.any(String) });
});

it('changes nothing in a dry run, or without consent', () => {
  world.write('~/.claude/settings.json', '{\n  "env": { "KEY": "private-value" },\n  "model": "opus"\n}\n');
  const before = filesUnder(world.home);
  const { stdout } = world.ctx(['install', '--dry-run']);
  expect(stdout).toContain('+++ ~/.claude/settings.json');
  expect(stdout).toContain('+++ ~/clients/acme/api/.git/hooks/pre-push');
  expect(stdout).not.toContain('private-value');
  expect(world.ctx(['install'])).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') });
  expect(filesUnder(world.home)).toEqual(before);
});

it('says that an agent needs the variable that names the registry', () => {
  const { stdout } = world.sh('mv ~/.config/ctx/* ~/mine.json; CTX_CONFIG=~/mine.json ctx install -y --agent claude');
  expect(stdout).toMatch(/Claude Code.*\n +Set CTX_CONFIG wherever it starts/);
});

it('exits 1 over a settings file that it cannot read, and wires the rest', () => {
  world.write('~/.claude/settings.json', '{"model": ');
  const { status, stdout } = world.ctx(['install', '--yes']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/failed +Claude Code.*\n.*was left alone/);
  expect(stdout).toMatch(/wired +acme-api/);
});
