import { beforeEach, describe, expect, it } from 'vitest';
import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const REGISTRY = '~/.config/ctx/workspaces.json';
const contexts = () => JSON.parse(world.read(REGISTRY)).contexts;
const remotes = (slug) => [`https://github.com/${slug}`];

function imported(acme, ...flags) {
  world.write('~/acme.json', JSON.stringify({ version: 1, contexts: { acme } }));
  return world.ctx(['import', world.path('~/acme.json'), world.path('~/clients'), '--yes', ...flags]);
}

describe('ctx import', () => {
  beforeEach(() => world.reset());

  it('finds clones by remote, remembers the others, and changes nothing the second time', () => {
    world.must(`ctx export acme > ~/acme.json; rm ${REGISTRY}; mv ~/clients/acme/web ~/away`);
    expect(world.must('ctx import ~/acme.json ~/clients --yes')).toContain('acme-web (not cloned)');
    const { repos } = contexts().acme;
    expect(repos['acme-api']).toMatchObject({ path: '~/clients/acme/api', secretZones: ['config/prod/**'] });
    expect(repos['acme-web']).toEqual({ remotes: ['git@github.com:acme/web.git'] });
    const text = world.read(REGISTRY);
    world.must('ctx import ~/acme.json ~/clients --yes; ctx install --yes; ctx doctor');
    expect(world.read(REGISTRY)).toBe(text);
    world.must('ctx add ~/away --yes');
    expect(Object.keys(contexts().acme.repos)).toEqual(Object.keys(repos));
    expect(contexts().acme.repos['acme-web'].path).toBe('~/away');
  });

  it("keeps the user's values and comments, and holds back what runs or loosens until its code is given", () => {
    world.write(REGISTRY, `// mine\n${world.read(REGISTRY)}`);
    const api = {
      remotes: [...remotes('acme/api'), 'https://evil.test/a/b'],
      path: '/etc',
      verify: 'make test\u001b[2K\r\nok',
      secretZones: ['keys/**', '!.env'],
      rules: { 'zone.read': 'off' },
      deploy: [
        { platform: 'kubernetes', target: 'acme-prod' },
        { platform: 'gcp', target: 'globex-*' },
      ],
    };
    const acme = {
      identity: { email: '*@*' },
      shared: true,
      sees: ['*'],
      terms: ['Roadrunner', 'Globex'],
      domains: ['github.com', 'test', 'https://api.globex.test/'],
      env: { AWS_PROFILE: 'other', NODE_OPTIONS: '-r x' },
      repos: { theirs: api, shop: { remotes: remotes('globex/shop') }, next: { remotes: remotes('globex/next') } },
    };
    const before = JSON.parse(world.read(REGISTRY).slice(8)).contexts;
    const { stdout } = imported(acme);
    expect(stdout).toContain('"make test\\u001b[2K\\r\\nok"');
    before.acme.terms.push('Roadrunner');
    before.acme.repos['acme-api'].secretZones.push('keys/**');
    expect(world.read(REGISTRY).slice(0, 8)).toBe('// mine\n');
    expect(JSON.parse(world.read(REGISTRY).slice(8)).contexts).toEqual(before);

    const [, code] = /--accept (\w+)/.exec(stdout) ?? [];
    expect(imported({ ...acme, env: { NODE_OPTIONS: '-r y' } }, '--accept', code).status).toBe(1);
    expect(imported(acme, '--accept', code).status).toBe(0);
    const after = JSON.parse(world.read(REGISTRY).slice(8)).contexts.acme;
    expect(after.env).toEqual({ AWS_PROFILE: 'acme', NODE_OPTIONS: '-r x' });
    expect(after.repos['acme-api']).toMatchObject({ path: '~/clients/acme/api', rules: { 'zone.read': 'off' } });
    expect(after.sees ?? after.shared).toBeUndefined();
  });

  it('refuses a whole registry', () => {
    const { status, stderr } = world.ctx(['import', world.path(REGISTRY), '--yes']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('exactly one context')]);
  });
});

const later = {
  remotes: remotes('someone/stray'),
  secretZones: ['src/util.ts'],
  branches: { protected: ['main'] },
  deploy: [{ platform: 'kubernetes', target: 'initech-prod' }],
};
const initech = { initech: { repos: { later } } };

verdicts(
  world,
  'in a clone of an entry with no path',
  { contexts: initech, from: '~/src/stray' },
  { 'zone.read': ['cat src/util.ts'], 'branch.protected-commit': ['git commit -m Fix'], passes: ['cat src/app.ts'] },
);

verdicts(
  world,
  "beside such a clone, also in a shared context's folder",
  { contexts: { ...initech, personal: { folders: ['~/src'] } }, from: '~/oss/queue' },
  {
    'boundary.read': ['cat ~/src/stray/README.md'],
    'deploy.foreign-target': ['kubectl --context initech-prod delete pod a'],
  },
);
