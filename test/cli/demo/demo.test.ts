import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { ACTS } from '../../../src/cli/demo/scenes.ts';
import { canFence } from '../../support/supervised.ts';
import { PROGRAM, useWorld } from '../../support/world.ts';

const world = useWorld({ empty: true });
const leftovers = () => world.must('find "$HOME" "$TMPDIR" -mindepth 1').trim();

beforeEach(() => world.reset());

describe('ctx demo', () => {
  test("plays every scene as expected, whatever the user's environment, and leaves nothing", () => {
    const env = { CTX_ACTIVE: 'mine', CTX_CONFIG: world.path('~/mine.json'), GIT_DIR: world.path('~/mine.git') };
    const { status, stdout, stderr } = world.ctx(['demo'], { env: { ...env, XDG_STATE_HOME: world.path('~/state') } });
    expect([status, stderr, leftovers()], stdout).toEqual([0, '', '']);
    expect(stdout.match(/[✓✗]/g)).toHaveLength(
      ACTS.flatMap(({ scenes, needs }) => (needs && !canFence ? [] : scenes)).length,
    );
    expect(stdout.includes('Not shown')).toBe(!canFence);
    expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
  });

  test("exits with 1 if git's hooks stay silent", () => {
    const git = world.must('command -v git').trim();
    const isCommit = 'case "$*" in *commit*) set -- -c core.hooksPath=/dev/null "$@" ;; esac';
    world.write('~/bin/git', `#!/bin/sh\n${isCommit}\nexec '${git}' "$@"\n`);
    fs.chmodSync(world.path('~/bin/git'), 0o755);
    const { status, stdout } = world.ctx(['demo', '--json'], {
      env: { PATH: `${world.path('~/bin')}:${world.env.PATH}` },
    });
    const surprises = JSON.parse(stdout).scenes.filter(({ asExpected }) => !asExpected);
    expect([status, surprises]).toMatchObject([1, [{ by: 'person', stopped: false }]]);
  });

  test('says what it needs if git is missing', () => {
    world.must('mkdir bin; ln -s "$(command -v sh)" "$(command -v mkdir)" bin');
    const { status, stderr } = world.ctx(['demo'], { env: { PATH: world.path('~/bin') } });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^ctx: The demo needs git.*not found\n$/)]);
    expect(fs.readdirSync(world.env.TMPDIR)).toEqual([]);
  });

  test.each([
    ['SIGINT', 'its process group', 130, 'A throwaway'],
    ['SIGTERM', 'itself', 143, '✓'],
  ])('cleans up after a %s to %s', async (signal, target, status, cue) => {
    const child = spawn(process.execPath, [PROGRAM, 'demo'], { env: world.env, cwd: world.home, detached: true });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (data) => {
        output += data;
      });
    const hasStarted = () => output.includes(cue) && fs.readdirSync(world.env.TMPDIR).length > 0;
    await vi.waitUntil(hasStarted, { timeout: 60_000, interval: 10 });
    process.kill(target === 'itself' ? child.pid : -child.pid, signal);
    expect([(await once(child, 'close'))[0], leftovers()]).toEqual([status, '']);
    expect(output).not.toMatch(/failed|expected/);
  });
});
