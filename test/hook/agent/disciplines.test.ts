import { beforeEach, describe, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { missingSections } from '../../../src/session/reports.ts';
import { claudeSession, configureApi, edit, read, write } from '../../support/hook.ts';
import { API, CART, useWorld } from '../../support/world.ts';

const world = useWorld();
beforeEach(() => world.reset());

async function started(keys) {
  configureApi(world, keys);
  const session = claudeSession(world);
  await session.start();
  return session;
}

describe('read before edit', () => {
  it.each([[read('src/util.ts')], ['cd src && head util.ts'], ['cat src/*.ts']])('is met by %j', async (call) => {
    const session = await started({ preset: 'strict' });
    expect(await session.passes(edit('src/util.ts'))).toBe(false);
    await session.before(call);
    expect(await session.passes(edit('src/util.ts'))).toBe(true);
    expect(await claudeSession(world).passes(edit('src/util.ts'))).toBe(false);
  });

  it.each(['ls src', 'wc -l src/util.ts', 'grep -r delay src', 'cat src/util.ts .env', 'touch src/util.ts'])(
    'is not met by %s',
    async (call) => {
      const session = await started({ readBeforeEdit: true });
      await session.before(call);
      expect(await session.passes(edit('src/util.ts'))).toBe(false);
    },
  );

  it("passes the session's own files, and what programs write", async () => {
    const session = await started({ readBeforeEdit: true });
    await session.before(write('src/new.ts'));
    world.write(`${API}/src/new.ts`, '1');
    for (const call of [edit('src/new.ts'), 'npm test > dist/app.js', 'npx prettier --write src/util.ts', 'npm i pad'])
      expect(await session.before(call)).toMatchObject({ stderr: '' });
  });
});

describe('verify before done', () => {
  const verify = 'echo run >> "$TMPDIR/runs"; seq 100; cat .env; ! grep -q broken src/util.ts';
  const runs = () => Number(world.must('cat "$TMPDIR/runs" 2>/dev/null | wc -l'));

  it('runs only when files have changed since it passed', async () => {
    const session = await started({ verify, verifyBeforeDone: true });
    const stop = async () => [(await session.send('Stop')).status, runs()];
    expect(await stop()).toEqual([0, 0]);
    world.must('echo broken >> src/util.ts');
    expect(await stop()).toEqual([2, 1]);
    world.must('echo mended > src/util.ts');
    expect(await stop()).toEqual([0, 2]);
    world.must('git commit -qam Mend; touch dist/more.js');
    expect(await stop()).toEqual([0, 2]);
  });

  it('hands over a masked tail, and gives up after three attempts', async () => {
    const session = await started({ verify, preset: 'strict' });
    world.must('echo broken >> src/util.ts');
    const { stderr } = await session.send('Stop');
    expect(stderr).toMatch(/exit 1.*\n100\nDB_PASSWORD=\[secret/s);
    expect(stderr).not.toMatch(new RegExp(`${WORLD_SECRETS.acme}|\n50\n`));
    const again = () => session.send('Stop', { stop_hook_active: true });
    expect([await again(), await again(), await again(), await again()]).toMatchObject([
      { status: 2 },
      { status: 2 },
      { status: 0, warning: expect.stringContaining('failed with exit 1') },
      { status: 0, stdout: '' },
    ]);
  });

  it('ends a command that runs too long, with all that it started', async () => {
    const session = await started({
      verify: '(sleep 1; touch "$TMPDIR/late") & sleep 60',
      verifyTimeoutSeconds: 0.2,
      verifyBeforeDone: true,
    });
    await session.after(edit('src/util.ts'), {});
    expect((await session.send('Stop')).stderr).toContain('did not finish within');
    expect(world.sh('sleep 1.2; test -e "$TMPDIR/late"').status).toBe(1);
  });

  it("runs in the worktree that was changed, unless that is a subagent's", async () => {
    const session = await started({ verify: 'pwd; false', verifyBeforeDone: true });
    await session.after(edit('src/util.ts'), {}, { agent_id: 'a1', cwd: CART });
    expect((await session.send('Stop')).status).toBe(0);
    await session.before(`cd ${CART} && npm run generate`);
    world.write(`${CART}/generated.ts`, '');
    expect((await session.send('Stop')).stderr).toContain(world.path(CART));
  });

  it('is off by default', async () => {
    const session = await started({ verify: 'false' });
    await session.after(edit('src/util.ts'), {});
    expect((await session.send('Stop')).status).toBe(0);
  });
});

describe('format', () => {
  it('runs on an edited file, whose name stays text', async () => {
    const session = await started({ format: 'echo formatted >' });
    const file = `${API}/src/it's $(touch planted).ts`;
    world.write(file, 'messy');
    expect((await session.after(write(file), {})).context).toContain('has formatted');
    expect([world.read(file), world.sh('test -e planted').status]).toEqual(['formatted\n', 1]);
  });

  it('reports a failure, and stops nothing', async () => {
    const session = await started({ format: 'echo no parser; false' });
    expect(await session.after(edit('src/util.ts'), {})).toMatchObject({
      status: 0,
      context: expect.stringMatching(/could not format src\/util.ts.*ends:\nno parser/s),
    });
  });
});

describe('subagent reports', () => {
  const finish = (session, message) =>
    session.send('SubagentStop', { agent_id: 'a1', agent_type: 'general-purpose', last_assistant_message: message });

  it('are asked for, checked, and saved where the parent can read them', async () => {
    const session = await started({ subagentReports: true, reportHeadings: ['결론', '근거'] });
    expect((await session.send('SubagentStart', { agent_id: 'a1' })).context).toContain('"## 결론", "## 근거"');
    expect((await finish(session, '## 결론\n끝')).stderr).toContain('nothing under 근거');
    expect((await finish(session, `## 결론\n끝\n## 근거\n${WORLD_SECRETS.acme}`)).status).toBe(0);

    const file = (await session.after(['Agent', { prompt: 'Look' }], { agentId: 'a1' })).context.split(' ').at(-1);
    expect(world.read(file)).toBe('## 결론\n끝\n## 근거\n[secret hidden by ctx]\n');
    expect([await session.passes(read(file)), await claudeSession(world).passes(read(file))]).toEqual([true, false]);
  });

  it('are asked for twice at most', async () => {
    const session = await started({ preset: 'strict' });
    const replies = [await finish(session, 'done'), await finish(session, 'done'), await finish(session, 'done')];
    expect(replies).toMatchObject([{ status: 2 }, { status: 2 }, { status: 0, warning: expect.any(String) }]);
  });

  it.each([
    ['## Conclusion\r\n\r\nIt works.\r\n### UNCONFIRMED POINTS\r\nNone', []],
    ['**Conclusion:** it works.\n2. Unconfirmed points: none', []],
    ['Conclusion\nIt works.\n- **Unconfirmed** — none', []],
    ['## Conclusion\n## Unconfirmed\n-', ['Conclusion']],
    ['In conclusion, it works.\nUnconfirmed reports say otherwise.', ['Conclusion', 'Unconfirmed']],
  ])('lack what %j lacks', (report, missing) => {
    expect(missingSections(report, ['Conclusion', 'Unconfirmed'])).toEqual(missing);
  });
});
