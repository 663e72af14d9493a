// ORMs and migration tools.
import type { Programs, Reader } from '../../shell/call.ts';
import { parseOptions } from '../../support/options.ts';
import { connectByVariable } from '../connect.ts';
import { loadNamedPaths } from '../unknown-program.ts';
import { addressVariables, isShadowDatabase } from './projects/frameworks.ts';
import { ARTISAN, DJANGO, DOCTRINE, noteReset, noteScriptReset, PHP_SCRIPTS, RAILS, type Reset } from './resets.ts';

const USES_DATABASE =
  /^(db|migrat|studio|seed|upgrade|downgrade|current|push|pull|(up|down|drop|dump|load|reset|redo)($|-)|status|rollback|database)/;
/** A new migration is an empty file, unless it is made from a comparison. */
const ADDS_MIGRATION = /^migrat\w+[ :](make|new|create|generate|add) (?!.*--diff)/;

const resetting =
  (reset: Reset): Reader =>
  (call) => {
    noteReset(call, reset);
    loadNamedPaths(call);
  };

/** A tool that takes its database from a variable, unless it is given a URL. */
const migrator =
  (reset: Reset = {}): Reader =>
  (call) => {
    const connects = call.args.some((arg) => USES_DATABASE.test(arg)) && !ADDS_MIGRATION.test(call.args.join(' '));
    if (connects && !call.args.some((arg) => /:\/\/|^--help$/.test(arg)))
      connectByVariable(call, reset.framework ? addressVariables(call, reset.framework) : ['DATABASE_URL']);
    noteReset(call, reset);
    loadNamedPaths(call);
  };

/** A task takes a variable from its arguments or from the environment, all the same. */
export const railsTask: Reader = (call) =>
  migrator(RAILS)(call.env.VERSION === '0' ? call.with([...call.args, 'VERSION=0']) : call);

const prismaTask = migrator({
  command: /^migrate reset|^db push.* --(force-reset|accept-data-loss)/,
  runsSql: /^db execute/,
  framework: 'prisma',
});

export const migratorPrograms: Programs = {
  prisma(call) {
    prismaTask(call);
    const options = parseOptions(call.args, { valued: '--shadow-database-url' });
    if (options.has('--help', '-h')) return;
    const shadow = options.value('--shadow-database-url');
    if (shadow && call.args.some((arg) => /^--(from|to)-migrations/.test(arg)) && !isShadowDatabase(call, shadow))
      call.emit({ kind: 'wipe', of: 'database', summary: 'reset the database that is given as the shadow' });
  },
  rails: railsTask,
  'manage.py django-admin django': resetting(DJANGO),
  'artisan sail': resetting(ARTISAN),
  console: resetting(DOCTRINE),
  symfony: (call) => noteScriptReset(call, call.args, PHP_SCRIPTS),
  'sequelize sequelize-cli': migrator({ command: /(^| )db:drop( |$)/, framework: 'sequelize' }),
  'typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm': resetting({
    command: /(^| )(schema:(drop|fresh)|migration:fresh)/,
    runsSql: /(^| )query /,
    framework: 'typeorm',
  }),
  knex: migrator({ framework: 'knex' }),
  'drizzle-kit': migrator({ command: /^push.* --force/, framework: 'drizzle' }),
  'diesel sqlx dbmate': migrator({ command: /(^| )(drop|reset)( |$)/, framework: 'url' }),
  'alembic node-pg-migrate': migrator(),
  flyway: resetting({ command: /(^| )clean( |$)/, framework: 'jdbc' }),
  liquibase: resetting({ command: /(^| )drop-?all/i, framework: 'jdbc' }),
  goose: migrator({ command: /(^| )reset( |$)/, framework: 'goose' }),
};
