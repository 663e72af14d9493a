import fs from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { REPO_FUNCTION } from '../../registry/repos.ts';
import { API, CART, SDK, STRAY, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
const FILE = '~/.config/ctx/workspaces.json';
const contexts = () => JSON.parse(world.read(FILE)).contexts;

beforeEach(() => world.reset());

describe('ctx add', () => {
  test('from a worktree, with no registry, registers the main checkout with what git knows', () => {
    fs.rmSync(world.path(FILE));
    const { status, stdout } = world.ctx(['add', '--context', 'acme', '--term', '아크메', 'src'], { cwd: CART });
    expect([status, stdout]).toEqual([0, expect.stringContaining('ctx install')]);
    expect(contexts().acme).toEqual({
      identity: { name: 'Dana Kim', email: 'dana@acme.test' },
      terms: ['Acme', '아크메'],
      domains: ['acme.test'],
      repos: {
        'acme-api': expect.objectContaining({
          path: API,
          remotes: ['git@github.com:acme/api.git', world.path('~/remotes/acme/api.git')],
        }),
      },
    });
  });

  test('joins the context of the same owner, stores no credentials, and warns of a useless term', () => {
    world.must(`${REPO_FUNCTION} repo new/Billing https://dana:made-up@github.com/globex/billing.git`);
    const { stdout, stderr } = world.ctx(['add', '~/new/Billing/', '--term', 'api', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({
      repo: 'globex-billing',
      context: 'globex',
      added: true,
      remotes: ['https://github.com/globex/billing.git'],
    });
    expect(stderr).toContain('common word');
    expect(world.read(FILE)).not.toContain('made-up');
  });

  test('changes nothing for a registered repo, and updates it when asked', () => {
    const before = world.read(FILE);
    world.ctx(['add']);
    expect(world.read(FILE)).toBe(before);
    world.ctx(['add', SDK, '--name', 'kit', '--context', 'personal', '--email', 'd@kit.test']);
    expect(contexts().personal.repos.kit).toMatchObject({ path: SDK, identity: { email: 'd@kit.test' } });
    expect(contexts().personal.identity.email).toBe('dana@home.test');
    expect(contexts().acme.repos['acme-api'].links).toEqual(['kit']);
  });

  test('takes only a bare address, and gives the command that makes git use it', () => {
    expect(world.ctx(['add', '--email', 'Dana <d@acme.test>']).status).toBe(2);
    expect(world.ctx(['add', '--email', 'd@acme.test']).stderr).toContain(
      `git -C ${API} config user.email d@acme.test`,
    );
  });

  test('does not warn of an identity that its own wiring gives the repo', () => {
    world.must('ctx install --yes; git init -q ~/src/fresh');
    const { status, stderr } = world.ctx(['add', '~/src/fresh', '--context', 'acme']);
    expect([status, stderr]).toEqual([0, '']);
    expect(world.must('git -C ~/src/fresh config user.email')).toBe('dana@acme.test\n');
  });

  test('follows a repo that has moved', () => {
    world.must(`mv ${WEB} ~/moved`);
    expect(world.ctx(['list']).stdout).toContain('The folder is gone');
    world.ctx(['add', '~/moved']);
    expect(contexts().acme.repos['acme-web'].path).toBe('~/moved');
  });

  test.each([
    [['~/notes'], 'is in no git repository'],
    [['~/nowhere'], 'does not exist'],
    [['~/copy', '--context', 'globex'], 'another clone of acme-web'],
    [[STRAY, '--name', 'queue'], 'Another repo is named queue'],
    [[STRAY, '--context', 'two words'], 'a name has letters'],
    [['~/.config'], 'The registry is inside'],
  ])('refuses %j', (args, message) => {
    world.must(
      'git init -q ~/.config; git init -q ~/copy; git -C ~/copy remote add origin https://github.com/acme/web',
    );
    const before = world.read(FILE);
    expect(world.ctx(['add', ...args])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(world.read(FILE)).toBe(before);
  });

  test('several at once all land', () => {
    world.must(
      'for n in 1 2 3 4; do git init -q ~/$n/app; done; for n in 1 2 3 4; do ctx add ~/$n/app -c personal & done; wait',
    );
    expect(Object.keys(contexts().personal.repos)).toHaveLength(5);
  });
});

test('ctx remove drops the entry, links to it and a switch to it', () => {
  const { stdout } = world.sh('ctx switch acme-sdk >/dev/null; ctx remove acme-sdk --json');
  expect(JSON.parse(stdout)).toMatchObject({ repo: 'acme-sdk', unlinked: ['acme-api'] });
  expect(Object.keys(contexts().acme.repos)).toEqual(['acme-api', 'acme-web']);
  expect(JSON.parse(world.read('~/.local/state/ctx/switch.json')).repo).toBeUndefined();
});

test('once ctx is installed, add wires a repo and remove restores it', () => {
  const listing = 'cat .git/config; ls .git/hooks';
  const before = world.must(listing, { cwd: STRAY });
  expect(world.must(`{ ctx install --yes; ctx add; } >/dev/null; ${listing}`, { cwd: STRAY })).not.toBe(before);
  expect(world.must(`ctx remove . >/dev/null; ${listing}`, { cwd: STRAY })).toBe(before);
});

test('a second clone gets git hooks and no entry, and loses them once it has no owner', () => {
  const registry = world.read(FILE);
  world.must('git init -q --template= ~/copy; git -C ~/copy remote add origin https://github.com/acme/web');
  expect(world.must('ctx add ~/copy; ctx install --yes')).toMatch(
    /another clone of acme-web.*wired +acme-web +~\/copy/s,
  );
  expect(world.read(FILE)).toBe(registry);
  expect(world.read('~/copy/.git/hooks/pre-push')).toContain('git-hook pre-push');
  world.must('ctx remove acme-web');
  expect(world.sh('git -C ~/copy commit --allow-empty -m "As at Globex"').stderr).toContain('leak.name');
  world.must('git -C ~/copy remote set-url origin https://github.com/someone/web; ctx remove ~/copy');
  expect(fs.existsSync(world.path('~/copy/.git/hooks'))).toBe(false);
});

test('ctx list shows contexts and repos, but no variable', () => {
  const { stdout } = world.ctx(['list']);
  expect(stdout).toMatch(/^acme \(private\)\n {2}identity {2}Dana Kim <dana@acme.test>/);
  expect(stdout).toMatch(/globex-shop +~\/clients\/globex\/shop/);
  expect(stdout).not.toContain('AWS_PROFILE');
  expect(JSON.parse(world.ctx(['list', '-c', 'personal', '--json']).stdout).repos).toMatchObject([
    { repo: 'queue', exists: true },
  ]);
});

test.each([
  [
    'workspaces.json',
    '{\n  // 내 고객\n  "version": 1,\n\n  "contexts": {\n    "글로벡스": {\n      "terms": ["Café Noël"],\n      "repos": { "가게": { "path": "~/고객/가게/" } }\n    }\n  }\n}\n',
  ],
  [
    'workspaces.yaml',
    '# 내 고객\nversion: 1\n\ncontexts:\n  글로벡스:\n    terms: [Café Noël]\n    repos:\n      가게:\n        path: ~/고객/가게/\n',
  ],
])('%s with a byte-order mark, CRLF and non-ASCII text is obeyed, and edited in kind', (name, text) => {
  const file = `~/.config/ctx/${name}`;
  const saved = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  world.must(`rm ${FILE}; git init -q ~/고객/가게`);
  world.write(file, saved);

  world.must('ctx add --context 아크메 --name 주문');
  expect(world.read(file)).toMatch(/^\ufeff[^\n]*(\r\n[^\n]*)*$/);
  expect(world.read(file)).toContain('내 고객');
  expect(world.must('ctx current --short; cd ~/고객/가게; ctx current --short')).toBe('주문\n가게\n');
  expect(world.sh('ctx check "cat ~/고객/가게/notes"').status).toBe(1);
  expect(world.sh('ctx scan -', { input: 'as for cafe-noel' }).status).toBe(1);
});

test('a broken registry is named, and neither command overwrites it', () => {
  world.write(FILE, '{ "version": 1, oops');
  for (const args of [['add', STRAY], ['init', '--yes'], ['list']]) {
    expect(world.ctx(args)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/is not valid JSON.\n.*Line 1.*\n$/),
    });
  }
  expect(world.read(FILE)).toBe('{ "version": 1, oops');
});
