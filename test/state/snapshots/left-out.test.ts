import fs from 'node:fs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { claudeSession, edit } from '../../support/hook.ts';
import { judgeCall } from '../../support/judge.ts';
import { API, useWorld } from '../../support/world.ts';
import { snapshotsOf } from './support.ts';

const world = useWorld();
beforeEach(() => world.reset());
afterEach(() => vi.restoreAllMocks());

const judge = (command) => judgeCall(world, command, { store: true });
const undo = (...args) => world.ctx(['undo', '--yes', ...args]).stdout;
const savedNames = () => snapshotsOf(world)[0].entries.map(({ path }) => path.slice(world.path(API).length + 1));

describe('what does not fit', () => {
  it('is named to the model, to the user and by the undo', async () => {
    world.must('truncate -s 30M server.log');
    const { status, context, warning } = await claudeSession(world).before('rm server.log notes.txt');
    expect([status, context, warning]).toEqual([0, expect.stringContaining('server.log'), context]);
    world.must('rm server.log notes.txt');
    expect(undo()).toMatch(/^(?=.*Not saved[^\n]*server\.log).*restore +notes\.txt.*Restored in part/s);
  });

  it('is named by the undo even if nothing else was at risk', async () => {
    world.must('truncate -s 30M server.log');
    await judge('rm notes.txt');
    await judge('rm server.log');
    expect(JSON.parse(undo('--json'))).toMatchObject({ id: 's2', leftOut: [world.path(`${API}/server.log`)] });
  });

  it('never stops a program whose changes ctx cannot see, and does not crowd out the small files', async () => {
    world.must(
      'echo data >> .git/ignored; git config core.excludesFile .git/ignored; mkdir data; truncate -s 300M a.mov',
    );
    for (let number = 0; number < 1100; number++) world.write(`${API}/data/${number}`, '');
    const { denial, notice } = await judge('unzip -o site.zip');
    expect([denial, notice]).toEqual([undefined, expect.stringMatching(/a\.mov, data\b/)]);
    expect(savedNames()).toEqual(expect.arrayContaining(['src/app.ts', 'notes.txt', '.env']));
  });

  it('is denied if it is work, with a way forward that works', async () => {
    world.must('mkdir tmp; truncate -s 300M tmp/talk.wav');
    expect((await judge('rm -r tmp')).denial).toMatch(/ctx trash.*tmp\/talk\.wav/);
    world.must('ctx trash tmp/talk.wav');
    expect((await judge('rm -r tmp')).denial).toBeUndefined();
  });

  it('is named on a full disk, where output can still be deleted to make room', async () => {
    const write = fs.writeFileSync;
    vi.spyOn(fs, 'writeFileSync').mockImplementation((file, ...rest) => {
      if (String(file).includes('/snapshots/')) throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
      write(file, ...rest);
    });
    expect(await judge('sed -i s/a/b/ notes.txt')).toMatchObject({
      denial: undefined,
      notice: expect.stringMatching(/could not save.*notes\.txt/),
    });
    for (const line of ['rm -rf node_modules dist', 'mv notes.txt notes.txt.old'])
      expect((await judge(line)).denial).toBeUndefined();
  });
});

describe('a precaution', () => {
  it('is stored once however often it is repeated, and hides no snapshot that was needed', async () => {
    await judge('rm notes.txt');
    world.must('rm notes.txt');
    for (let count = 0; count < 3; count++) await judge('prettier --write .');
    expect(snapshotsOf(world).map(({ id }) => id)).toEqual(['s4', 's1']);
    expect(undo()).toMatch(/restore +notes\.txt/);
  });

  it('is not blamed for edits after its call has ended', async () => {
    const session = claudeSession(world);
    await session.before('rm notes.txt');
    world.must('rm notes.txt');
    await session.before('cargo fmt');
    await session.after('cargo fmt', { stdout: '' });
    await session.before(edit(world.path(`${API}/src/app.ts`)));
    world.must('echo later >> src/app.ts');
    expect(undo()).toMatch(/restore +notes\.txt/);
    expect(world.read(`${API}/src/app.ts`)).toContain('later');
  });

  it('leaves out the work of other worktrees, and for a formatter what git ignores', async () => {
    world.must('echo draft > .worktrees/cart/plan.md');
    await judge('tar -xf old.tar');
    expect(savedNames().filter((name) => /^\.(env|worktrees)/.test(name))).toEqual(['.env']);
    await judge('black .');
    expect(savedNames()).toEqual(['src/app.ts', 'notes.txt']);
  });
});
