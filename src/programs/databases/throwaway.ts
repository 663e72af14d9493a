import type { Call } from '../../shell/call.ts';
import { isLoopback } from '../../support/hosts.ts';
import { escapeRegExp } from '../../support/patterns.ts';

/** Test runners name their databases so, and recreate them on every run. */
const TEST_DATABASE = /^test_\w|\w[_-](test|testing|tmp|scratch)(_?\d+)?$/i;

/** A database on this machine that is for tests, or that the line created. With no host, a client connects locally. */
export function isThrowawayDatabase(call: Call, host: string | undefined, database: string | undefined): boolean {
  if (!database || (host && !host.startsWith('/') && !isLoopback(host))) return false;
  const creation = new RegExp(`(^createdb( .*)?|create database) ${escapeRegExp(database)}(?![\\w-])`, 'i');
  return TEST_DATABASE.test(database) || call.hasRun(creation);
}
