import { describe, expect, test } from 'vitest';
import { madeUp } from '../../../src/cli/demo/world.ts';
import { findTokens } from '../../../src/scan/tokens/find.ts';

const noise = (length, seed = '') =>
  Array.from({ length: Math.ceil(length / 60) }, (_, part) => madeUp(`${seed}${part}`, 60))
    .join('')
    .slice(0, length);
const hex = (length) => Buffer.from(noise(length), 'base64').toString('hex').slice(0, length);
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const jwt = (claims) => `${base64url({ alg: 'HS256' })}.${base64url(claims)}.${noise(43)}`;
const pem = (body, separator = '\n') =>
  ['BEGIN', 'END'].map((edge) => `-----${edge} PRIVATE KEY-----`).join(separator + body + separator);
const github = `ghp_${noise(36)}`;

async function tokens(text, options = {}) {
  return (await findTokens(text, { form: 'file', ...options })).map(({ start, end }) => text.slice(start, end));
}

// ctx calls secretlint's rules without its core. Each has a row here, which fails if an upgrade changes how they run.
describe('a token is found by its format', () => {
  test.each([
    ['a GitHub token', github],
    ['a GitHub token', `github_pat_${noise(22)}_${noise(59, 'b')}`],
    ['a GitLab token', `glpat-${noise(20)}`],
    ['a Slack token', `xoxb-48151623420-9173550286-${noise(24)}`],
    ['a Slack token', `https://hooks.slack.com/services/T04KQ8/B07ZP2/${noise(24)}`],
    ['an npm token', `npm_${noise(36)}`],
    ['an OpenAI key', `sk-${noise(20)}T3BlbkFJ${noise(20, 'b')}`],
    ['an Anthropic key', `sk-ant-api03-${noise(93)}AA`],
    ['an AI provider key', `sk-proj-${noise(48)}`],
    ['a Groq key', `gsk_${noise(52)}`],
    ['a Hugging Face token', `hf_${noise(60).replace(/\d/g, '').slice(0, 34)}`],
    ['a Linear key', `lin_api_${noise(40)}`],
    ['a Notion token', `ntn_48151623420${noise(35)}`],
    ['a SendGrid key', `SG.${noise(19)}-nA.${noise(43, 'b')}`],
    ['a Shopify token', `shpat_${hex(32)}`],
    ['a Grafana token', `glsa_${noise(32)}_${hex(8)}`],
    ['a 1Password token', `ops_${Buffer.from(JSON.stringify({ secretKey: noise(99) })).toString('base64')}`],
    ['a Vault token', `hvs.${noise(95)}`],
    ['a Vercel token', `vcp_${noise(40)}`],
    ['a Databricks token', `dapi${hex(32)}`],
    ['a Docker token', `dckr_pat_${noise(27)}`],
    ['a Figma token', `figd_${noise(42)}`],
    ['an AWS key id', `AKIA${noise(16).toUpperCase()}`],
    ['a Stripe key', `sk_live_${noise(24)}`],
    ['a webhook secret', `whsec_${noise(32)}`],
    ['a Google key', `AIza${noise(35)}`],
    ['a Google OAuth secret', `GOCSPX-${noise(28)}`],
    ['a JSON web token', jwt({ sub: 'u81', exp: 1900000000 })],
    ['a PyPI token', `pypi-AgE${noise(80)}`],
    ['a DigitalOcean token', `dop_v1_${hex(64)}`],
    ['a private key', pem(`${noise(64)}\n${noise(64, 'b')}`)],
    ['a private key', pem(`${noise(64)}\\n${noise(64, 'b')}`, '\\n')],
  ])('%s', async (label, token) => {
    const found = await findTokens(`Use ${token} for now`, { form: 'message' });
    expect(found).toEqual([{ kind: 'token', label, detail: label, start: 4, end: 4 + token.length }]);
  });

  test.each([
    `\ufeff${github}`,
    `토큰은${github}입니다`,
    `"a\\n${github}"`,
    `?t%3D${github}`,
    `${github} // secretlint-disable-line`,
  ])('whatever surrounds it (%#)', async (text) => expect(await tokens(text)).toEqual([github]));
});

