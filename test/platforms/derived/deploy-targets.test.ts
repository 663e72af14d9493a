import { beforeAll, describe, expect, it } from 'vitest';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { deployLandings } from '../../../src/platforms/derived/landings.ts';
import { proposeDeployTargets } from '../../../src/platforms/derived/projects.ts';
import { repoNamed } from '../../../src/registry/lookup.ts';
import { API, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();

describe('where each platform would land', () => {
  function landings(name, { env = {}, forAgent = false } = {}) {
    const host = world.host({ env });
    const { registry } = loadRegistry(host);
    const repo: any = repoNamed(registry, name);
    return deployLandings(host, registry, repo, repo.path, forAgent);
  }

  beforeAll(() => {
    world.write('~/.kube/config', 'current-context: globex-prod\n');
    world.write(`${API}/infra/Pulumi.yaml`, 'name: api\n');
  });

  it('marks what does not fit', () => {
    expect(landings('acme-api', { env: { AWS_PROFILE: 'acme' } })).toMatchObject([
      {
        platform: 'kubernetes',
        target: 'globex-prod',
        from: '~/.kube/config',
        ok: false,
        problem: 'belongs to globex; should be acme-staging or acme-prod',
      },
      { platform: 'aws', target: 'acme', from: 'AWS_PROFILE', ok: true, problem: null },
      { platform: 'pulumi', folder: 'infra', target: null, ok: false },
    ]);
  });

  it("holds a repo with no list against its context's variables", () => {
    expect(landings('acme-web')).toMatchObject([{ platform: 'aws', target: 'default', problem: 'should be acme' }]);
  });

  it('shows an agent no target but its own', () => {
    const shown = landings('acme-api', { env: { AWS_PROFILE: 'initech' }, forAgent: true });
    expect(JSON.stringify(shown)).not.toMatch(/globex|initech/);
    expect(shown[0].problem).toContain('belongs to another context');
  });
});

it("proposes the targets in a repo's own files, and none from the machine or from broken files", () => {
  const files = {
    '.firebaserc': '{"projects":{"default":"shop-dev","live":"shop-live"}}',
    'fly.toml': 'app = "shop"',
    'fly.next.toml': 'app = "shop-next"',
    'apps/edge/wrangler.toml': 'name = "edge"\n[env.next]',
    'apps/site/.vercel/project.json': '{"projectId":"prj_1","projectName":"site"}',
    'apps/old/.netlify/state.json': '{',
    'infra/Pulumi.yaml': 'name: shop',
    'infra/Pulumi.dev.yaml': '',
    'lambda/samconfig.toml': '[default.deploy.parameters]\nprofile = "shop"',
    'examples/demo/fly.toml': 'app = "example"',
    'node_modules/pkg/fly.toml': 'app = "dependency"',
  };
  for (const [file, text] of Object.entries(files)) world.write(`${WEB}/${file}`, text);
  world.must('git remote add heroku https://git.heroku.com/shop-api.git', { cwd: WEB });
  const proposed = proposeDeployTargets(world.host({ env: { NETLIFY_SITE_ID: 'shell' } }), world.path(WEB));
  expect(proposed.map(({ platform, target }) => `${platform}:${target}`).sort()).toEqual([
    'aws:shop',
    'cloudflare:edge',
    'cloudflare:edge-next',
    'firebase:shop-dev',
    'firebase:shop-live',
    'fly:shop',
    'fly:shop-next',
    'heroku:shop-api',
    'pulumi:dev',
    'vercel:site',
  ]);
});
