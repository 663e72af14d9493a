import { beforeAll, describe, expect, it } from 'vitest';
import { madeUp } from '../../../src/cli/demo/world.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();

describe('ctx export', () => {
  let result: any;
  let acme: any;
  beforeAll(() => {
    world.write('~/.ssh/config', 'Host gh-work\n  HostName github.com\n');
    world.editRegistry((registry) => {
      registry.rules = { 'my.rule': { command: 'make nuke', reason: 'No.', instead: 'Ask.' } };
      const { acme } = registry.contexts;
      Object.assign(acme, {
        sees: ['globex'],
        folders: ['~/clients/acme'],
        accounts: { github: 'dkim-77' },
        exceptions: ['Globex adapter', 'widget'],
        rules: { 'my.rule': 'log', 'zone.stage': 'human' },
        env: {
          AWS_PROFILE: 'acme',
          DB_PASS: 'hunter22',
          X: madeUp('x', 30),
          KUBECONFIG: '~/.kube/a',
          GH_USER: 'dkim-77',
        },
      });
      const { 'acme-api': api, 'acme-web': web, 'acme-sdk': sdk } = acme.repos;
      api.links.push('queue', 'globex-shop');
      api.verify = 'npm test';
      api.format = `${world.home}/bin/fmt`;
      api.remotes.push('git@github.com:dkim-77/api.git', 'git@github.com:globex/mirror.git');
      web.remotes = ['gh-work:acme/web.git', `https://dana:${madeUp('url', 20)}@git.acme.test/web.git`];
      web.identity = { name: 'Dana Kim', email: 'dana@gmail.com' };
      web.verify = 'notify "Dana Kim"';
      delete sdk.remotes;
    });
    result = world.ctx(['export', 'acme']);
    acme = JSON.parse(result.stdout).contexts.acme;
  });

  it('holds nothing of other contexts, of the user or of this machine', () => {
    expect(result.stdout).not.toMatch(/globex|queue|personal|dana|dkim|hunter22|~|gh-work|gmail|my\.rule/i);
    expect(result.stdout).not.toContain(world.top);
    expect(acme.env).toEqual({ AWS_PROFILE: 'acme' });
    expect(result.stderr).toContain('acme.env.DB_PASS: it may hold a secret');
  });

  it('keeps the rules, with repos by remote and the identity as a pattern', () => {
    expect(acme).toMatchObject({ identity: { email: '*@acme.test' }, exceptions: ['widget'], tickets: ['ACM'] });
    expect(acme.rules).toEqual({ 'zone.stage': 'human' });
    expect(acme.repos['acme-api']).toMatchObject({
      remotes: ['git@github.com:acme/api.git'],
      links: ['acme-sdk'],
      verify: 'npm test',
      secretZones: ['config/prod/**'],
      branches: { protected: ['main', 'release/*'] },
    });
    expect(acme.repos['acme-api'].deploy).toHaveLength(5);
    expect(acme.repos['acme-web']).toEqual({
      remotes: ['git@github.com:acme/web.git', 'https://git.acme.test/web.git'],
    });
    expect(acme.repos['acme-sdk']).toEqual({ remotes: ['git@github.com:acme/sdk.git'] });
  });
});
