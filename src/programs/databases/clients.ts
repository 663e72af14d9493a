import { UNKNOWN } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import { hostedClient } from './hosted.ts';
import { adminTool, fileClient, serverClient } from './sql-clients.ts';
import { mongo, redis } from './stores.ts';

const READERS: Array<[name: RegExp, read: (call: Call) => void]> = [
  [/^(sqlite|duckdb)/, fileClient],
  [/^(dropdb|mysqladmin|pg_restore)$/, adminTool],
  [/^(redis|valkey|keydb)-cli$/, redis],
  [/^mongo/, mongo],
];

export function readHostedClient(call: Call): void {
  hostedClient(call);
}

export function readDatabaseClient(call: Call): string {
  const read = READERS.find(([name]) => name.test(call.name))?.[1] ?? serverClient;
  read(call);
  return UNKNOWN;
}
