import fs from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { createOwners } from '../../../src/registry/owner.ts';
import { callerOf } from '../../../src/session/choose.ts';
import { listPins, sessionFile } from '../../../src/state/pins.ts';
import { statePath } from '../../../src/state/store.ts';
import { storeSwitch } from '../../../src/state/switch.ts';
import { claudeSession, read, write } from '../../support/hook.ts';
import { API, CART, QUEUE, SHOP, STRAY, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
beforeEach(() => world.reset());

async function writable(session, fields?) {
  const folders = [];
  for (const folder of [API, CART, WEB, SHOP, STRAY])
    if (await session.passes(write(`${folder}/new.txt`), fields)) folders.push(folder);
  return folders;
}

describe('the pin', () => {
  it.each([
    [`${API}/src`, [API, CART]],
    [CART, [CART]],
    ['~/clients/acme', [API, CART, WEB]],
    [STRAY, [STRAY]],
  ])('goes by the launch folder %s', async (from, expected) => {
    expect(await writable(claudeSession(world, { from }))).toEqual(expected);
  });

  it("prefers the shell's switch, then the machine's, and ignores later ones", async () => {
    const running = claudeSession(world);
    await running.start();
    storeSwitch(world.host(), 'acme-web');
    expect(await writable(claudeSession(world, { env: { CTX_ACTIVE: 'globex-shop' } }))).toEqual([SHOP]);
    expect(await writable(claudeSession(world))).toEqual([WEB]);
    await running.start('compact', { cwd: CART });
    expect(await writable(running, { cwd: WEB })).toEqual([API, CART]);
  });

  it.each([
    [read(`${WEB}/README.md`), [WEB]],
    [`cd ${WEB} && npm test`, [WEB]],
    ['grep -r retries ~/clients/acme', [API, CART, WEB]],
  ])('goes to the first private repo touched: %j', async (call, expected) => {
    const session = claudeSession(world, { from: '~' });
    expect(await session.before(read(`${QUEUE}/README.md`))).toMatchObject({ status: 0, stdout: '' });
    expect((await session.before(call)).context).toContain('first private repo');
    expect(await writable(session)).toEqual(expected);
  });

  it('keeps a hostile session id inside the state folder', async () => {
    await claudeSession(world, { id: '../../escape' }).start();
    expect(listPins(world.host())).toMatchObject([{ session: '../../escape' }]);
  });

  it('is dropped after months of silence', async () => {
    const [old, recent] = [claudeSession(world), claudeSession(world)];
    await old.start();
    const monthsAgo = new Date(Date.now() - 120 * 24 * 3600_000);
    fs.utimesSync(statePath(world.host(), sessionFile(old.id, 'pin.json')), monthsAgo, monthsAgo);
    await recent.start();
    expect(listPins(world.host()).map(({ session }) => session)).toEqual([recent.id]);
  });
});

describe('worktrees', () => {
  const enter = (session, fields?) =>
    session.after(['EnterWorktree', { name: 'cart' }], { worktreePath: world.path(CART) }, { cwd: CART, ...fields });

  it('are followed in and out', async () => {
    const session = claudeSession(world);
    expect((await enter(session)).context).toContain('Branch: feat/cart');
    expect(await writable(session)).toEqual([CART]);
    expect((await session.before(write(`${API}/src/a.ts`))).stderr).toContain(`${CART}/src/a.ts`);
    await session.after(['ExitWorktree', { action: 'keep' }], {});
    expect(await writable(session)).toEqual([API, CART]);
  });

  it('let go of a session when they are removed', async () => {
    const session = claudeSession(world);
    await enter(session);
    world.must('git worktree remove .worktrees/cart');
    expect((await session.start('compact')).context).toContain('Branch: feat/retry');
    expect(await session.passes(write(`${API}/a`))).toBe(true);
  });

  it('hold a subagent without moving its parent', async () => {
    const session = claudeSession(world);
    await enter(session, { agent_id: 'a1' });
    expect(await writable(session, { agent_id: 'a1', cwd: CART })).toEqual([CART]);
    expect(await writable(session)).toEqual([API, CART]);
  });

  it("are known to git's hooks as a subagent's when the parent lives in another", async () => {
    world.must('git worktree add -q .worktrees/helper');
    const [session, cwd] = [claudeSession(world, { from: CART }), `${API}/.worktrees/helper`];
    const host = world.host({ cwd, env: { CLAUDE_CODE_SESSION_ID: session.id } });
    const { registry } = loadRegistry(host);
    const seenByGit = () => callerOf(host, registry, createOwners(host, registry)).scope.worktree;
    await session.start();
    expect(seenByGit()).toBe(world.path(CART));
    await session.before('git status', { agent_id: 'a1', cwd });
    expect(seenByGit()).toBe(world.path(cwd));
  });
});

describe('the briefing', () => {
  it.each(['startup', 'compact'])('says where and how the session works, at %s', async (source) => {
    const { context, warning, stdout } = await claudeSession(world).start(source);
    for (const fact of ['acme-api', 'started there', 'feat/retry', 'dana@acme.test', 'config/prod/**', 'migrations/**'])
      expect(context).toContain(fact);
    expect(context.length).toBeLessThan(1200);
    expect(warning).toBeUndefined();
    expect(stdout).not.toMatch(/globex/i);
  });

  it("hides another context's name in a branch", async () => {
    world.must('git switch -qc globex-port');
    expect((await claudeSession(world).start()).context).toContain('Branch: [hidden]-port');
  });

  it('says that a branch is protected, also by its full name', async () => {
    world.editRegistry(({ contexts }) => contexts.acme.repos['acme-api'].branches.protected.push('refs/heads/feat/*'));
    expect((await claudeSession(world).start()).context).toContain('Branch: feat/retry. It is protected');
  });

  it('goes to a subagent too', async () => {
    expect((await claudeSession(world).send('SubagentStart', { agent_id: 'a1' })).context).toContain('acme-api');
  });
});

describe('the user is told', () => {
  it('when the pin and the launch folder disagree', async () => {
    const session = claudeSession(world, { from: WEB, env: { CTX_ACTIVE: 'acme-api' } });
    const { warning } = await session.start();
    expect(warning).toContain('started in acme-web, but works in acme-api');
    expect(warning).toContain(`ctx switch acme-web --session ${session.id}`);
  });

  it('when a session is resumed in another repo, which does not move it', async () => {
    const first = claudeSession(world);
    await first.start();
    const resumed = claudeSession(world, { from: SHOP, id: first.id });
    const { warning, stdout } = await resumed.start('resume');
    expect(warning).toContain('stays pinned to acme-api');
    expect(stdout).not.toMatch(/globex/i);
    expect(await writable(resumed)).toEqual([API, CART]);
  });

  it("when the active repo's folder has gone", async () => {
    fs.rmSync(world.path(WEB), { recursive: true });
    const { warning } = await claudeSession(world, { from: '~', env: { CTX_ACTIVE: 'acme-web' } }).start();
    expect(warning).toContain('acme-web, is gone');
  });
});
