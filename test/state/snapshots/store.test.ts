import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { saveAndMoveAway } from '../../../src/state/snapshots/trash.ts';
import { judgeCall } from '../../support/judge.ts';
import { API, useWorld } from '../../support/world.ts';
import { payload, snapshotsOf, treeOf, undo } from './support.ts';

const world = useWorld();
const STORE = '~/.local/state/ctx/snapshots';
const judge = (command) => judgeCall(world, command, { store: true });
const setLimits = (snapshots) => world.editRegistry((registry) => Object.assign(registry, { snapshots }));
const kilobytesStored = () => Number.parseInt(world.must(`du -sk ${STORE}`), 10);
const writeKilobytes = (name, count) => world.write(`${API}/${name}`, randomBytes(count * 1024));

beforeEach(() => world.reset());
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

it('stores equal content once, where only the user can read it', async () => {
  writeKilobytes('a.bin', 500);
  world.must('cp a.bin b.bin');
  for (const command of ['rm a.bin b.bin', 'rm a.bin', 'rm b.bin']) await judge(command);
  expect(snapshotsOf(world)).toHaveLength(3);
  expect(kilobytesStored()).toBeLessThan(700);
  expect(world.must(`find ${STORE} -perm -g+r -o -perm -o+r`)).toBe('');
});

it('gives parallel calls a snapshot each', () => {
  world.must(
    `for n in 1 2 3 4 5 6; do echo $n > f$n; echo '${payload('rm fN')}' | sed s/fN/f$n/ | ctx hook & done; wait`,
  );
  expect(new Set(snapshotsOf(world).map(({ action }) => action)).size).toBe(6);
});

it('moves to and from a trash on another disk', () => {
  const rename = fs.renameSync;
  vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (String(from).includes('/snapshots/') === String(to).includes('/snapshots/')) return rename(from, to);
    throw Object.assign(new Error('another device'), { code: 'EXDEV' });
  });
  world.must('chmod 700 src; chmod 600 src/app.ts; ln -s ../missing src/link');
  const before = treeOf(world.path(API));
  const request = { salvage: [], origin: { action: 'ctx trash src', cwd: world.path(API) }, maxBytes: 0 };
  saveAndMoveAway(world.host(), request, [world.path(`${API}/src`)]);
  expect(fs.existsSync(world.path(`${API}/src`))).toBe(false);
  undo(world);
  expect(treeOf(world.path(API))).toEqual(before);
});

describe('what cannot be saved', () => {
  it('is denied past the size limit, with a way out', async () => {
    setLimits({ maxMegabytes: 1 });
    writeKilobytes('data.bin', 1100);
    expect((await judge('rm data.bin')).denial).toMatch(/limit of 1 MB.*ctx trash/s);
    expect((await judgeCall(world, 'rm data.bin')).tier).toBe('deny');
    expect(snapshotsOf(world)).toEqual([]);
  });

  it('passes if it is only a log', async () => {
    setLimits({ maxMegabytes: 1 });
    writeKilobytes('server.log', 1100);
    expect((await judge('npm start > server.log')).denial).toBeUndefined();
  });

  it('is denied on a full disk, and leaves nothing behind', async () => {
    await judge('rm notes.txt');
    const before = treeOf(world.path(STORE));
    const write = fs.writeFileSync;
    vi.spyOn(fs, 'writeFileSync').mockImplementation((file, ...rest) => {
      if (String(file).endsWith('manifest.json')) throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
      write(file, ...rest);
    });
    expect((await judge('rm -r src notes.txt')).denial).toMatch(/the disk is full.*make room.*mv src/s);
    const trash = () =>
      saveAndMoveAway(world.host(), { salvage: [], origin: {} as any, maxBytes: 0 }, [world.path(`${API}/notes.txt`)]);
    expect(trash).toThrow(/the disk is full. Nothing was moved.*mv/);
    expect(treeOf(world.path(STORE))).toEqual(before);
  });

  it('is denied when a write really fails half way', () => {
    writeKilobytes('data.bin', 4000);
    const { status, stderr } = world.sh(`ulimit -f 2000; echo '${payload('rm data.bin')}' | ctx hook`);
    expect([status, stderr]).toEqual([2, expect.stringContaining('ctx trash')]);
    expect(kilobytesStored()).toBeLessThan(100);
  });

  it.runIf(process.platform === 'linux')('is denied for a name that is not UTF-8', async () => {
    world.must(`mkdir old; echo 1 > old/$'caf\\xe9'`);
    expect((await judge('rm -r old')).denial).toContain('UTF-8');
  });
});

