// Programs that ctx has never heard of really run here, between the two hook calls of a session.
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { snapshotsOf, treeOf } from '../state/snapshots/support.ts';
import { claudeSession, edit, read, sendRaw, write } from '../support/hook.ts';
import { API, CART, SHOP, useWorld, WEB } from '../support/world.ts';

const world = useWorld();
let session;
beforeEach(() => {
  world.reset();
  session = claudeSession(world);
});
afterEach(() => vi.restoreAllMocks());

/** A line that runs a script which ctx cannot read, since it is found only when the line runs. */
function program(name: string, script: string) {
  world.write(`~/tools/${name}`, `#!/bin/sh\n${script}\n`);
  fs.chmodSync(world.path(`~/tools/${name}`), 0o755);
  return `PATH="$(echo ~/too[l]s | cat -v):$PATH" ${name}`;
}

const STORE = '~/.local/state/ctx/checkpoints';
const stored = () => (fs.existsSync(world.path(STORE)) ? treeOf(world.path(STORE)) : {});
const copies = () => Object.keys(stored()).filter((name) => /\/copies\/./.test(name));
const undo = (...args) => world.ctx(['undo', '--yes', ...args]).stdout;
const savedNames = () => snapshotsOf(world)[0].entries.map(({ path }) => path.slice(world.path(API).length + 1));
const work = () => treeOf(world.path(API), /^\.(git|worktrees)$/);

describe('a loss that the line did not name', () => {
  it.each([
    ['rm notes.txt', /notes\.txt \(deleted\)/],
    [': > .env', /\.env \(emptied\)/],
    ['git checkout -q -- .', /src\/app\.ts \(reverted\)/],
    ['git clean -qfd; exit 1', /notes\.txt \(deleted\)/],
    ['git stash clear', /a stash/],
  ])('is told to the model and the user, and undone: %s', async (script, told) => {
    const before = [work(), world.must('git stash list')];
    const { context, warning } = await session.run(program('bundler', script));
    expect([context, warning]).toEqual([expect.stringMatching(told), expect.stringContaining('ctx undo s1')]);
    undo();
    expect([work(), world.must('git stash list')]).toEqual(before);
  });

  it('brings back a file elsewhere that a program has emptied through a link', async () => {
    world.must('mv .env ~/shared.env; ln -s ~/shared.env .env');
    const before = world.read('~/shared.env');
    expect((await session.run(program('keytool', ': > .env'))).context).toMatch(/shared\.env \(emptied\)/);
    undo();
    expect(world.read('~/shared.env')).toBe(before);
  });

  it.each([
    [`rm ${CART}/plan.txt`, CART],
    ['rm -rf .worktrees', CART],
    ['rm labs/spike/plan.txt', `${API}/labs/spike`],
    ['git clean -qffdx labs', `${API}/labs/spike`],
  ])('brings back the work in a checkout that lies inside this one: %s', async (script, inner) => {
    world.must('echo labs >> .gitignore; git init -q labs/spike');
    await session.run(program('checker', 'true'));
    world.write(`${inner}/plan.txt`, 'the plan\n');
    expect((await session.run(program('sweeper', script))).context).toMatch(/plan\.txt \(deleted\)/);
    undo();
    expect(world.read(`${inner}/plan.txt`)).toBe('the plan\n');
  });

  it('tells of a stash once, though a worktree shares it', async () => {
    expect((await session.run(program('tidy', 'git stash clear'))).context).toMatch(/name: a stash\./);
  });

  it('brings back a staged version that was nowhere else', async () => {
    world.must('git add src/app.ts; echo newer >> src/app.ts');
    const staged = world.must('git diff --cached');
    expect((await session.run(program('tidy', 'git reset -q'))).context).toMatch(/staged version of 1 file/);
    world.must('git gc -q --prune=now');
    undo();
    expect(world.must('git diff --cached')).toBe(staged);
  });

  it('is what a plain undo restores, past later edits and harmless calls', async () => {
    await session.run(program('bundler', 'rm -r src'));
    await session.before(write(world.path(`${API}/notes.txt`), 'later\n'));
    world.write(`${API}/notes.txt`, 'later\n');
    await session.run(program('fmt', 'echo "later " > notes.txt'));
    await session.run(program('checker', 'true'));
    undo();
    expect([world.read(`${API}/src/app.ts`), world.read(`${API}/notes.txt`)]).toEqual([
      expect.stringContaining('not committed'),
      'later \n',
    ]);
  });

  it('does not hide a later delete', async () => {
    await session.run(program('bundler', 'rm -r src'));
    await session.run('rm notes.txt');
    expect(undo()).toMatch(/^s2,.*restore +notes\.txt/s);
  });

  it('is found at the next event, or by ctx undo, if the call is not seen to end', async () => {
    const line = program('bundler', 'rm notes.txt');
    await session.before(line);
    world.must(line);
    expect(undo()).toMatch(/restore +notes\.txt/);
    // A snapshot that is written within 20 ms of a call counts as a neighbouring call's.
    await delay(25);
    await session.before(line);
    world.must(line);
    expect((await session.before(read(world.path(`${API}/README.md`)))).context).toMatch(/earlier call.*notes\.txt/);
  });

  it('is found when a program that was left running causes it', async () => {
    const call = ['Bash', { command: 'watcher', run_in_background: true }];
    await session.before(call);
    await session.after(call, { stdout: '', backgroundTaskId: 'b1' });
    world.must('rm notes.txt');
    expect((await session.before('ls')).context).toMatch(/was left running.*notes\.txt/);
    expect(undo()).toMatch(/restore +notes\.txt/);
  });

  it('is found after a tool that runs code', async () => {
    const call = ['mcp__kernel__evaluate', { code: 'tidy()' }];
    await session.before(call);
    world.must('rm notes.txt');
    expect((await session.after(call, 'done')).context).toMatch(/notes\.txt \(deleted\)/);
  });

  it.each([
    ['codex', 'PreToolUse', 'PostToolUse', 'Bash'],
    ['gemini', 'BeforeTool', 'AfterTool', 'run_shell_command'],
  ])('is told in %s too', async (agent, before, after, tool_name) => {
    const call = { session_id: agent, cwd: world.path(API), tool_name, tool_input: { command: 'bundler' } };
    await sendRaw(world, JSON.stringify({ ...call, hook_event_name: before }), { agent });
    world.must('rm notes.txt');
    const { stdout } = await sendRaw(world, JSON.stringify({ ...call, hook_event_name: after }), { agent });
    expect(stdout).toContain('ctx undo s1');
  });
});

