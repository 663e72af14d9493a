import fs from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { includeUnlessIn } from '../../../src/install/contexts/conditions.ts';
import { followRegistry } from '../../../src/install/contexts/follow.ts';
import { newCloneChecks } from '../../../src/install/doctor/new-clones.ts';
import { applyPlan, planInstall } from '../../../src/install/plan.ts';
import { readMachineRecord } from '../../../src/install/records.ts';
import { API, useWorld } from '../../support/world.ts';
import { COMMIT, COMMIT_HOOKS, filesUnder, useWiring } from '../support.ts';

const world = useWorld();
const ODD = `~/w [1]* "a"`;
const HOME_USER = '[user]\n\tname = Dana\n\temail = dana@home.test\n';
const cloneInto = (folder) => `git clone -q ~/remotes/someone/stray.git ${folder}; cd ${folder}`;
const remoteOf = (url) => `cd $(mktemp -d ~/src/XXXX); git init -q; git remote add origin ${url}`;

beforeEach(() => {
  world.reset();
  world.write('~/.gitconfig', HOME_USER);
  world.must(`mkdir ~/'${ODD.slice(2)}'; ln -s ~/'${ODD.slice(2)}' ~/link`);
  world.editRegistry(({ contexts }) => {
    contexts.acme.folders = ['~/clients'];
    contexts.globex.folders = ['~/clients/globex', '~/link'];
  });
});

const gits = [['the usual git', {}], ...(process.env.CTX_TEST_NEW_GIT ? [['a git with config hooks', 'new']] : [])];

describe.each(gits)('with %s', (_, kind) => {
  const env: any = {};
  const wiring = useWiring(world, env);
  const emailAfter = (script) => world.must(`${script}; git config user.email`, { env }).trim();
  beforeEach(() => {
    if (kind === 'new') env.PATH = `${process.env.CTX_TEST_NEW_GIT}:${world.env.PATH}`;
  });

  it('guards a later repo by its folder or its remote, once, and no other', () => {
    wiring.install();
    const repos = {
      [cloneInto('~/clients/acme/mobile')]: 'dana@acme.test',
      [cloneInto('~/clients/acme/api2')]: 'dana@acme.test',
      [cloneInto('~/clients/acme/ap')]: 'dana@acme.test',
      'git init -q ~/clients/globex/deep/new; cd ~/clients/globex/deep/new': 'dana@globex.test',
      [cloneInto('~/link/app')]: 'dana@globex.test',
      'git -C ~/clients/acme/mobile worktree add -q ~/side; cd ~/side': 'dana@acme.test',
      [remoteOf('git@github-work:Globex/app.git')]: 'dana@globex.test',
      [remoteOf('https://dana@github.com/acme/app')]: 'dana@acme.test',
      [remoteOf('ssh://git@git.globex.test:22/a/b/c.git')]: 'dana@globex.test',
      [`cd ${API}`]: 'dana@acme.test',
    };
    for (const [script, email] of Object.entries(repos)) {
      expect(wiring.hooksRun(`${script}; ${COMMIT}; git log -1 --format=%ae > ~/author`), script).toEqual(COMMIT_HOOKS);
      expect(world.read('~/author').trim(), script).toBe(email);
    }
    for (const url of ['git@github.com:dana/app.git', 'git@github.com:acmetal/app.git', 'git@notglobex.test:a/b']) {
      expect(wiring.hooksRun(`${remoteOf(url)}; ${COMMIT}; git log -1 --format=%ae > ~/author`)).toEqual([]);
      expect(world.read('~/author').trim()).toBe('dana@home.test');
    }
  });

  it("runs the clone's own hooks, and sets no hooks folder for a registered repo", () => {
    wiring.install();
    const ownHook = `printf '#!/bin/sh\\necho mine' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`;
    expect(world.sh(`${cloneInto('~/clients/new')}; ${ownHook}; ${COMMIT}`, { env }).stderr).toBe('mine\n');
    expect(world.sh('git config core.hooksPath', { env }).stdout).toBe('');
  });

  it("leaves a registered repo's identity alone in another context's folder", () => {
    world.must(`mv ~/oss/queue ~/clients; git -C ~/clients/queue config --unset user.email`);
    world.editRegistry(({ contexts }) => {
      contexts.personal = { shared: true, repos: { queue: { path: '~/clients/queue' } } };
      contexts.acme.identity.email = '*@acme.test';
    });
    wiring.install();
    expect(emailAfter('cd ~/clients/queue')).toBe('dana@home.test');
    expect(emailAfter(cloneInto('~/clients/new'))).toBe('dana@acme.test');
    expect(wiring.install().steps.flatMap(({ edits }) => edits)).toEqual([]);
  });

  it('keeps a hook manager working in a fresh clone, with the real program', () => {
    world.must(`cd ~/src/stray; mkdir .husky; printf '#!/bin/sh\\necho mine' > .husky/pre-commit
      chmod +x .husky/*; git add .; git commit -qm Hooks; git push -q local main`);
    const host = world.host({ env });
    applyPlan(host, planInstall(host, loadRegistry(host).registry));
    const script = `${cloneInto('~/clients/new')}; git config core.hooksPath .husky; git commit --allow-empty -m "As at Globex"`;
    const { status, stderr } = world.sh(script, { env });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^mine\n.*leak\.name/s)]);
  });
});

