import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { readLog } from '../../src/state/log.ts';
import { SHOP, useWorld } from '../support/world.ts';
import { ask, FOREIGN_WRITE, guards, payloadFor, STATE } from './support.ts';

const world = useWorld({ cold: true });
beforeEach(() => world.reset());

const stateFiles = (folder = '') => world.must(`find ${STATE}/${folder} -type f`).split('\n').filter(Boolean);

it('works on after a kill in the middle of any write', () => {
  const preload = `--require ${JSON.stringify(path.join(import.meta.dirname, 'kill-at-write.cjs'))}`;
  let kills = 0;
  for (let wasKilled = true; wasKilled; kills++) {
    world.must(`rm -rf ${STATE}`);
    wasKilled = ask(world, FOREIGN_WRITE, { env: { NODE_OPTIONS: preload, KILL_AT: `${kills + 1}` } }).status === null;
    const { status, stderr } = ask(world, FOREIGN_WRITE);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining(`boundary.write, #${[...readLog(world.host())][0].id}`),
    ]);
  }
  expect(kills).toBeGreaterThan(5);
});

it('keeps its verdicts on a full disk, and refuses what it cannot save', () => {
  const askWithoutRoom = (command) => world.sh('ulimit -f 0; ctx hook', { input: payloadFor(world, command) });
  expect(askWithoutRoom('touch new.txt').status).toBe(0);
  expect(askWithoutRoom(FOREIGN_WRITE).stderr).toContain('boundary.write');
  expect(askWithoutRoom('rm notes.txt')).toMatchObject({ status: 2, stderr: expect.stringContaining('ctx trash') });
});

it('keeps its verdicts when the state folder cannot be written', () => {
  // Permissions do not stop root, so a file stands in the folder's way.
  world.write('~/.local/state', '');
  expect(guards(world)).toBe(true);
});

it.each([
  ['emptied', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['garbled in the middle', (bytes) => bytes.fill(0xa5, bytes.length >> 2, bytes.length >> 1)],
  ['replaced by other JSON', () => '{"version":1,"registry":7,"scope":[]}'],
])('recovers when every cache, pin and log file is %s', (_, damage) => {
  expect(guards(world)).toBe(true);
  for (const file of stateFiles()) fs.writeFileSync(file, damage(fs.readFileSync(file)));
  expect(guards(world)).toBe(true);
  expect(ask(world, 'git commit -am "As at Globex"').status).toBe(2);
  expect(world.ctx(['log']).stdout).toContain('boundary.write');
});

it('never waits on a FIFO where a state file was', () => {
  expect(guards(world)).toBe(true);
  for (const file of stateFiles()) world.must(`rm '${file}'; mkfifo '${file}'`);
  expect(guards(world)).toBe(true);
});

it('follows a registry that is edited in mid-session, and keeps the pin', () => {
  expect(ask(world, 'touch ../web/a').status).toBe(2);
  world.editRegistry((registry) => registry.contexts.acme.repos['acme-api'].links.push('acme-web'));
  expect(ask(world, 'touch ../web/a', { cwd: '~/clients/acme/sdk' }).status).toBe(0);

  world.write('~/.config/ctx/workspaces.json', '{ "version": 1, "contexts": ');
  expect(ask(world, 'touch ../web/a').status).toBe(0);
  expect(ask(world, 'touch a', { cwd: SHOP }).stderr).toContain('boundary.write');
});
