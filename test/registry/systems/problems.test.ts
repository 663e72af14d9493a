import { expect, it } from 'vitest';
import { systemFaults } from '../../../src/registry/systems/problems.ts';

const faults = (key, ours, theirs = []) =>
  systemFaults({ version: 1, contexts: { acme: { [key]: ours }, globex: { [key]: theirs } } }).join('\n');

it.each([
  ['hosts', ['203.0.113.0/33'], [], 'is no address or range'],
  ['hosts', ['203.0.113.300'], [], 'is no address or range'],
  ['hosts', ['2001:db8::/129'], [], 'is no address or range'],
  ['hosts', ['db.acme.test:5432'], [], 'has a port'],
  ['hosts', ['0.0.0.0/0'], [], 'would match everything'],
  ['hosts', ['*'], [], 'would match everything'],
  ['hosts', ['localhost'], [], 'is this machine'],
  ['hosts', ['10.0.0.0/8'], ['10.2.0.0/16'], 'contexts.globex.hosts: "10.2.0.0/16" overlaps "10.0.0.0/8" of acme'],
  ['hosts', ['2001:db8::7'], ['2001:DB8::/32'], 'overlaps'],
  ['hosts', ['gx-prod'], ['GX-*'], 'overlaps'],
  ['hosts', ['10.1.*'], ['10.1.2.3'], 'overlaps'],
  ['mcpServers', ['linear-gx'], ['linear_*'], 'overlaps'],
  ['mcpServers', ['*'], [], 'would match everything'],
  ['mcpServers', ['mcp__tracker'], [], "is a tool's name"],
])('refuses the %s %j beside %j', (key, ours, theirs, fault) => {
  expect(faults(key, ours, theirs)).toContain(fault);
});

it('takes neighbours, and overlaps within one context', () => {
  expect(faults('hosts', ['10.0.0.0/9', '10.0.0.7', 'ac-*', '2001:db8::/48'], ['10.128.0.0/9', 'gx-*'])).toBe('');
});
