import { beforeEach, expect, test } from 'vitest';
import { takeInventory } from '../../../src/cli/inventory/list.ts';
import { withOwners } from '../../../src/cli/inventory/owners.ts';
import { compileRegistry } from '../../../src/registry/compile.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld({ empty: true, cold: false });
beforeEach(() => world.reset());

const contexts = {
  acme: { terms: ['Acme'], tickets: ['OPS'] },
  'acme-labs': {},
  globex: { domains: ['globex.test'], tickets: ['GLX'], targets: ['aws:held'] },
  nw: { terms: ['Northwind Digital'] },
  central: {},
  platform: {},
  personal: { shared: true },
};
const secret = ['made', 'Up', '4711'].join('');

/** Each name with its owner, or with `?` and the context that it would go to. */
function owners(files) {
  for (const [file, text] of Object.entries(files)) world.write(file, text);
  const host = world.host();
  const { assets } = takeInventory(host, [world.path('~/app')]);
  expect(JSON.stringify(assets)).not.toContain(secret);
  const owned = withOwners(host, compileRegistry(host, { version: 1, contexts }), assets);
  return Object.fromEntries(owned.map(({ names, owners, namesake = '' }) => [names[0], owners[0] ?? `?${namesake}`]));
}

test('a cluster goes to the one context that its whole words name', () => {
  const expected = {
    'globex-prod': '?globex',
    'gke_northwind-dev_europe-west4_main': '?nw',
    GlxStaging: '?globex',
    'acme-labs-prod': '?acme-labs',
    'acme-globex-bridge': '?',
    'personal-globex-copy': '?',
    globexia: '?',
    'ops-box': '?',
    'platform-prod': '?',
    'arn:aws:eks:eu-central-1:1:cluster/prod': '?',
  };
  const named = [...Object.keys(expected), 'kind-globex', 'minikube'].map((name) => ({ name }));
  const clusters = [{ name: 'c', cluster: { server: `https://u:${secret}@k8s.globex.test` } }];
  const behind = ['live', 'default'].map((name) => ({ name, context: { cluster: 'c' } }));
  expect(
    owners({
      '~/.kube/config': JSON.stringify({ contexts: named, users: [{ user: { token: secret } }] }),
      '~/.kube/other.yaml': JSON.stringify({ clusters, contexts: behind }),
    }),
  ).toEqual({ ...expected, live: '?globex', default: '?' });
});

test('cloud accounts are found in files as users save them', () => {
  const config = `\ufeff[default]\n[profile held]\n [profile "glx admin"] ; old\nsso_session=s\n#[profile gone]\n[profile Admin-1]\nsso_session = s\n[sso-session s]\nSSO_START_URL = https://northwind.awsapps.com/start`;
  expect(
    owners({
      '~/.aws/config': config.replaceAll('\n', '\r\n'),
      '~/.aws/credentials': `[scratch]\naws_secret_access_key = ${secret}`,
      '~/.config/gcloud/configurations/config_globex': '[core]\nproject = shop-38',
      '~/.azure/azureProfile.json': '\ufeff{"subscriptions": [{"name": "Northwind Production", "id": "1-2"}]}',
    }),
  ).toEqual({
    held: 'globex',
    'glx admin': '?globex',
    'Admin-1': '?nw',
    scratch: '?',
    'shop-38': '?globex',
    'Northwind Production': '?nw',
  });
});

test("an ssh alias is not claimed where that would stop another context's", () => {
  expect(
    owners({
      '~/.ssh/more': 'Host glx-* Northwind-Web\nHost northwind-gate\nHostName 203.0.113.9',
      '~/.ssh/config': `Include more
        Host github-globex\nHostName github.com
        Host gx\nHostName prod.globex.test\nProxyJump northwind-gate
        Host central-demo globex-demo\nHostName 198.51.100.1
        Host * !nas`,
    }),
  ).toEqual({
    'glx-*': '?globex',
    'northwind-web': '?nw',
    'northwind-gate': '?',
    gx: 'globex',
    'central-demo': '?',
    'globex-demo': '?',
  });
});

test("every client's MCP servers are listed, and a name that projects reuse stays open", () => {
  const servers = (name, settings = {}) => JSON.stringify({ mcpServers: { [name]: settings } });
  const url = `https://mcp.globex.test/?key=${secret}`;
  expect(
    owners({
      '~/.claude.json': JSON.stringify({
        mcpServers: { wiki: { url }, db: { url } },
        projects: { '/a': JSON.parse(servers('db')) },
      }),
      '~/app/.mcp.json': servers('globex_jira', { env: { TOKEN: secret } }),
      '~/.codex/config.toml': '[mcp_servers.northwind-crm]',
      '~/.gemini/settings.json': servers('search'),
      '~/.cursor/mcp.json': servers('glx-db'),
      '~/.copilot/mcp-config.json': servers('browser'),
      '~/.config/opencode/opencode.json': '{"mcp": {"docs": {}}}',
    }),
  ).toEqual({
    wiki: '?globex',
    db: '?',
    globex_jira: 'globex',
    'northwind-crm': '?nw',
    search: '?',
    'glx-db': '?globex',
    browser: '?',
    docs: '?',
  });
});

test("Claude Code's servers are found in a file that years of prompts have made large", () => {
  const state = { mcpServers: { globex_jira: {} }, history: 'x'.repeat(17 * 1024 * 1024) };
  expect(owners({ '~/.claude.json': JSON.stringify(state) })).toEqual({ globex_jira: 'globex' });
});

test('a file that cannot be read is named, and hides no other', () => {
  expect(owners({ '~/.kube/config': `token: [${secret}`, '~/.aws/config': '[profile held]' })).toEqual({
    held: 'globex',
  });
  expect(takeInventory(world.host(), []).faults).toEqual([
    '~/.kube/config is not valid YAML, so its targets are unknown.',
  ]);
});
