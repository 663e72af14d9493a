// What database clients have in common: their scripts, and what those would lose.

import type { Origin } from '../../core/effects/origin.ts';
import { UNKNOWN } from '../../core/unknown.ts';
import type { Call, Reader } from '../../shell/call.ts';
import { isAuthored, openStored } from '../../shell/stored-file.ts';
import { joinStreams, type Stream, textStream } from '../../shell/stream.ts';
import { isLoopback } from '../../support/hosts.ts';
import { escapeRegExp } from '../../support/patterns.ts';
import { lossesIn, type SqlDialect } from './sql.ts';

export interface Connection {
  host?: string;
  database?: string;
}

/** How a script runs another file: psql's `\i`, MySQL's `source`, SQLite's `.read`. */
const INCLUDE = /^[ \t]*(?:\\ir?|\\\.|source|\.read)[ \t]+['"]?([^\s;'"]+)/gim;
const SWITCHES_DATABASE = /(^|;)[ \t]*(\\c(onnect)?|use) /im;

/** Test runners name their databases so, and recreate them on every run. */
const TEST_DATABASE = /^test_\w|\w[_-](test|testing|tmp|scratch)(_?\d+)?$/i;

/** A database on this machine that is for tests, or that the line created. With no host, a client connects locally. */
export function isThrowawayDatabase(call: Call, host: string | undefined, database: string | undefined): boolean {
  if (!database || (host && !host.startsWith('/') && !isLoopback(host))) return false;
  const creation = new RegExp(`(^createdb( .*)?|create database) ${escapeRegExp(database)}(?![\\w-])`, 'i');
  return TEST_DATABASE.test(database) || call.hasRun(creation);
}

/** A client prints the database's answer, and nothing of the script that is piped into it. */
export const databaseClient =
  (read: (call: Call) => void): Reader =>
  (call) => {
    read(call);
    return UNKNOWN;
  };

/** The SQL of the options and files, or else of standard input. */
export function scriptOf(call: Call, typed: readonly string[], files: readonly string[]): Stream {
  const parts = [...typed.map(textStream), ...files.map((file) => call.read(file, 'load'))];
  return parts.length ? joinStreams(parts.flatMap((part) => [part, textStream('\n;\n')])) : call.stdin;
}

export function noteLosses(call: Call, script: Stream, dialect: SqlDialect, { host, database }: Connection = {}): void {
  const text = script.text();
  const included = Array.from(text.matchAll(INCLUDE), ([, file = '']) => call.read(file, 'load'));
  const isTyped = ({ files }: Stream): boolean => files.every((file) => isAuthored(call, file));
  const losses = [
    ...lossesIn(text, dialect, isTyped(script)),
    ...included.flatMap((each) => lossesIn(each.text(), dialect, isTyped(each))),
  ];
  const current = SWITCHES_DATABASE.test(text) ? undefined : database;
  const loss = losses.find(
    ({ databases = [current] }) => !databases.every((name) => isThrowawayDatabase(call, host, name)),
  );
  if (!loss) return;
  const emit = (): void => call.emit({ kind: 'wipe', of: 'database', summary: loss.summary });
  const files = [script, ...included].flatMap((each) => each.files);
  const origin = call.isInScript ? undefined : placeOfLoss(call, files, dialect, loss.summary);
  if (origin) call.at(origin, emit);
  else emit();
}

function placeOfLoss(call: Call, paths: readonly string[], dialect: SqlDialect, summary: string): Origin | undefined {
  for (const file of paths.flatMap((path) => openStored(call, path) ?? [])) {
    for (const { 0: statement, index } of file.text.matchAll(
      /(?<=^|;)[ \t]*(drop|truncate|delete|update|alter)\b[^;]*/gim,
    )) {
      if (lossesIn(statement, dialect, true)[0]?.summary === summary) return file.locating()(index, index);
    }
  }
  return undefined;
}
