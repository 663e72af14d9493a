// SQL that code gives to a database library. It is judged as if it were typed at that database's own client.

import type { Origin } from '../../../core/effects/origin.ts';
import { isKnown } from '../../../core/unknown.ts';
import type { Call } from '../../../shell/call.ts';
import { NO_INPUT } from '../../../shell/stream.ts';
import type { FunctionCall } from './values.ts';

const RUNS_SQL = /(^|\.)(execute(script)?|\$?(execute|query)Raw(Unsafe)?|exec|query|prepare|run|raw|unsafe|text)$/;
const CONNECTS =
  /(^|\.)(connect|create_engine|create(Connection|Pool)|Pool|Client|Database(Sync)?|postgres|better-sqlite3)$/;
const STATEMENT = /^\s*(--|(create|drop|truncate|delete\s+from|update|alter|begin|set|pragma)\b)/i;
const MAY_LOSE = /(^|[;\n])\s*(drop|truncate|delete|update|alter)\s/i;
const IN_PROCESS = /sqlite|duckdb|pglite|pg-mem|:memory:/i;

export class Statements {
  private readonly texts: string[] = [];
  /** A URL, a database's name or a file. */
  private database?: string;
  private host?: string;
  private firstLoss?: { origin?: Origin };

  note({ name, args: [first], keywords }: FunctionCall, originOf: () => Origin | undefined): void {
    if (CONNECTS.test(name)) {
      const named = ['connectionString', 'dsn', 'database', 'dbname'].map((key) => keywords.get(key)).find(Boolean);
      this.database = (named ?? first)?.text ?? this.database;
      this.host = keywords.get('host')?.text ?? this.host;
    } else if (first && RUNS_SQL.test(name) && STATEMENT.test(first.text)) {
      this.texts.push(first.text);
      if (MAY_LOSE.test(first.text)) this.firstLoss ??= { origin: originOf() };
    }
  }

  /** They run as one script, since a table that an earlier statement made is no loss. */
  run(call: Call, code: string): void {
    const { database = '', host, firstLoss } = this;
    const isFile = IN_PROCESS.test(code) && !/^(postgres|mysql)/.test(database);
    if (!firstLoss || (isFile && !isKnown(database))) return;
    const script = this.texts.join('\n;\n');
    const argv = isFile
      ? ['sqlite3', '--', database.replace(/^\w+:\/\/\/?/, ''), script]
      : ['psql', ...(host ? ['-h', host] : []), '-d', database, '-c', script];
    const run = (): unknown => call.run(argv, { stdin: NO_INPUT });
    if (firstLoss.origin) call.at(firstLoss.origin, run);
    else run();
  }
}
