import fs from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { judgeCall } from '../../support/judge.ts';
import { API, SHOP, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
const asAgent = { env: { CLAUDE_CODE_SESSION_ID: 'one' } };
beforeAll(() => judgeCall(world, 'ls', { session: 'one', store: true }));

const file = () => world.path(`${API}/.env`);
const text = `\ufeff# 설정\r\nDB_PASSWORD="${WORLD_SECRETS.acme}"\r\n\r\nPORT = '3000' # web\r\nCOPY=\${DB_PASSWORD}`;

it('lists the keys with their secrets hidden, from any folder of the repo', () => {
  world.write(`${API}/.env`, text);
  const { stdout } = world.ctx(['env', 'list'], { ...asAgent, cwd: `${API}/src` });
  expect(stdout).toBe('DB_PASSWORD=<hidden>\nPORT=3000\nCOPY=<hidden>\n');
});

it('changes and adds a value, and keeps every other byte and the mode', () => {
  world.write(`${API}/.env`, text);
  fs.chmodSync(file(), 0o640);
  for (const each of ['PORT=4000', 'NOTE=a $b #c']) expect(world.ctx(['env', 'set', each], asAgent).status).toBe(0);
  expect(fs.readFileSync(file(), 'utf8')).toBe(`${text.replace("'3000'", '4000')}\r\nNOTE='a $b #c'\r\n`);
  expect(fs.statSync(file()).mode & 0o777).toBe(0o640);
});

it('lets only the user replace a secret', () => {
  world.write(`${API}/.env`, text);
  expect(world.ctx(['env', 'set', 'DB_PASSWORD=other'], asAgent).stderr).toContain('could be a secret');
  expect(fs.readFileSync(file(), 'utf8')).toBe(text);
  expect(world.ctx(['env', 'set', 'DB_PASSWORD=other']).status).toBe(0);
});

it.each([
  [['set', 'A=1', '--file', `${WEB}/.env`], 'boundary.write'],
  [['list', `${SHOP}/.env`], 'boundary.read'],
  [['list', 'config/prod/db.yml'], 'zone.read'],
  [['set', 'A=1', '--file', 'README.md'], 'no environment file'],
])('refuses an agent %j', (args, reason) => {
  const { status, stderr } = world.ctx(
    ['env', ...args.map((arg) => (arg[0] === '~' ? world.path(arg) : arg))],
    asAgent,
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
});
