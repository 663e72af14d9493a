import fs from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { treeOf } from '../../state/snapshots/support.ts';
import { judgeCall } from '../../support/judge.ts';
import { API, CART, SHOP, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
beforeEach(() => world.reset());

/** An agent's command: judged, then really run. */
async function act(command, { from = API, session = 'one' } = {}) {
  expect((await judgeCall(world, command, { from, session, store: true })).denial).toBeUndefined();
  world.must(command, { cwd: from });
}
const asAgent = { env: { CLAUDE_CODE_SESSION_ID: 'one' } };
const json = (args, options?) => JSON.parse(world.ctx([...args, '--json'], options).stdout);
const notes = () => world.read(`${API}/notes.txt`);

describe('ctx undo', () => {
  it('shows its plan, changes nothing unasked, and can be undone', async () => {
    await act('echo newer > notes.txt');
    const unasked = world.ctx(['undo']);
    expect([unasked.status, unasked.stdout]).toEqual([1, expect.stringMatching(/overwrite +notes\.txt/)]);
    expect(json(['undo', '--dry-run'])).toMatchObject({
      applied: false,
      overwritten: [world.path(`${API}/notes.txt`)],
    });
    expect(notes()).toBe('newer\n');
    expect(json(['undo', '--yes'])).toMatchObject({ id: 's1', applied: true, savedAs: 's2' });
    expect(notes()).toBe('the only copy\n');
    world.must('ctx undo s2 --yes');
    expect(notes()).toBe('newer\n');
  });

  it("takes this checkout's latest snapshot, or the one that a log entry made", async () => {
    await act('rm notes.txt');
    world.must('echo 1 > .worktrees/cart/a; echo 1 > ../web/a');
    await act('rm a', { from: CART, session: 'two' });
    await act('rm a', { from: WEB, session: 'three' });
    expect(json(['undo', '--yes'], { cwd: `${API}/src` }).id).toBe('s1');
    expect(json(['undo', '--yes'])).toMatchObject({ id: 's1', applied: false });
    expect(json(['undo', '3', '--yes']).paths).toEqual([world.path(`${WEB}/a`)]);
  });

  it('refuses an unknown id, a missing snapshot and a damaged one', async () => {
    expect(json(['undo', '../log']).error).toContain('names no snapshot');
    expect(json(['undo']).error).toContain('no snapshot here');
    await act('echo newer > notes.txt');
    world.must('for file in ~/.local/state/ctx/snapshots/objects/*; do echo x > "$file"; done');
    expect(json(['undo', '--yes']).error).toContain('damaged');
    expect(notes()).toBe('newer\n');
  });

  it.each(['.', 'src'])("says how to get a large folder's unchanged files from git, in %s", async (from) => {
    world.must('mkdir many; (cd many; seq 1100 | xargs touch); git add many; git commit -qm Many; echo 1 > many/1');
    const before = treeOf(world.path(`${API}/many`));
    await act('rm -r many');
    world.must(`cd ${from}; ${/unchanged files: (.*)/.exec(world.must(`cd ${from}; ctx undo --yes`))[1]}`);
    expect(treeOf(world.path(`${API}/many`))).toEqual(before);
  });
});

describe('ctx trash', () => {
  it('moves anything away, whatever its size, until it is restored', () => {
    world.editRegistry((registry) => Object.assign(registry, { snapshots: { maxMegabytes: 1 } }));
    world.must('head -c 1500000 /dev/zero > src/big; ln -s ~/notes shortcut');
    const before = treeOf(world.path(API));
    expect(json(['trash', 'src', 'src/big', 'shortcut/']).paths).toHaveLength(2);
    expect([`${API}/src`, '~/notes/todo.md'].map((file) => fs.existsSync(world.path(file)))).toEqual([false, true]);
    world.must('ctx undo --yes');
    expect(treeOf(world.path(API))).toEqual(before);
    expect(json(['snapshots']).snapshots).toEqual([]);
  });

  it.each([['missing'], ['..'], ['../../../.local']])('moves nothing if it cannot move %s', (bad) => {
    expect(world.ctx(['trash', 'notes.txt', bad])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('nothing was moved'),
    });
    expect(notes()).toBe('the only copy\n');
  });
});

describe('for an agent', () => {
  it("lists and restores its own context's snapshots only, and its own session's first", async () => {
    await act(`rm notes.txt # Globex ${WORLD_SECRETS.acme}`);
    await act('rm src/app.ts', { session: 'two' });
    world.must('echo 1 > plan.md', { cwd: SHOP });
    await act('rm plan.md', { from: SHOP, session: 'three' });
    expect(json(['snapshots', '--all']).snapshots).toHaveLength(3);
    const { snapshots } = json(['snapshots', '--all'], asAgent);
    expect(snapshots.map(({ id }) => id)).toEqual(['s2', 's1']);
    expect(JSON.stringify(snapshots)).not.toMatch(new RegExp(`globex|${WORLD_SECRETS.acme}`, 'i'));
    expect(json(['undo', 's3', '--yes'], asAgent).error).toContain('names no snapshot');
    expect(json(['undo', '--yes'], asAgent)).toMatchObject({ id: 's1', applied: true });
  });

  it('keeps to the boundary, the zones and the protected paths', async () => {
    await act('rm notes.txt');
    world.must('echo 1 > ../web/a');
    await act('rm a', { from: WEB, session: 'two' });
    expect(json(['undo', 's2', '--yes'], asAgent).error).toContain('boundary.write');
    expect(json(['trash', '.env'], asAgent).error).toContain('zone.write');
    expect(json(['trash', 'migrations'], asAgent).error).toContain('path.protected');
    expect(json(['trash', world.path(`${SHOP}/src`)], asAgent).error).toMatch(/^(?!.*globex).*boundary\.write/is);
    expect(json(['trash', 'README.md'], asAgent).id).toBe('s3');
  });
});