describe('retention', () => {
  it('drops the oldest past the total size, but not the trash', async () => {
    setLimits({ totalMegabytes: 1 });
    world.must('ctx trash notes.txt');
    for (const name of ['a', 'b', 'c', 'd']) {
      writeKilobytes(name, 400);
      await judge(`rm ${name}`);
    }
    expect(snapshotsOf(world).map(({ action }) => action)).toEqual(['rm d', 'rm c', 'ctx trash notes.txt']);
    expect(kilobytesStored()).toBeLessThan(1024);
  });

  it.each([400, -400])('keeps all when the clock is %i days out, and after', async (days) => {
    await judge('rm notes.txt');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 86_400_000 });
    await judge('rm src/app.ts');
    vi.useRealTimers();
    await judge('rm notes.txt');
    expect(snapshotsOf(world)).toHaveLength(3);
  });

  it('drops what is too old, and keeps the content that a newer one shares', async () => {
    await judge('rm notes.txt src/app.ts');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 15 * 86_400_000 });
    await judge('rm notes.txt');
    expect(snapshotsOf(world).map(({ id }) => id)).toEqual(['s2']);
    expect(fs.readdirSync(world.path(`${STORE}/objects`))).toHaveLength(1);
    world.must('rm notes.txt');
    undo(world);
    expect(world.read(`${API}/notes.txt`)).toBe('the only copy\n');
  });
});

/** Ends the process just before its nth change to the store or the repo. */
const KILLER = `const fs = require('node:fs');
let left = Number(process.env.KILL_AT);
for (const name of ['writeFileSync', 'linkSync', 'renameSync', 'rmSync', 'copyFileSync', 'chmodSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (/snapshots|clients/.test(args[0]) && --left === 0) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}`;

describe('a kill at any point', () => {
  /** Runs ctx to each of its steps in turn, until it gets through. Returns the number of kills. */
  function killAtEachStep(args, input, check) {
    world.write('~/killer.cjs', KILLER);
    for (let step = 1; ; step++) {
      const env = { NODE_OPTIONS: `--require ${world.path('~/killer.cjs')}`, KILL_AT: String(step) };
      const { status } = world.ctx(args, { input, env });
      check();
      if (status === 0) return step - 1;
      expect(status).toBeNull();
    }
  }

  it('of a snapshot leaves each one whole or absent', async () => {
    await judge('rm notes.txt');
    const before = treeOf(world.path(API));
    const kills = killAtEachStep(['hook'], payload('rm notes.txt src/app.ts'), () => {
      expect(snapshotsOf(world).at(-1).id).toBe('s1');
      for (const snapshot of snapshotsOf(world)) {
        for (const entry of snapshot.entries) fs.rmSync(entry.path);
        undo(world, snapshot);
        expect(treeOf(world.path(API))).toEqual(before);
      }
    });
    expect(kills).toBeGreaterThan(3);
  });

  it('of an undo loses neither version', async () => {
    await judge('echo newer > notes.txt');
    world.must('echo newer > notes.txt');
    const status = world.must('git status --porcelain');
    const kills = killAtEachStep(['undo', 's1', '--yes'], '', () => {
      if (world.read(`${API}/notes.txt`) !== 'newer\n') undo(world);
      expect(world.read(`${API}/notes.txt`)).toBe('newer\n');
      expect(world.must('git status --porcelain')).toBe(status);
    });
    expect(kills).toBeGreaterThan(3);
  });
});
