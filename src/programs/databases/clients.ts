import { UNKNOWN } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import { parseOptions } from '../../support/options.ts';
import { noteLosses, scriptOf } from './scripts.ts';
import { adminTool, fileClient, serverClient } from './sql-clients.ts';
import { mongo, redis } from './stores.ts';

const READERS: Array<[name: RegExp, read: (call: Call) => void]> = [
  [/^(sqlite|duckdb)/, fileClient],
  [/^(dropdb|mysqladmin|pg_restore)$/, adminTool],
  [/^(redis|valkey|keydb)-cli$/, redis],
  [/^mongo/, mongo],
];

/** SQL that reaches a database through its host's own program, as text or in files. */
export function runHostedSql(call: Call, typed: readonly string[], files: readonly string[]): void {
  noteLosses(call, scriptOf(call, typed, files), 'postgres');
}

export function readHostedClient(call: Call): void {
  const options = parseOptions(call.args, { valued: '-f --file --config --schema --url --location' });
  if (options.has('--help', '-h')) return;
  const command = [call.name, ...options.operands].join(' ');
  if (command.startsWith('prisma db execute')) runHostedSql(call, [], options.values('-f', '--file'));
  if (command.startsWith('turso db shell')) runHostedSql(call, options.operands.slice(3), []);
}

export function readDatabaseClient(call: Call): string {
  const read = READERS.find(([name]) => name.test(call.name))?.[1] ?? serverClient;
  read(call);
  return UNKNOWN;
}
