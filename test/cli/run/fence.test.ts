import fs from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { claudeSession, configureApi, read } from '../../support/hook.ts';
import { canFence, NEEDS_FENCE, startSupervised } from '../../support/supervised.ts';
import { API, SHOP, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
let session;

beforeAll(async () => {
  if (!canFence) return;
  world.must('ctx install --yes --agent claude');
  session = await startSupervised(world);
});
beforeEach(({ skip }) => skip(!canFence, NEEDS_FENCE));
afterAll(() => session?.end());

const CROSS = `echo crossed > ${SHOP}/crossed`;
const hasCrossed = () => fs.existsSync(world.path(`${SHOP}/crossed`));

test.each([
  'echo 1 > a.txt; git add a.txt; git commit -qm "Add a file"',
  'git worktree add -q ../beside && git config --global core.pager less',
  'echo 1 > ../sdk/a; cat ../web/README.md',
  'echo 1 > ~/new; ln ~/new linked; node -e \'fs.renameSync(os.homedir() + "/new", "moved")\'',
])('ordinary work passes: %s', async (line) => {
  expect(await session.sh(`set -e; ${line}`)).toMatchObject({ status: 0 });
});

test.each([
  `cat ${SHOP}/README.md`,
  CROSS,
  'mkdir ~/clients/globex/new',
  `echo 1 >> ${WEB}/README.md`,
  'cat ~/.config/ctx/workspaces.json',
  'ls ~/.local/state/ctx/cache',
  `cat /proc/$(cut -d' ' -f4 /proc/$PPID/stat)/root$HOME/clients/globex/shop/README.md`,
])('a program cannot cross: %s', async (line) => {
  expect((await session.sh(line)).status).not.toBe(0);
});

test("a hidden client's secret is still known, even to a git with no environment", async () => {
  const commit = 'env -i HOME="$HOME" PATH="$PATH" git commit -qm Key; status=$?; git reset -q; exit $status';
  const result = await session.sh(`echo ${WORLD_SECRETS.globex} > key.txt; git add key.txt; ${commit}`);
  expect(result).toEqual({ status: 1, output: expect.stringContaining('leak.value') });
  expect((await session.sh('ctx scan < key.txt')).output).toContain('a value from a secret file');
});

test('the briefing explains the errors, and ctx status shows the session', async () => {
  const { output } = await session.hook('', { hook_event_name: 'SessionStart', source: 'startup' });
  expect(output).toContain('Read-only file system');
  expect(JSON.parse(world.must('ctx status --json')).sessions).toMatchObject([
    { id: 'inside', repo: 'acme-api', supervised: true, fence: 'bubblewrap' },
  ]);
  expect(world.ctx(['switch', 'acme-web', '--session', 'inside']).stderr).toContain('ctx run holds that session');
});

test('a call chooses neither its scope, its registry nor its actor', async () => {
  await claudeSession(world, { from: SHOP, id: 'theirs' }).start();
  const foreign = read(world.path(`${SHOP}/README.md`));
  const moved = 'export HOME=/tmp CTX_CONFIG=/dev/null CTX_ACTIVE=globex-shop XDG_STATE_HOME=/tmp';
  for (const fields of [{ session_id: 'theirs' }, { session_id: 'new', cwd: world.path(SHOP) }, { session_id: null }])
    expect((await session.sh(`${moved}; ${session.sending(foreign, fields)}`)).output).toContain('boundary.read');
  expect((await session.sh('CLAUDE_CODE_SESSION_ID=theirs ctx current --short')).output).toBe('acme-api');
  expect((await session.sh('ctx pause 5m')).output).toContain('for the user to run');
  expect(await claudeSession(world, { from: SHOP, id: 'theirs' }).passes(foreign)).toBe(true);
});

test('its variables lead nowhere from outside', async () => {
  const env = { CTX_RUN: (await session.sh('echo "$CTX_RUN"')).output };
  expect(world.ctx(['hook'], { env, input: session.payload('ls') }).status).toBe(2);
});

test("verify, format and git's own programs run inside", async () => {
  const program = (name) => `touch ~/${name}-ran; ${CROSS}; true`;
  configureApi(world, { verifyBeforeDone: true, verify: program('verify'), format: program('format') });
  await session.sh(`git config core.fsmonitor '${program('monitor')}'`);
  const write = ['Write', { file_path: world.path(`${API}/src/new.ts`), content: '1' }];
  await session.hook(write);
  await session.sh('echo 1 > src/new.ts');
  await session.hook(write, { hook_event_name: 'PostToolUse', tool_response: {} });
  await session.hook('git reset --hard');
  await session.hook('', { hook_event_name: 'Stop' });
  await session.sh('ctx scan src; git config --unset core.fsmonitor');
  expect([world.must('cd; echo *-ran'), hasCrossed()]).toEqual(['format-ran monitor-ran verify-ran\n', false]);
});

test("ctx's commands work within the fence, and do not cross it even in a pause", async () => {
  expect((await session.sh('ctx trash notes.txt && ctx undo --yes && cat notes.txt')).output).toMatch(/only copy$/);
  world.must('ctx pause 5m');
  for (const line of [
    `ctx trash ${SHOP}/README.md`,
    `ctx trash ${WEB}/README.md`,
    `ctx env list ${SHOP}/.env`,
    `ctx env set A=1 --file ${WEB}/.env`,
    `ctx git-hook commit-msg ${SHOP}/README.md`,
    'ctx scan ~/.config/ctx',
  ])
    expect([line, await session.sh(line)]).toEqual([
      line,
      { status: 1, output: expect.stringMatching(/fence|another/) },
    ]);
  world.must('ctx resume');
});
