import fs from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { sshHostName } from '../../src/support/ssh-config.ts';
import { useWorld } from './world.ts';

const world = useWorld({ empty: true });
beforeEach(() => world.reset());

test.each([
  ['no file', {}, 'box'],
  ['a BOM, CRLF, quotes and a comment', { config: '\ufeffhost a BOX\r\n\thostname="Real.test" # it\r\n' }, 'real.test'],
  ['two names', { config: 'Host b?x\nHostName %h.one\nHost *\nHostName two' }, 'box.one'],
  ['a negated pattern', { config: 'Host * !box\nHostName no' }, 'box'],
  ['a line that cannot be parsed', { config: 'Host "a\nHostName no\nHost box\nHostName yes' }, 'yes'],
  ['Match host', { config: 'Match host a\nHostName no\nMatch host a,b*\nHostName yes' }, 'yes'],
  [
    'an included glob',
    { config: 'Include d/*', 'd/2': 'HostName no', 'd/1': 'HostName yes', 'd/.0': 'HostName no' },
    'yes',
  ],
  ['an included file that ends in another host', { config: 'Include ~/.ssh/a\nHostName yes', a: 'Host a' }, 'yes'],
  ['an Include under another host', { config: 'Host a\nInclude a', a: 'Host box\nHostName no' }, 'box'],
  ['a file that includes itself', { config: 'Include config config\nHostName yes' }, 'yes'],
])('an alias is looked up with %s', (_, files, host) => {
  for (const [name, text] of Object.entries(files)) world.write(`~/.ssh/${name}`, text);
  expect(sshHostName(world.home, 'Box')).toBe(host);
});

test("-o outranks the file, and -F replaces the user's own", () => {
  world.write('~/.ssh/config', 'HostName own');
  world.write('~/other', 'HostName other');
  expect(sshHostName(world.home, 'box', { settings: ['Port=1', 'HostName=given'] })).toBe('given');
  expect(sshHostName(world.home, 'box', { file: world.path('~/other') })).toBe('other');
});

test('Match exec is never run', () => {
  world.write('~/.ssh/config', `Match host box exec "touch ${world.home}/ran"\nHostName no`);
  expect(sshHostName(world.home, 'box')).toBe('box');
  expect(fs.existsSync(world.path('~/ran'))).toBe(false);
});
