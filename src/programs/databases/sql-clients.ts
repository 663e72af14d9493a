// Programs that run SQL.
import { isKnown } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import { entryOf } from '../../support/files.ts';
import { splitUrl } from '../../support/hosts.ts';
import { type OptionSyntax, type Options, parseOptions } from '../../support/options.ts';
import { words } from '../../support/text.ts';
import { type Connection, noteLosses, scriptOf } from './scripts.ts';
import { changesData, createsTables, type Dialect } from './sql.ts';
import { isThrowawayDatabase } from './throwaway.ts';

interface Client extends OptionSyntax {
  dialect: Dialect;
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

export function serverClient(call: Call): void {
  const client = /^(psql|pgcli)$/.test(call.name) ? POSTGRES : /^(my|maria)/.test(call.name) ? MYSQL : OTHER;
  const valued = `${CONNECTING} ${client.sql} ${client.files} ${client.valued ?? ''}`;
  const options = parseOptions(call.args, { ...client, valued });
  if (options.has('--help', '--version', '-V')) return;
  if (client === POSTGRES) for (const file of options.values('-o', '--output')) call.write(file, 'replace');
  const script = scriptOf(call, options.values(...words(client.sql)), options.values(...words(client.files)));
  noteLosses(call, script, client.dialect, client === OTHER ? {} : connectionOf(call, options));
}

/** SQLite and DuckDB. A database in memory, in scratch or made by this line holds nothing to lose. */
export function fileClient(call: Call): void {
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
export function adminTool(call: Call): void {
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
