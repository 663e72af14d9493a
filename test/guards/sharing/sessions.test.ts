import fs from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { claudeSession, write } from '../../support/hook.ts';
import { API, CART, useWorld } from '../../support/world.ts';

const world = useWorld();
let mine: Awaited<ReturnType<typeof started>>;
let other: typeof mine;

/** A session whose `run` shows a line to the hook, and then really runs it. */
async function started(options: any = {}, source = 'startup') {
  const session = claudeSession(world, options);
  await session.start(source);
  const run = async (line) => {
    expect((await session.before(line)).stderr).toBe('');
    world.must(line, { cwd: options.from });
  };
  return { ...session, run, denial: async (call, fields?) => (await session.before(call, fields)).stderr };
}

beforeEach(async () => {
  world.reset();
  mine = await started();
  other = await started();
});

describe("another live session's files", () => {
  beforeEach(async () => {
    await other.run('echo draft > src/wip.ts; echo more >> README.md');
    await mine.run(`echo mine > 'src/my file.ts'; echo more >> src/util.ts`);
  });

  it('are not swept away', async () => {
    for (const line of [
      'git stash',
      'git stash push -u -- src',
      'git stash && npm test; git stash pop',
      'git add src/wip.ts && git stash --staged',
      'git reset --hard',
      'git checkout -- .',
      'git restore README.md',
      'cd src && git clean -fd',
      'rm -rf src',
      'rm src/*.ts',
      'ctx trash src',
    ])
      expect(await mine.denial(line), line).toContain('session.files');
  });

  it('leave the rest open', async () => {
    for (const line of [
      'git stash push -- src',
      'git stash --staged',
      'git stash list',
      'git reset',
      'git restore src/util.ts',
      'rm notes.txt',
      'mv src/wip.ts src/draft.ts',
      'git pull --rebase --autostash local main',
      'git add -A && git commit --dry-run',
    ])
      expect(await mine.denial(line), line).toBe('');
  });

  it.each(['git stash -u', 'git reset --hard', 'git clean -fd', 'git add -A && git commit -m Mine'])(
    'stay as they are under the alternative to %s',
    async (line) => {
      const denial = await mine.denial(line, { cwd: `${API}/src` });
      const command = /own files: (.*)/.exec(denial)[1].replace('<message>', 'Mine');
      expect(await mine.denial(command, { cwd: `${API}/src` })).toBe('');
      const before = world.must('git status --porcelain');
      world.must(command, { cwd: `${API}/src` });
      expect(world.must('git status --porcelain')).not.toBe(before);
      expect(world.must('git status --porcelain README.md src/wip.ts')).toBe(' M README.md\n?? src/wip.ts\n');
    },
  );

  it('are told of once before a commit takes them', async () => {
    for (const line of [
      'git commit -m Mine src/util.ts',
      'git add -A && git reset && git add src/util.ts && git commit -m Mine',
    ])
      expect(await mine.denial(line), line).toBe('');
    expect(await mine.denial('git commit -am Mine')).toMatch(/session\.commit.*README\.md/s);
    expect(await mine.denial('git commit -am Mine')).toBe('');
    await other.run('git add src/wip.ts');
    expect(await mine.denial('git commit -m Mine')).toContain('src/wip.ts');
  });

  it.each([
    ['committed', 'git add README.md src/wip.ts && git commit -qm Draft'],
    ['discarded', 'git restore README.md; rm src/wip.ts'],
  ])('are free once %s, also after a later change', async (_, line) => {
    await other.run(line);
    await mine.run('echo again >> README.md; echo again >> src/wip.ts');
    expect(await mine.denial('git stash -u')).toBe('');
  });

  it('are free once it has ended, and its own again when it resumes', async () => {
    await other.send('SessionEnd', { reason: 'other' });
    expect(await mine.denial('git stash -u')).toBe('');
    await other.start('resume');
    expect(await mine.denial('git stash -u')).toContain('session.files');
  });

  it('are free once it has been silent for long', async () => {
    const then = new Date(Date.now() - 31 * 60_000);
    fs.utimesSync(world.path(`~/.local/state/ctx/sessions/${other.id}/pin.json`), then, then);
    expect(await mine.denial('git stash -u')).toBe('');
  });
});

