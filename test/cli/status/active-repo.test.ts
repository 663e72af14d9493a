import stringWidth from 'string-width';
import { beforeEach, describe, expect, test } from 'vitest';
import { startPause } from '../../../src/state/grants.ts';
import { appendLog } from '../../../src/state/log.ts';
import { createPin, readPin } from '../../../src/state/pins.ts';
import { API, CART, QUEUE, SDK, SHOP, STRAY, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
const json = (args, options?) => JSON.parse(world.ctx([...args, '--json'], options).stdout);
const short = (options?) => world.ctx(['current', '--short'], options).stdout;

function pin(session, repo = 'acme-api', launchDir = API) {
  const scope = { source: 'launch-repo', repo, context: repo.split('-')[0] };
  const startedAt = new Date(Date.now() - 1000).toISOString();
  createPin(world.host(), { session, agent: 'claude', launchDir: world.path(launchDir), startedAt, scope });
}

beforeEach(() => world.reset());

describe('ctx switch, with no shell integration', () => {
  test('holds for the machine, goes back with -, and ends with --clear', () => {
    pin('3f2a9c1e-0000');
    const { stdout } = world.ctx(['switch', 'globex-shop']);
    expect(stdout).toMatch(/globex-shop.*branch +main.*dana@globex.test.*whole machine.*3f2a9c1e +claude +acme-api/s);
    expect(short()).toBe('globex-shop\n');
    world.must('ctx switch queue; ctx switch -');
    expect(short()).toBe('globex-shop\n');
    expect(short({ env: { CTX_ACTIVE: 'queue' } })).toBe('queue\n');
    expect(json(['switch', '--clear'])).toEqual({ cleared: 'machine' });
    expect(short()).toBe('acme-api\n');
  });

  test('--session moves one session, by the start of its id', () => {
    pin('abc-1');
    pin('abd-2');
    expect(world.ctx(['switch', 'queue', '--session', 'ab']).stderr).toContain('Type more of it');
    expect(json(['switch', 'queue', '--session', 'abc'])).toMatchObject({ session: 'abc-1', repo: 'queue' });
    expect(readPin(world.host(), 'abc-1')?.scope).toEqual({ source: 'session', repo: 'queue', context: 'personal' });
    expect(readPin(world.host(), 'abd-2')?.scope.repo).toBe('acme-api');
    expect(short()).toBe('acme-api\n');
  });

  test.each([
    [['acme-'], 1, 'Did you mean acme-api, acme-web, or acme-sdk?'],
    [['-'], 1, 'no earlier switch'],
    [['acme-web'], 1, 'The folder is gone'],
    [[], 2, 'no terminal'],
  ])('refuses %j', (args, status, message) => {
    world.must(`rm -r ${WEB}`);
    expect(world.ctx(['switch', ...args])).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });
});

describe('ctx current', () => {
  test.each([
    [`${CART}/src`, 'acme-api\n'],
    ['~/clients/acme', 'acme/*\n'],
    ['~/clients', ''],
    [STRAY, ''],
  ])('--short in %s prints %j', (cwd, name) => expect(short({ cwd })).toBe(name));

  test('--short starts no other program once the registry is compiled', () => {
    short();
    expect(short({ cwd: CART, env: { PATH: '' } })).toBe('acme-api\n');
  });

  test("--short gives a status line its session's pin, and leaves other input unread", () => {
    pin('s1', 'globex-shop', SHOP);
    const statusLine = (session_id) =>
      short({ input: JSON.stringify({ session_id }), env: { CLAUDE_PROJECT_DIR: world.path(QUEUE) } });
    expect([statusLine('s1'), statusLine('not pinned yet')]).toEqual(['globex-shop\n', 'queue\n']);
    expect(world.must('echo mine | { ctx current --short; cat; }')).toBe('acme-api\nmine\n');
  });

  test('describes the worktree at hand, and marks a wrong identity', () => {
    world.must('git config user.email dana@home.test');
    expect(json(['current'], { cwd: CART })).toMatchObject({
      source: 'launch-repo',
      path: world.path(CART),
      branch: 'feat/cart',
      identity: { ok: false },
    });
    const { stdout } = world.ctx(['current']);
    expect(stdout).toContain('✗ should be dana@acme.test');
    world.must(/^ +(git .*)/m.exec(stdout)[1]);
    expect(json(['current']).identity).toMatchObject({ email: 'dana@acme.test', ok: true });
    expect(world.ctx(['current'], { env: { GIT_COMMITTER_EMAIL: 'a@b.test' } }).stdout).toContain(
      'unset GIT_COMMITTER_EMAIL',
    );
  });

  test('shows where a push and each platform would land, and marks a mismatch', () => {
    world.write('~/.kube/config', 'current-context: acme-staging');
    expect(world.ctx(['current']).stdout).toMatch(
      /push +feat\/retry at git@github.com:acme\/api.git\n +kubernetes +acme-staging .*\n +aws/,
    );

    world.write('~/.kube/config', 'current-context: globex-prod');
    world.must('git remote set-url --push origin git@github.com:globex/shop.git');
    for (const args of [['current'], ['switch', 'acme-api']]) {
      expect(world.ctx(args).stdout).toMatch(
        /globex\/shop.git\n +✗ not a remote of acme-api\n.*globex-prod.*\n +✗ belongs to globex/,
      );
    }
  });

  test("after a shell's switch, the platforms are read with the context's variables", () => {
    const { deploy } = JSON.parse(world.must('eval "$(ctx shell-init bash)"; ctx switch acme-api --json'));
    expect(deploy).toContainEqual(expect.objectContaining({ platform: 'aws', target: 'acme', ok: true }));
  });

  test('says that it ignores a CTX_ACTIVE which names no repo', () => {
    expect(world.ctx(['current'], { env: { CTX_ACTIVE: 'gone' } }).stderr).toContain('names no registered repo');
  });

  test('tells an agent of its own context only, even where git is set to another', () => {
    pin('s1');
    world.must(`git config user.email dana@globex.test; git remote set-url origin git@github.com:globex/shop.git
      mkdir ~/.kube; echo 'current-context: globex-prod' > ~/.kube/config`);
    const agent = { cwd: SHOP, env: { CLAUDE_CODE_SESSION_ID: 's1', CTX_ACTIVE: 'globex-shop' } };
    for (const args of [['current'], ['current', '--json']]) {
      const { stdout, stderr } = world.ctx(args, agent);
      expect(stdout).toContain('acme-api');
      expect(stdout + stderr).not.toMatch(/globex/i);
    }
    expect(world.ctx(['switch', 'queue'], agent)).toMatchObject({ status: 1, stdout: '' });
  });
});

test('ctx status shows repos, sessions, denials and a pause within 80 columns', () => {
  world.must(
    `git commit -q --allow-empty -m More; rm -r ${SDK}; cd ${WEB}; git config user.email x@y.test; git switch -qc feat/${'긴'.repeat(40)}`,
  );
  world.editRegistry(({ contexts }) => {
    contexts['a-context-with-a-long-name'] = { repos: { ['n'.repeat(50)]: { path: STRAY } } };
  });
  pin('3f2a9c1e-0000');
  const entry = {
    tier: 'deny',
    via: 'claude',
    session: '3f2a9c1e-0000',
    cwd: '/',
    tool: 'Bash',
    action: '',
    effects: [],
    findings: [],
  };
  for (const outcome of ['denied', 'denied', 'passed']) appendLog(world.host(), { ...entry, outcome });
  startPause(world.host(), new Date(Date.now() + 3 * 3_600_000));

  const { stdout } = world.ctx(['status']);
  expect(stdout).toContain('paused for another 3h');
  expect(stdout).toMatch(/\* acme-api +acme +feat\/retry +~1 \?1 \$1 ↑1 +ok +off/);
  expect(stdout).toMatch(/acme-web .* wrong.*acme-sdk +acme +- +gone/s);
  expect(stdout).toMatch(/3f2a9c1e +claude +acme-api .* 2, last #2/);
  expect(Math.max(...stdout.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  expect(json(['status', '-c', 'globex'])).toMatchObject({
    repos: [{ repo: 'globex-shop', hooks: 'not-installed' }],
    sessions: [],
  });
});
