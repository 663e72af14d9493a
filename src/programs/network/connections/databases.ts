// Which server a database or cache client, or one of its kin, would reach.
import type { Call, Programs, Reader } from '../../../shell/call.ts';
import { readText } from '../../../support/files.ts';
import { type OptionSyntax, parseOptions } from '../../../support/options.ts';
import { words } from '../../../support/text.ts';
import { connect, connectByVariable } from '../../connect.ts';

/** Lists are separated by spaces. */
interface ServerClient extends OptionSyntax {
  /** The options that take a host. */
  hosts: string;
  /** The options that take a database's name, or a URL or connection string in its place. So do the operands. */
  databases?: string;
  /** The options that make it use a socket, or no server. */
  local?: string;
  /** The variables that it falls back on, the strongest first. */
  variables?: string;
  /** A host that its own files name, which beats the variables. */
  stored?(call: Call): string | undefined;
}

const ADDRESS = /:\/\/|(^|[\s;])(host|hostaddr|server|data source)\s*=/i;
/** The Mongo shell's `host/database` and `host:port`. */
const HOST_AND_DATABASE = /^[\w.-]+(:\d+(\/[\w-]*)?|\/[\w-]+)$/;

const client =
  ({ hosts, databases = '', local = '', variables = '', stored, ...syntax }: ServerClient): Reader =>
  (call) => {
    const options = parseOptions(call.args, { ...syntax, valued: `${hosts} ${databases} ${syntax.valued ?? ''}` });
    if (options.has('--help', '--version', '-?')) return;
    const isAddress = (word: string): boolean =>
      ADDRESS.test(word) || (call.name.startsWith('mongo') && HOST_AND_DATABASE.test(word));
    const operands = syntax.stopAtOperand ? [] : options.operands;
    const typed = [
      ...options.values(...words(hosts)),
      ...[...options.values(...words(databases)), ...operands].filter(isAddress),
    ];
    if (typed.length === 0 && !options.has(...words(local))) {
      const host = stored?.(call);
      if (host) connect(call, host, { inherited: true });
      else connectByVariable(call, words(variables));
    }
    for (const address of typed) connect(call, address);
  };

/** `service=NAME` and PGSERVICE name a section of the user's service file. */
function postgresService({ args, env, host }: Call): string | undefined {
  const service = /(?:^|[\s=])service=([\w.-]+)/.exec(args.join(' '))?.[1] ?? env.PGSERVICE;
  const sections = service ? readText(env.PGSERVICEFILE ?? `${host.home}/.pg_service.conf`)?.split(/^(?=\[)/m) : [];
  return /^host(?:addr)?=(\S+)/m.exec(sections?.find((each) => each.startsWith(`[${service}]`)) ?? '')?.[1];
}

const POSTGRES: ServerClient = {
  hosts: '-h --host',
  databases: '-d --dbname --maintenance-db',
  valued: '-c --command -f --file -U --username -p --port -v --set -o -F -P',
  variables: 'PGHOSTADDR PGHOST',
  local: '-V',
  stored: postgresService,
};

const postgres = client(POSTGRES);
/** For these, `-c` takes no value. */
const postgresTool = client({ ...POSTGRES, valued: '-f --file -U --username -p --port -F -t -n' });

/** Without a database it only turns an archive into SQL. */
const restore: Reader = (call) =>
  call.args.some((arg) => /^(-[a-zA-Z]*d|--dbname)/.test(arg)) ? postgresTool(call) : undefined;

const MIGRATES =
  /^(db|migrat|studio|seed|upgrade|downgrade|current|push|pull|up$|down$|status|rollback|database|dbshell)/;

/** Tools that take their database from the environment, in the subcommands that use one. */
const migrator: Reader = (call) => {
  if (call.args.some((arg) => MIGRATES.test(arg)) && !call.args.some((arg) => /:\/\/|^--help$/.test(arg)))
    connectByVariable(call, ['DATABASE_URL']);
};

export const databaseHosts: Programs = {
  'psql pgcli': postgres,
  'pg_dump pg_dumpall pg_basebackup pg_isready pg_receivewal pg_recvlogical pgbench createdb dropdb createuser dropuser vacuumdb reindexdb clusterdb':
    postgresTool,
  pg_restore: restore,
  'mysql mariadb mycli mysqlsh mysqldump mysqlpump mysqladmin mysqlimport mysqlshow mysqlcheck mysqlbinlog mariadb-dump mariadb-admin mariadb-import mydumper myloader':
    client({
      hosts: '-h --host --uri',
      valued: '-e --execute -u --user -D -P -S -w --where',
      attached: '-p',
      local: '-S --socket -V',
      variables: 'MYSQL_HOST',
    }),
  'redis-cli valkey-cli keydb-cli redis-benchmark iredis': client({
    hosts: '-h -u --url',
    valued: '-p -a -n -s -r -i -d -t --user --pass --pattern --cacert --cert --key --eval --sni --rdb',
    stopAtOperand: true,
  }),
  'mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop mongofiles': client({
    hosts: '-h --host --uri',
    valued: '--eval -f --file -u --username -p --password -d --db -c --collection -q --query -o --out --dir',
  }),
  'sqlcmd bcp': client({ hosts: '-S --server', valued: '-Q -q -U -P -d -i -o', variables: 'SQLCMDSERVER' }),
  'clickhouse clickhouse-client': client({ hosts: '-h --host', valued: '-q --query', variables: 'CLICKHOUSE_HOST' }),
  cockroach: client({ hosts: '--host --url', valued: '-e --execute', variables: 'COCKROACH_URL COCKROACH_HOST' }),
  cqlsh(call) {
    const [host] = parseOptions(call.args, { valued: '-e --execute -f --file -u -p -k' }).operands;
    if (host) connect(call, host);
    else connectByVariable(call, ['CQLSH_HOST']);
  },
  influx: client({ hosts: '--host', variables: 'INFLUX_HOST' }),
  vault: client({ hosts: '--address', singleDash: true, variables: 'VAULT_ADDR' }),
  'prisma drizzle-kit knex sequelize sequelize-cli alembic dbmate diesel sqlx node-pg-migrate rails rake': migrator,
};
