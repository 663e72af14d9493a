import { describe, expect, test } from 'vitest';
import { secretPlaces } from '../../../src/scan/tokens/places/find.ts';
import { assemble, drawn, tokens } from './support.ts';

const base64 = (text) => Buffer.from(text).toString('base64');
const PASSWORD = ['Plum', '0tter', '41'].join('-');
const SECRETS = {
  '<password>': PASSWORD,
  '<login>': base64(`dana:${PASSWORD}`),
  '<hash>': assemble('$6$<a16>$<a86>'),
  '<drawn>': drawn('a-z0-9!@#$%^&*()=+_\\-', 50, 'key'),
  '<laravel>': assemble('base64:<b43>='),
  '<encoded-key>': base64(`-----BEGIN EC ${'PRIVATE'} KEY-----\n${assemble('<a120>')}`),
};
const SECRET = /<(?:password>(?!<password)|(?:login|hash|drawn|laravel|encoded-key|uuid|[a-z]\d+)>)/;

describe.each(secretPlaces().flatMap(({ label, examples }) => examples.map((example) => [label, ...example])))(
  '%s in %s',
  (_, fileName, text) => {
    const [slot] = SECRET.exec(text) ?? [''];
    const secret = SECRETS[slot] ?? assemble(slot);
    const holding = (value) => text.replace(SECRET, () => value);

    test('is found, with any line ends', async () => {
      expect(await tokens(holding(secret), { fileName })).toEqual([secret]);
      expect(await tokens(holding(secret).replaceAll('\n', '\r\n'), { fileName })).toEqual([secret]);
    });

    test('passes with a blank in its place', async () => {
      for (const blank of ['${DB_PASSWORD}', 'changeme', 'password', 'your_password', '{{ secret }}', 'postgres', ''])
        expect(await tokens(holding(blank), { fileName })).toEqual([]);
    });
  },
);

describe('tables', () => {
  const key = assemble('<b40>');
  test.each([
    [
      `Key          Value\n---          -----\nregion       eu-west-1\nSECRET_KEY   ${key}\npassword     plumotter\n`,
      key,
      'plumotter',
    ],
    [`│ NAME      │ VALUE │\n│ API_TOKEN │ ${key} │`, key],
    [`| SecretAccessKey |  ${key} |`, key],
    [`client_secret\t${key}`, key],
    [` id | name | api_token\n----+------+---\n  1 | dana | ${key}`, key],
    [
      'Key              Value\ntoken_duration   768h0m0s\ntoken_policies   ["default"]\ncreated_time     2024-01-01T10:00:00Z',
    ],
    ['| Name | Value |\n|---|---|\n| password | required |\n| API_TOKEN | The token to use |'],
    [`NAME       TYPE     DATA\napi-token  Opaque   1\n\ncommit  ${assemble('<h40>')}`],
  ])('%#', async (text, ...secrets) => expect(await tokens(text)).toEqual(secrets));
});

test.each([
  String.raw`"{\\\"api_key\\\":\\\"<a32>\\\"}"`,
  '{&quot;api_key&quot;:&quot;<a32>&quot;}',
  '?next=%2Fa%3Faccess_token%3D<a32>%26page%3D2',
  '<key>ApiSecret</key>\n<string><a32></string>',
  '<string name="api_secret" translatable="false"><a32></string>',
  'API_TOKEN ?= <a32>',
  'set -gx API_TOKEN <a32>',
  'sshpass -p <a32> ssh host',
  'const config = { geminiApiKey: "AIza<a35>", authDomain: "a.firebaseapp.com" }',
])('found: %s', async (shape) => {
  const text = assemble(shape);
  expect(await tokens(text)).toEqual(
    text.match(/[A-Za-z\d]{32,39}\b|[A-Za-z\d]{32}(?=%)/g)?.map((run) => run.replace(/^3D/, '')),
  );
});

test.each([
  'const config = {\n  apiKey: "AIza<w35>",\n  authDomain: "a.firebaseapp.com",\n};',
  '"api_key": [{ "current_key": "AIza<w35>" }]',
  '<key>API_KEY</key>\n<string>AIza<w35></string>\n<key>GCM_SENDER_ID</key>',
  'NEXT_PUBLIC_FIREBASE_API_KEY=AIza<w35>',
  "algolia: { appId: '<u10>', apiKey: '<h32>', indexName: 'docs' }",
  'stripeKey: "pk_live_<a24>", accessToken: "pk.eyJ<a60>.<a22>"',
  'encryptedData:\n  password: AgB<b700>',
  'password: ENC[AES256_GCM,data:<b24>,iv:<b43>=,tag:<b22>==,type:str]',
  'api_token: vault:v1:<b60>',
  'spring.datasource.password=ENC(<b43>=)',
  "runtimeOnly 'io.jsonwebtoken:jjwt-impl:0.11.5'",
  'golang.org/x/oauth2 v0.21.0 h1:<b43>=',
])('public or encrypted by design: %s', async (shape) => expect(await tokens(assemble(shape))).toEqual([]));

test.each([
  ['locales/de/auth.json', '{"password": "Kennwort"}'],
  ['a.cs', `"Server=localhost,1433;User Id=sa;Password=${PASSWORD};"`],
  ['a.js', `connect({ host: 'db.example.com', password: '${PASSWORD}' })`],
  ['a.js', `page.login('dana@corp.io', '${PASSWORD}')`],
  ['README.md', 'mysql -u root -pmy-secret-pw'],
])('no real password in %s: %s', async (fileName, text) => expect(await tokens(text, { fileName })).toEqual([]));