describe('no notice', () => {
  it('follows a formatter, though its rewrite can be undone', async () => {
    const before = work();
    expect((await session.run(program('fmt', 'sed -i s/not/Not/ src/app.ts'))).stdout).toBe('');
    expect(savedNames()).toEqual(['src/app.ts']);
    undo();
    expect(work()).toEqual(before);
  });

  it("follows a program's rename", async () => {
    expect((await session.run(program('codemod', 'git mv src lib; mv notes.txt lib'))).stdout).toBe('');
    expect(savedNames()).toEqual(['src/app.ts', 'notes.txt']);
  });

  it('follows a delete that the line names', async () => {
    expect((await session.run('rm notes.txt')).stdout).toBe('');
    expect(snapshotsOf(world)).toHaveLength(1);
  });

  it.each([
    'git add -A && git commit -qm Work',
    'git stash -qu',
    'git stash -qu && git stash pop -q',
    'mv notes.txt plan.txt',
    'echo more >> notes.txt',
    'chmod +x notes.txt',
  ])('and no snapshot follows %s', async (line) => {
    expect(await session.run(line)).toMatchObject({ status: 0, stdout: '' });
    expect(snapshotsOf(world)).toEqual([]);
  });

  it('follows an edit that another call makes meanwhile', async () => {
    await session.before('checker');
    await session.before(edit(world.path(`${API}/src/app.ts`)), { agent_id: 'a1' });
    world.must('echo edited > src/app.ts');
    expect((await session.after('checker', { stdout: '' })).stdout).toBe('');
    expect(snapshotsOf(world)).toEqual([]);
  });
});

it('saves, and blames on no one, what goes from a worktree while another session runs a program there', async () => {
  world.write(`${CART}/plan.txt`, 'the plan\n');
  await session.before('checker');
  await claudeSession(world, { from: CART }).before('bundler');
  world.must('rm plan.txt', { cwd: CART });
  expect((await session.after('checker', { stdout: '' })).stdout).toBe('');
  expect(snapshotsOf(world)).toMatchObject([{ weight: 'doubtful' }]);
  world.ctx(['undo', '--yes'], { cwd: CART });
  expect(world.read(`${CART}/plan.txt`)).toBe('the plan\n');
});