describe("the user's git settings", () => {
  const wiring = useWiring(world);
  const email = () => world.must('git init -q ~/clients/new; git -C ~/clients/new config user.email').trim();

  it.each([
    undefined,
    '',
    HOME_USER,
    HOME_USER.trim(),
    '[core]\r\n\tpager = cat\r\n',
    '\ufeff[user]\n',
    '[alias]\nst = status',
  ])('come back byte for byte from %j', (text) => {
    if (text === undefined) fs.rmSync(world.path('~/.gitconfig'));
    else world.write('~/.gitconfig', text);
    const before = filesUnder(world.home);
    wiring.install();
    expect(world.must('git config user.email', { cwd: API })).toBe('dana@acme.test\n');
    wiring.uninstall();
    expect(filesUnder(world.home)).toEqual(before);
  });

  it('may gain an identity later, which stays and outranks nothing', () => {
    world.write('~/.gitconfig', '');
    wiring.install();
    world.must('git config --global user.email dana@home.test');
    expect(email()).toBe('dana@acme.test');
    wiring.uninstall();
    expect(world.read('~/.gitconfig')).toBe('[user]\n\temail = dana@home.test\n');
  });

  it('are mended when a section is written after the include', () => {
    wiring.install();
    fs.appendFileSync(world.path('~/.gitconfig'), HOME_USER);
    const host = wiring.host();
    const examination: any = { host, registry: loadRegistry(host).registry, ...readMachineRecord(host) };
    expect(newCloneChecks(examination)).toMatchObject([{ status: 'warn', fixable: true }]);
    wiring.install();
    expect(newCloneChecks(examination)).toMatchObject([{ status: 'ok' }]);
    expect(email()).toBe('dana@acme.test');
  });

  it('follow an edit of the registry by hand', () => {
    wiring.install();
    world.editRegistry(({ contexts }) => Object.assign(contexts.acme.identity, { email: 'dk@acme.test' }));
    followRegistry(wiring.host(), loadRegistry(wiring.host()));
    expect(email()).toBe('dk@acme.test');
  });
});

it('includes a file everywhere but in some folders, however many', () => {
  const wired = ['a', 'ab', 'a-b', 'b/c', 'x]', 'x!', ...Array.from({ length: 30 }, (_, index) => `r${index}`)];
  const others = ['abc', 'a-', 'b', 'b/cd', 'b/d', 'x', 'xy', 'r', 'r30', 'r1x', 'é'];
  let count = 0;
  const store = (text) => {
    world.write(`~/part${++count}`, text);
    return `part${count}`;
  };
  const folders = wired.map((name) => world.path(`~/t/${name}`));
  world.write('~/.gitconfig', includeUnlessIn(folders, store('[is]\nincluded = yes\n'), store));
  const names = [...wired.slice(0, 9), ...others].map((name) => `'${name}'`).join(' ');
  const script = `for n in ${names}; do git init -q --template= ~/t/"$n"; git -C ~/t/"$n" config is.included >/dev/null && echo "$n"; done`;
  expect(world.must(script).trim().split('\n')).toEqual(others);
});
