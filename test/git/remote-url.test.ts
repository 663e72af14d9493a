import { expect, test } from 'vitest';
import { remoteKey, rewriteUrl, withoutCredentials } from '../../src/git/remote-url.ts';

const keyOf = (url) => remoteKey(url, '/nowhere/work/api', '/nowhere');

test.each([
  'git@github.com:acme/api.git',
  'github.com:/acme/api',
  'ssh://git@github.com/acme/api.git',
  'ssh://git@ssh.github.com:443/acme/api.git',
  'git+ssh://git@github.com/acme/api',
  'git://github.com/acme/api',
  'HTTPS://GitHub.com/Acme/API.GIT/',
  'https://dana:p@ss@www.github.com/acme/api/',
])('%s is github.com/acme/api', (url) => {
  expect(keyOf(url)).toBe('github.com/acme/api');
});

test.each([
  'git@github.com:acme/api-2.git',
  'https://github.com.evil.test/acme/api',
  'https://evil.test/x@github.com/acme/api',
])('%s is another remote', (url) => expect(keyOf(url)).not.toBe('github.com/acme/api'));

test.each(['/nowhere/bare.git', 'file:///nowhere/bare.git/', '~/bare', '../../bare/.git'])(
  '%s is a local folder',
  (url) => {
    expect(keyOf(url)).toBe('/nowhere/bare');
  },
);

test.each([
  ['git@ssh.dev.azure.com:v3/acme/shop/api', 'https://acme@dev.azure.com/acme/shop/_git/api'],
  ['ssh://git@code.acme.test:7999/shop/api.git', 'https://code.acme.test/scm/shop/api.git'],
])('%s is %s, on hosts whose paths differ by protocol', (ssh, https) => {
  expect(keyOf(ssh)).toBe(keyOf(https));
});

test('the longest insteadOf prefix wins', () => {
  const rewrites = [
    { from: 'gh:', to: 'https://github.com/' },
    { from: 'gh:acme/', to: 'git@acme.test:' },
  ];
  expect(['gh:acme/api', 'gh:dana/q', 'x:y'].map((url) => rewriteUrl(url, rewrites))).toEqual([
    'git@acme.test:api',
    'https://github.com/dana/q',
    'x:y',
  ]);
});

test.each([
  ['https://made-up@host.test/a/b', 'https://host.test/a/b'],
  ['https://dana:made@up@host.test/a/b@c', 'https://host.test/a/b@c'],
  ['git+https://made-up@host.test/a/b?private_token=made-up', 'git+https://host.test/a/b'],
  ['ssh://git:made-up@host.test/a/b', 'ssh://git@host.test/a/b'],
  ['git@host.test:a/b', 'git@host.test:a/b'],
])('%s is stored as %s', (url, stored) => {
  expect(withoutCredentials(url)).toBe(stored);
});