describe('a generated value is found by its place', () => {
  const value = noise(32);
  test.each([
    `API_KEY=${value}`,
    `export const clientSecret = '${value}';`,
    `{"access_token": "${value}"}`,
    `"{\\"password\\":\\"${value}\\"}"`,
    `  db_password: ${value}`,
    `token := "${value}"`,
    `const apiKey: string = "${value}"`,
    `aws_secret_access_key = ${value}`,
    `//registry.npmjs.org/:_authToken=${value}`,
    `https://a.test/?key_id=1&api_key=${value}&page=2`,
    `deploy --token ${value}`,
    `-H "Authorization: Bearer ${value}"`,
    `X-Api-Key: ${value}`,
    `<password>${value}</password>`,
    `ENV API_TOKEN ${value}`,
    `define('DB_PASSWORD', '${value}');`,
    `- name: DB_PASSWORD\n  value: ${value}`,
    `{"name": "API_KEY", "value": "${value}"}`,
    `<add key="ApiKey" value="${value}" />`,
    `const apiKey = process.env.API_KEY ?? '${value}';`,
    `api_key = os.getenv("API_KEY") or "${value}"`,
    `API_KEY=\${API_KEY:-${value}}`,
    `const apiKey =\n  '${value}';`,
    `var apiKey string = "${value}"`,
    `const API_KEY: &str = "${value}";`,
    `API_KEY = b"${value}"`,
    `postgres://app:${value}@db.corp.io/app`,
    `redis://:${value}@cache:6379`,
  ])('%#', async (text) => expect(await tokens(text)).toEqual([value]));

  test('also in hexadecimal', async () => expect(await tokens(`SECRET_KEY_BASE=${hex(64)}`)).toEqual([hex(64)]));
});

describe('what agents write all day passes', () => {
  test.each([
    'password: "hunter2"',
    'password: "C0mpl3x!P@ss#2024"',
    'password: "dGVzdC1wYXNzd29yZA=="',
    'secret = hmacSha256Base64Url',
    'token: "eyJhbGciOiJIUzI1NiJ9.test.signature"',
    'password = "correct-horse-battery"',
    'const password = "TestPassword123!"',
    'token = getTokenFromRequest(request)',
    'privateKey: secp256k1PrivKey, let token = X25519::new_v4;',
    `hashedPassword = "${hex(64)}", nextToken = "${noise(40)}"`,
    'token = this.oauth2.v2AccessToken',
    'apiKey: process.env.OPENAI_API_KEY_V2',
    'token: ${{ secrets.GH_PAT_2024 }}',
    'API_KEY=<your key goes here>',
    'API_KEY=your_api_key_here',
    'token: "test-token-1234567890"',
    'apiKey: "abc123def456ghi789jkl012"',
    'secret: "a1b2c3d4e5f6g7h8i9j0"',
    'secretName: prod-db-credentials-v2',
    'postgres://user:pass@localhost:5432/app',
    'postgresql://app:app_password@db:5432/app',
    'https://user:${TOKEN}@github.com/a/b',
    'mongodb://admin:S3cretPass@db.example.com',
    `ghp_${'x'.repeat(36)}`,
    `sk_live_${'0'.repeat(24)}`,
    'xoxb-1-your-bot-token',
    'sk-ant-api03-put-your-own-key-in-this-place',
    'Authorization: Bearer YOUR_ACCESS_TOKEN_HERE',
    'Basic authentication/authorization',
    `"integrity": "sha512-${noise(86)}=="`,
    `data:image/png;base64,${noise(4000)}`,
    `token: "${[8, 4, 4, 4, 12].map(hex).join('-')}"`,
    `cacheKey: "${hex(40)}", token_hash: "${hex(64)}", publicKey: "${noise(44)}"`,
    `nextPageToken: "${noise(30)}"`,
    `password: "$2b$10$${noise(53)}"`,
    `author: ${hex(40)}`,
    pem('...'),
  ])('%#: %s', async (text) => {
    expect(await tokens(text)).toEqual([]);
    expect(await tokens(text, { form: 'message' })).toEqual([]);
  });

  test('a lock file may hold hashes under any name, but no token', async () => {
    const text = `js-tokens: ${hex(40)}\nresolved: https://${github}@github.com/a/b`;
    expect(await tokens(text, { fileName: 'web/pnpm-lock.yaml' })).toEqual([github]);
  });

  test.each([
    ['AKIA', 'IOSFODNN7EXAMPLE'].join(''),
    ['AKIA', 'FAKEACCESSKEY123'].join(''),
    ['ghp', 'ThisIsAFakeTokenForTestingPurposes00'].join('_'),
    jwt({ sub: '1234567890', name: 'John Doe' }),
    jwt({ sub: 'u81' }).replace(/[^.]+$/, base64url('not a signature at all')),
  ])('an example passes in a file only (%#)', async (example) => {
    expect(await tokens(example)).toEqual([]);
    expect(await tokens(example, { form: 'message' })).toEqual([example]);
  });
});

test('a run of ten million letters holds no token, and overflows no stack', async () => {
  expect(await findTokens('a'.repeat(10_000_000), { form: 'file' })).toEqual([]);
});
