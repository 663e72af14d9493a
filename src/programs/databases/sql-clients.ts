// Programs that run SQL.
import { isKnown } from '../../core/unknown.ts';
import type { Call, Programs } from '../../shell/call.ts';
import { entryOf } from '../../support/files.ts';
import { splitUrl } from '../../support/hosts.ts';
import { type OptionSyntax, type Options, parseOptions } from '../../support/options.ts';
import { words } from '../../support/text.ts';
import { type Connection, databaseClient, isThrowawayDatabase, noteLosses, scriptOf } from './scripts.ts';
import { changesData, createsTables, type SqlDialect } from './sql.ts';

interface Client extends OptionSyntax {
  dialect: SqlDialect;
  /** The options that take SQL, and those that take a file of it. */
  sql: string;
  files: string;
}

const CONNECTING = '-h --host --port --user --username --dbname --database';
const POSTGRES: Client = {
  dialect: 'postgres',
  sql: '-c --command',
  files: '-f --file',
  valued: '-d -p -U -v --set --variable -o --output -F -P -R -L -T',
};
const MYSQL: Client = {
  dialect: 'mysql',
  sql: '-e --execute',
  files: '',
  valued: '-u -D -P -S --socket',
  attached: '-p',
};
const OTHER: Client = {
  dialect: 'other',
  sql: '-q -Q -e -c --query --execute --command',
  files: '-i -f --file --queries-file',
};

function connectionOf(call: Call, options: Options): Connection {
  const { env } = call;
  const named = options.value('-d', '-D', '--dbname', '--database') ?? options.operands[0] ?? env.PGDATABASE;
  if (named?.includes('://')) {
    const { host, rest } = splitUrl(named);
    return { host, database: rest.slice(1).replace(/\?.*/s, '') };
  }
  const host = options.value('-h', '--host') ?? /\bhost=(\S+)/.exec(named ?? '')?.[1] ?? env.PGHOST ?? env.MYSQL_HOST;
  return { host: named && !isKnown(named) ? named : host, database: named };
}

function serverClient(call: Call, client: Client): void {
  const valued = `${CONNECTING} ${client.sql} ${client.files} ${client.valued ?? ''}`;
  const options = parseOptions(call.args, { ...client, valued });
  if (options.has('--help', '--version', '-V')) return;
  if (client === POSTGRES) for (const file of options.values('-o', '--output')) call.write(file, 'replace');
  const script = scriptOf(call, options.values(...words(client.sql)), options.values(...words(client.files)));
  noteLosses(call, script, client.dialect, client === OTHER ? {} : connectionOf(call, options));
}

/** SQLite and DuckDB. A database in memory, in scratch or made by this line holds nothing to lose. */
function fileClient(call: Call): void {
  const valued = '--cmd --c --s --f --init --separator --newline --nullvalue --vfs';
  const options = parseOptions(call.args, { valued, singleDash: true });
  const [name = ':memory:', ...typed] = options.operands;
  if (name === '' || name.includes(':memory:') || options.has('--help', '--version')) return;
  const word = name.replace(/^file:|\?.*/g, '');
  const file = call.path(word);
  const script = scriptOf(call, [...options.values('--cmd', '--c', '--s'), ...typed], options.values('--f', '--init'));
  call.read(word, 'load');
  if (options.has('--readonly') || /[?&]mode=ro\b/.test(name)) return;
  if (changesData(script.text())) call.emit({ kind: 'write', path: file, how: 'generate' });
  const isRemoved = call.earlier.some((effect) => effect.kind === 'delete' && effect.path === file);
  const isNew = isRemoved || call.files.wrote(file) || (!entryOf(file) && createsTables(script.text()));
  if (!isKnown(file) || !(isNew || call.surroundings.isScratch(file))) noteLosses(call, script, 'other');
}

/** dropdb, `mysqladmin drop` and `pg_restore --clean`. */
function adminTool(call: Call): void {
  const client = call.name === 'mysqladmin' ? MYSQL : { valued: '-U -p -d -j -F -n -t' };
  const options = parseOptions(call.args, { ...client, valued: `${CONNECTING} ${client.valued}` });
  const { operands } = options;
  const restored = options.has('-c', '--clean') ? options.value('-d', '--dbname') : undefined;
  const dropped = operands.includes('drop') ? operands[operands.indexOf('drop') + 1] : undefined;
  const database = { dropdb: operands[0], pg_restore: restored }[call.name] ?? dropped;
  if (database === undefined || options.has('--help', '-?')) return;
  if (!isThrowawayDatabase(call, options.value('-h', '--host') ?? call.env.PGHOST, database))
    call.emit({ kind: 'wipe', of: 'database', summary: restored ? "replace a database's tables" : 'drop a database' });
}

/** SQL that reaches a database through its host's own program, as text or in files. */
export function runHostedSql(call: Call, typed: readonly string[], files: readonly string[]): void {
  noteLosses(call, scriptOf(call, typed, files), 'postgres');
}

function hostedClient(call: Call): void {
  const options = parseOptions(call.args, { valued: '-f --file --config --schema --url --location' });
  if (options.has('--help', '-h')) return;
  const command = [call.name, ...options.operands].join(' ');
  if (command.startsWith('prisma db execute')) runHostedSql(call, [], options.values('-f', '--file'));
  if (command.startsWith('turso db shell')) runHostedSql(call, options.operands.slice(3), []);
}

export const sqlPrograms: Programs = {
  'psql pgcli': databaseClient((call) => serverClient(call, POSTGRES)),
  'mysql mariadb mycli': databaseClient((call) => serverClient(call, MYSQL)),
  'sqlcmd clickhouse-client clickhouse cqlsh cockroach': databaseClient((call) => serverClient(call, OTHER)),
  'sqlite3 sqlite duckdb': databaseClient(fileClient),
  'dropdb mysqladmin pg_restore': databaseClient(adminTool),
  'turso prisma': hostedClient,
};