it('does not take a write that never ran for work', async () => {
  await new Promise((resolve) => setTimeout(resolve, 50));
  await other.before(write('notes.txt'));
  expect(await mine.denial('git stash -u')).toBe('');
});

it('takes a subagent, a client that it started, and its cleared self for the session', async () => {
  await mine.before(write('src/a.ts'), { agent_id: 'a1' });
  world.write(`${API}/src/a.ts`, 'text');
  const child = await started({ env: { CLAUDE_CODE_SESSION_ID: mine.id } });
  await child.run('echo 1 > src/b.ts');
  expect(await child.denial('git stash -u')).toBe('');
  await child.send('SessionEnd');
  await mine.start('compact');
  expect(await mine.denial('git stash -u')).toBe('');
  expect(await (await started({}, 'clear')).denial('git stash -u')).toBe('');
});

it('ends a subagent with its parent', async () => {
  await (await started({ env: { CLAUDE_CODE_SESSION_ID: other.id } })).run('echo 1 > wip.ts');
  expect(await mine.denial('git stash -u')).toContain('session.files');
  await other.send('SessionEnd');
  expect(await mine.denial('git stash -u')).toBe('');
});

it("knows that a session is over when its client's process is", async () => {
  const event = (fields) => JSON.stringify({ session_id: 'crashed', cwd: world.path(API), ...fields });
  const events = [
    event({ hook_event_name: 'SessionStart' }),
    event({ tool_name: 'Write', tool_input: { file_path: 'wip.ts', content: '1' } }),
    event({ session_id: 'next', tool_name: 'Bash', tool_input: { command: 'git stash -u' } }),
  ];
  world.write(
    '~/bin/claude',
    `for (const input of ${JSON.stringify(events)}) {
      console.log(require('child_process').spawnSync('ctx hook; exit', { input, shell: true }).status);
      if (input.includes('Write')) require('fs').writeFileSync('wip.ts', '1');
    }`,
  );
  expect(world.must('node ~/bin/claude')).toBe('0\n0\n2\n');
  expect(await mine.denial('git stash -u')).toBe('');
});

it('keeps a worktree for the session that lives in it, which notices nothing itself', async () => {
  const tenant = await started({ from: CART });
  for (const line of ['git worktree remove cart', 'git worktree remove -f .worktrees/cart/', 'rm -rf .worktrees'])
    expect(await mine.denial(line), line).toContain('session.worktree');
  await tenant.run('echo 1 > plan.md');
  await mine.run('echo 1 > plan.md');
  expect([await tenant.denial('git stash -u'), await mine.denial('git stash -u')]).toEqual(['', '']);
  await tenant.send('SessionEnd');
  expect(await mine.denial('git worktree remove cart')).toBe('');
});

describe('a switch of the branch', () => {
  const COMMIT = 'git commit -am Retry';

  it('is told once, also after more work', async () => {
    await mine.before('npm test');
    await other.run('git switch -qc fix/dates');
    await mine.after('npm test', { stdout: '' });
    await mine.run('echo more >> README.md');
    expect(await mine.denial(COMMIT)).toMatch(/session\.branch.*feat\/retry.*fix\/dates/s);
    expect(await mine.denial(COMMIT)).toBe('');
    world.must('git switch -q feat/retry');
    expect(await mine.denial(COMMIT)).toContain('session.branch');
  });

  it.each(['git checkout -qb fix/dates', 'git branch -m fix/dates', 'git switch -q fix/none || true'])(
    "is no news after the session's own %s",
    async (line) => {
      await mine.run(line);
      expect(await mine.denial(COMMIT)).toBe('');
    },
  );

  it("is no news if the session's own program made it, or before a resume", async () => {
    await mine.before('flow start dates');
    world.must('sleep 0.02; git switch -qc fix/dates');
    await mine.after('flow start dates', { stdout: '' });
    expect(await mine.denial(COMMIT)).toBe('');
    await other.start('resume');
    expect(await other.denial(COMMIT)).toBe('');
  });
});
