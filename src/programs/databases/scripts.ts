// From a client's SQL to what it would lose.
import type { Call } from '../../shell/call.ts';
import { joinStreams, type Stream, textStream } from '../../shell/stream.ts';
import { type Dialect, lossesIn } from './sql.ts';
import { isThrowawayDatabase } from './throwaway.ts';

export interface Connection {
  host?: string;
  database?: string;
}

/** How a script runs another file: psql's `\i`, MySQL's `source`, SQLite's `.read`. */
const INCLUDE = /^[ \t]*(?:\\ir?|\\\.|source|\.read)[ \t]+['"]?([^\s;'"]+)/gim;
const SWITCHES_DATABASE = /(^|;)[ \t]*(\\c(onnect)?|use) /im;

/** The SQL of the options and files, or else of standard input. */
export function scriptOf(call: Call, typed: readonly string[], files: readonly string[]): Stream {
  const parts = [...typed.map(textStream), ...files.map((file) => call.read(file, 'load'))];
  return parts.length ? joinStreams(parts.flatMap((part) => [part, textStream('\n;\n')])) : call.stdin;
}

export function noteLosses(call: Call, script: Stream, dialect: Dialect, { host, database }: Connection = {}): void {
  const text = script.text();
  const included = Array.from(text.matchAll(INCLUDE), ([, file = '']) => call.read(file, 'load').text());
  const losses = [
    ...lossesIn(text, dialect, script.files.length === 0),
    ...included.flatMap((each) => lossesIn(each, dialect, false)),
  ];
  const current = SWITCHES_DATABASE.test(text) ? undefined : database;
  const loss = losses.find(
    ({ databases = [current] }) => !databases.every((name) => isThrowawayDatabase(call, host, name)),
  );
  if (loss) call.emit({ kind: 'wipe', of: 'database', summary: loss.summary });
}
