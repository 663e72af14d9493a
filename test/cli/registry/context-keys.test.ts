import { beforeEach, expect, it } from 'vitest';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { setKey, unsetKey } from '../../../src/registry/edit/keys.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const contexts = () => JSON.parse(world.read('~/.config/ctx/workspaces.json')).contexts;
beforeEach(() => world.reset());

it('sets and takes out keys of every shape', () => {
  const entries: any = { context: {}, repo: { path: '~/a' } };
  const keys = [
    'hosts=10.1.0.0/16',
    'context.branches.protected=main',
    'branches.protected=2024',
    'env.A=1=2',
    'rules.branch.name=off',
    'verifyTimeoutSeconds=5',
    'deploy=fly:shop',
  ];
  for (const key of [...keys, 'deploy={"platform":"fly","target":"shop","humanOnly":true}']) setKey(entries, key);
  expect(entries).toEqual({
    context: { hosts: ['10.1.0.0/16'], branches: { protected: ['main'] }, env: { A: '1=2' } },
    repo: {
      path: '~/a',
      branches: { protected: ['2024'] },
      rules: { 'branch.name': 'off' },
      verifyTimeoutSeconds: 5,
      deploy: [{ platform: 'fly', target: 'shop', humanOnly: true }],
    },
  });
  for (const key of keys) unsetKey(entries, key);
  expect(entries).toEqual({ context: {}, repo: { path: '~/a' } });
  expect(() => unsetKey(entries, 'deploy')).toThrow('context.deploy');
  expect(() => setKey(entries, 'foldrs=~/a')).toThrow('"folders"');
});

it('changes a repo and a context through ctx add, and refuses a clash', () => {
  world.must('ctx add --folder .. --unset links=acme-sdk --sees globex; ctx add --no-repo -c own --sees "*"');
  expect(contexts()).toMatchObject({ acme: { folders: ['~/clients/acme'], sees: ['globex'] }, own: { sees: ['*'] } });
  expect(contexts().acme.repos['acme-api'].links).toBeUndefined();
  const { stderr } = world.ctx(['add', '-c', 'globex', '--folder', 'clients/acme/'], { cwd: '~' });
  expect(stderr).toContain('is also a folder of acme');
  expect(contexts().globex.folders).toBeUndefined();
});

it.each([
  ['acme', { folders: ['~'] }, 'whole home folder'],
  ['acme', { folders: ['~/clients/..'] }, 'whole home folder'],
  ['acme', { folders: ['clients'] }, 'starts with / or ~/'],
  ['acme', { folders: ['~/clients/*'] }, 'is a pattern'],
  ['acme', { folders: ['~/oss/queue'] }, 'is the repo queue'],
  ['acme', { sees: ['globx'] }, 'The nearest is "globex"'],
  ['personal', { sees: ['acme'] }, 'shared context'],
])('refuses %s with %j', (name, keys, fault) => {
  world.editRegistry(({ contexts }) => Object.assign(contexts[name], keys));
  expect(loadRegistry(world.host()).problem?.message).toContain(fault);
});

it('shows unregistered repos, and switches to a context', () => {
  world.editRegistry(({ contexts }) => Object.assign(contexts.acme, { folders: ['~/clients/acme'] }));
  world.must('git init -q ../new; git init -q ~/src/app; git -C ~/src/app remote add origin git@github.com:globex/app');
  const { active, repos } = JSON.parse(world.must('ctx switch globex >/dev/null; ctx status --json'));
  expect(active).toEqual({ repo: null, context: 'globex', source: 'machine' });
  expect(repos.filter(({ registered }) => !registered)).toMatchObject([
    { repo: '~/clients/acme/new', context: 'acme' },
    { repo: '~/src/app', context: 'globex' },
  ]);
});
