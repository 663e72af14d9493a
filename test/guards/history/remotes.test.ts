import { expect, it } from 'vitest';
import { verdicts } from '../../support/verdicts.ts';
import { CART, STRAY, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'with registered remotes',
  {},
  {
    'remote.push': [
      'git push git@github.com:acme/web.git HEAD',
      'git push ../web HEAD:topic',
      'git push "https://dana:$(cat token)@github.com/globex/shop" HEAD',
      'git push --repo=https://gitlab.com/acme/api',
      'git -c remote.origin.pushurl=git@github.com:someone/api.git push origin HEAD',
      'git -c url.https://example.test/.pushInsteadOf=git@github.com: push origin HEAD',
      'git remote set-url origin git@github.com:someone/api.git; git push -u origin HEAD',
      'git remote set-url --add --push origin git@github.com:someone/api.git; git push origin HEAD',
      'git remote add up git@github.com:someone/api.git; git config set remote.pushDefault up; git push',
      'git remote add up git@github.com:someone/api.git; git remote rm origin; git remote rename up origin; git push',
      'cd "$(mktemp -d)" && git init && git push git@github.com:globex/shop.git HEAD:topic',
    ],
    'remote.foreign': [
      'git config url.git@github.com:globex/.insteadOf git@github.com:acme/',
      'git config remote.pushDefault https://git.globex.test/tools.git',
      'git remote add shop ~/clients/globex/shop',
      'git config --file .git/config remote.origin.url git@github.com:globex/shop.git',
    ],
    'boundary.read': [
      'git fetch git@github.com:globex/shop.git main',
      'git pull ~/clients/globex/shop main',
      'git submodule add https://github.com/globex/shop vendor/shop',
    ],
    'push.force': [
      'git push -fu origin HEAD',
      'git push --force origin "$(cat name)"',
      'cd "$(cat dir)" && git push -f origin topic',
    ],
    'push.delete': ['git push -d origin old', 'git branch --merged | xargs git push origin --delete'],
    'push.default-branch': [
      'cd "$TMPDIR" && git clone https://github.com/someone/tool && cd tool && git push -f origin master',
    ],
    passes: [
      'git push',
      'git push ssh://git@GitHub.com:22/acme/api.git/ HEAD',
      'git push "https://x-access-token:$TOKEN@github.com/acme/api" HEAD',
      'cd src && git push ../../../remotes/acme/api.git HEAD',
      'git push "$(cat remote)" HEAD',
      'git push --dry-run --force git@github.com:someone/api.git main',
      'git remote add web git@github.com:acme/web.git && git fetch web',
      'git remote add queue git@github.com:dana/queue.git',
      'git config --get remote.origin.url globex',
      'git push --force-with-lease --force-if-includes origin HEAD',
      'git push --follow-tags',
      'd=$(mktemp -d); git init --bare $d/r.git; git clone $d/r.git $d/w; cd $d/w; git push -f origin main; git push origin :main',
    ],
  },
);

verdicts(
  world,
  'with no registered remotes',
  { repo: { remotes: [] }, given: 'git remote add web git@github.com:acme/web.git' },
  {
    'remote.push': ['git push web HEAD', 'git push ~/oss/queue HEAD:topic'],
    passes: ['git push origin HEAD', 'git push local HEAD', 'git push https://example.test/api.git HEAD'],
  },
);

verdicts(
  world,
  'with a default branch of another name',
  {
    from: WEB,
    given: 'git push -q local main:trunk; git remote set-head local trunk',
  },
  {
    'push.default-branch': [
      'git push --force-with-lease local HEAD:trunk',
      'git push local -d trunk',
      'git push origin +HEAD',
    ],
    passes: ['git push local HEAD:trunk', 'git push --force-with-lease local HEAD:topic'],
  },
);

verdicts(
  world,
  'in an unregistered repo',
  { from: STRAY },
  {
    'push.default-branch': ['git push -f'],
    'push.mirror': ['git push --mirr origin'],
    'remote.push': ['git push git@github.com:acme/api.git HEAD:topic'],
    passes: ['git commit -am Fix && git push origin main'],
  },
);

it('tells where a bare push would land, and what is wrong with that', () => {
  world.reset();
  const outlook = (setUp) => {
    world.must(setUp);
    return JSON.parse(world.must('ctx current --json')).push;
  };
  expect(outlook('true')).toEqual({
    remote: 'origin',
    urls: ['git@github.com:acme/api.git'],
    branches: ['feat/retry'],
    ok: true,
    problem: null,
  });
  expect(outlook('git branch -qu local/main')).toMatchObject({ remote: 'local', problem: 'main is protected' });
  expect(outlook('git config remote.local.pushurl https://dana:word@example.test/api')).toMatchObject({
    urls: ['https://example.test/api'],
    problem: 'not a remote of acme-api',
  });
  expect(outlook('git remote rm local; git remote rm origin')).toBeNull();
});

const UNCOMMITTED_LEAKS = `echo Blue Heron > src/new.ts; echo GLX-1 >> README.md; mv src/util.ts src/moved.ts
  cd ${CART}; echo Globex > staged.txt; git add staged.txt; echo Fine > staged.txt`;

verdicts(
  world,
  'where git has no hooks',
  { given: `echo Globex >> src/util.ts; git commit -qm Old src/util.ts; ${UNCOMMITTED_LEAKS}` },
  {
    'leak.name': [
      'git add src && git commit -m Add',
      'cd src && git add new.ts && git commit -m Add',
      'git commit -am Fix',
      'git commit -m Fix README.md',
      'npm install left-pad && git commit -am Fix',
      'prettier --write README.md && git commit -am Fix',
      'chmod -R u+w src && git add src && git commit -m Add',
      `cd ${CART} && git commit -m Add`,
    ],
    passes: [
      'git commit -m Fix src/app.ts',
      'git add -u src && git commit -m Fix',
      'git add src/util.ts src/moved.ts && git commit -m Move',
      'sed -i /GLX/d README.md && git commit -am Fix',
      `cd ${CART} && git add . && git commit -m Add`,
    ],
  },
);

verdicts(
  world,
  'under Gemini CLI, which runs no hook files',
  {
    env: { GEMINI_PROJECT_DIR: '/' },
    given: 'echo Globex > old.txt; git add old.txt; git commit -qm Add; ctx install --yes',
  },
  {
    'leak.name': ['git push local', 'git commit -am Fix && git push -u origin HEAD'],
    passes: ['git push local feat/cart', 'git reset --soft main && git rm -f old.txt && git push local'],
  },
);