describe('a step that fails', () => {
  it('loses nothing in the checkout that the call starts in', async () => {
    const before = work();
    await session.run('cd "$TMPDIR/gone"\necho PORT=1 > .env\ngit reset -q --hard');
    expect(work()).not.toEqual(before);
    undo();
    expect(work()).toEqual(before);
  });

  it.each(['cd "$TMPDIR/gone"\necho x > plan.md', 'git clone -q nowhere "$TMPDIR/c"\ncd "$TMPDIR/c"\nrm -f *.md'])(
    'loses nothing outside a checkout: %j',
    async (line) => {
      world.write('~/notes/plan.md', 'the plan\n');
      expect((await claudeSession(world, { from: '~/notes' }).run(line)).status).toBe(0);
      expect(fs.existsSync(world.path('~/notes/plan.md')) && world.read('~/notes/plan.md')).not.toBe('the plan\n');
      world.ctx(['undo', '--yes'], { cwd: '~/notes' });
      expect(world.read('~/notes/plan.md')).toBe('the plan\n');
    },
  );
});

describe('other places', () => {
  it('are covered where the line names them', async () => {
    world.must('echo draft > plan.md', { cwd: CART });
    world.write('~/notes/plan.md', 'the plan\n');
    await session.run(`${program('eat', 'rm -f "$1/plan.md" "$2"')} .worktrees/cart ~/notes/plan.md`);
    undo();
    expect([world.read(`${CART}/plan.md`), world.read('~/notes/plan.md')]).toEqual(['draft\n', 'the plan\n']);
  });

  it('are told of if the session may only read them', async () => {
    const { context } = await session.run(`${program('gen', 'echo x > "$1/made.ts"')} ../web`);
    expect(context).toMatch(/changed .*web, which this session may only read/);
    expect(world.read(`${WEB}/made.ts`)).toBe('x\n');
  });

  it("are never copied if they are another client's", async () => {
    world.must('echo theirs > draft.md', { cwd: SHOP });
    await session.before(`cd ${SHOP} && bundler`);
    await session.before('bundler');
    expect(JSON.stringify(stored())).not.toContain(Buffer.from('theirs').toString('hex'));
  });
});

it('restores bytes, and takes no compressed file for a moved one', async () => {
  world.must('echo old | gzip > notes.txt.gz');
  const before = work();
  await session.run('gzip -f notes.txt');
  undo();
  expect(work()).toEqual(before);
});

describe('the store', () => {
  it('is left alone by reads and edits', async () => {
    await session.run('git status && cat README.md | wc -l');
    await session.before(edit(world.path(`${API}/src/app.ts`)));
    expect(stored()).toEqual({});
  });

  it('does not grow with runs over unchanged work, and .git stays as it is', async () => {
    const line = program('checker', 'true');
    const gitFolder = treeOf(world.path(`${API}/.git`));
    await session.run(line);
    const first = copies();
    for (let run = 0; run < 5; run++) await session.run(`${line} ${run}`);
    expect([copies(), Object.keys(stored()).length, snapshotsOf(world)]).toEqual([first, first.length + 3, []]);
    expect(treeOf(world.path(`${API}/.git`))).toEqual(gitFolder);
  });

  it("keeps only the last version of a program's own output", async () => {
    const line = program('checker', 'date +%N > report.json');
    for (let run = 0; run < 5; run++) expect((await session.run(line)).stdout).toBe('');
    expect(snapshotsOf(world)).toHaveLength(1);
  });

  it('is emptied when the session ends, and its snapshots stay', async () => {
    await session.run(program('bundler', 'rm notes.txt'));
    expect(copies()).not.toEqual([]);
    await session.send('SessionEnd');
    expect(stored()).toEqual({});
    expect(undo()).toMatch(/restore +notes\.txt/);
  });

  it('is emptied by uninstall', async () => {
    world.must('ctx install --agent claude --yes');
    await session.run(program('checker', 'true'));
    expect(copies()).not.toEqual([]);
    world.must('ctx uninstall --yes');
    expect(stored()).toEqual({});
  });

  it("loses a client's files when that is offboarded", async () => {
    await session.run(program('checker', 'true'));
    await claudeSession(world, { from: SHOP }).run(program('checker', 'true'));
    expect(world.ctx(['offboard', 'acme', '--yes']).stderr).not.toMatch(/Error/);
    expect(Object.keys(stored()).filter((name) => !name.includes('/'))).toEqual([
      expect.not.stringContaining(session.id),
    ]);
  });

  it('names what is too large once, and still saves the rest', async () => {
    world.editRegistry((registry) => Object.assign(registry, { snapshots: { maxMegabytes: 1 } }));
    world.must('truncate -s 2M a.mov');
    expect(await session.before('checker')).toMatchObject({
      status: 0,
      context: expect.stringMatching(/no copy of a\.mov/),
    });
    expect((await session.before('checker again')).stdout).toBe('');
    const { context } = await session.run(program('bundler', 'rm a.mov notes.txt'));
    expect(context).toMatch(/a\.mov \(deleted, and not saved\)/);
    expect(undo()).toMatch(/^(?=.*Not saved[^\n]*a\.mov).*restore +notes\.txt/s);
  });

  it('never denies on a full disk, says so, and works again once there is room', async () => {
    const writeFile = fs.writeFileSync;
    vi.spyOn(fs, 'writeFileSync').mockImplementation((file, ...rest) => {
      if (String(file).includes('/copies/')) throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
      writeFile(file, ...rest);
    });
    expect(await session.before('checker')).toMatchObject({
      status: 0,
      context: expect.stringMatching(/disk is too full/),
    });
    vi.restoreAllMocks();
    await session.run(program('bundler', 'rm notes.txt'));
    expect(undo()).toMatch(/restore +notes\.txt/);
  });

  it('outlives what a killed hook has left', async () => {
    await session.run(program('checker', 'true'));
    for (const name of Object.keys(stored()).filter((each) => each.endsWith('.json')))
      world.write(`${STORE}/${name}`, '{"ar');
    await session.run(program('bundler', 'rm notes.txt'));
    expect(undo()).toMatch(/restore +notes\.txt/);
  });
});

describe('beside another live session', () => {
  const denial = async (asker, call) => (await asker.before(call)).stderr;

  it('a stash is for the session that made it', async () => {
    const other = claudeSession(world, { from: CART });
    await other.run('echo cart >> README.md && git stash -q');
    await session.run('git stash -qu');
    for (const line of ['git stash pop', 'git stash apply', 'git stash branch b', 'git stash && git stash pop'])
      expect(await denial(other, line), line).toMatch(/session\.stash.*stash@\{1\}/s);
    expect(await denial(other, 'git stash pop stash@{1}')).toBe('');
    expect(await denial(session, 'git stash pop')).toBe('');
    await session.send('SessionEnd');
    expect(await denial(other, 'git stash pop')).toBe('');
  });

  it('a second clone is left to the session that lives in it', async () => {
    const twin = '~/clients/acme/api-2';
    world.must(`git clone -q . ${twin}; git -C ${twin} remote set-url origin "$(git remote get-url origin)"`);
    expect(await denial(session, `touch ${twin}/a.ts`)).toBe('');
    const other = claudeSession(world, { from: twin });
    await other.start();
    for (const line of [`touch ${twin}/a.ts`, `git -C ${twin} switch -c b`, `rm -rf ${twin}`])
      expect(await denial(session, line), line).toMatch(/another agent session is at work in/);
    for (const line of [`cat ${twin}/README.md`, `git -C ${twin} fetch`, 'touch a.ts'])
      expect(await denial(session, line), line).toBe('');
    expect(await denial(other, 'touch a.ts')).toBe('');
  });

  it('an overwrite of its edit is a discard, and a change that keeps the edit is none', async () => {
    world.must('cp README.md "$TMPDIR/old.md"');
    await claudeSession(world).run('echo "their line" >> README.md');
    const readme = world.path(`${API}/README.md`);
    for (const call of [
      'git show HEAD:README.md > README.md',
      'cp "$TMPDIR/old.md" README.md',
      write(readme, '# New\n'),
    ])
      expect(await denial(session, call), String(call)).toMatch(/session\.files/);
    for (const call of [
      'sort README.md > a && mv a README.md',
      'sed -i s/a/b/ README.md',
      write(readme, 'their line\n'),
    ])
      expect(await denial(session, call), String(call)).toBe('');
  });
});
