// The commands with which ORMs and migration tools empty a database.
import type { Call, Programs, Reader } from '../../shell/call.ts';
import { loadNamedPaths } from '../unknown-program.ts';

const REHEARSES = /^(--(help|dry-?run|pretend|sql|dump-sql)|-h)$/;
const ENVIRONMENTS = ['RAILS_ENV', 'RACK_ENV', 'MIX_ENV', 'NODE_ENV', 'APP_ENV'];
const TEST_ENVIRONMENT = /(^| )(\w+_ENV=|--env[= ]|-e )test(ing)?( |$)/;
const DJANGO = /(^|[ /])(flush|reset_db|migrate \S+ zero)( |$)/;

function noteReset(call: Call, command: RegExp, args: readonly string[]): void {
  const line = args.join(' ');
  if (!command.test(line) || args.some((arg) => REHEARSES.test(arg))) return;
  // These frameworks keep a database for tests, and recreate it as a matter of course. Prisma has one URL for all.
  const isForTests = TEST_ENVIRONMENT.test(line) || ENVIRONMENTS.some((name) => call.assigned[name] === 'test');
  if (!isForTests || call.name === 'prisma') call.emit({ kind: 'wipe', of: 'database', summary: 'reset a database' });
}

const resetting =
  (command: RegExp): Reader =>
  (call) => {
    noteReset(call, command, call.args);
    loadNamedPaths(call);
  };

const ARTISAN = /(^| )(migrate:(fresh|reset|refresh)|db:wipe)( |$)/;
const DOCTRINE = /(^| )(doctrine:(database|schema):drop|d:[ds]:d|doctrine:fixtures:load(?!.*--append))( |$)/;

/** For an interpreter that is given the framework's own script. */
const throughScript =
  (script: RegExp, command: RegExp): Reader =>
  (call) => {
    const at = call.args.findIndex((arg) => script.test(arg));
    if (at >= 0) noteReset(call, command, call.args.slice(at + 1));
  };

const throughPhp = throughScript(/(^|\/)(artisan|console)$/, new RegExp(`${ARTISAN.source}|${DOCTRINE.source}`));

/** These are everyday programs, which other families read too. */
export const languageResets: Programs = {
  python: throughScript(/(^|\/)manage\.py$/, DJANGO),
  mix: resetting(/(^| )ecto\.(drop|reset)/),
  dotnet: (call) => noteReset(call, /^ef database (drop|update 0)/, call.args),
  php: throughPhp,
};

export const resetPrograms: Programs = {
  prisma: resetting(/^migrate reset|^db push.* --(force-reset|accept-data-loss)/),
  'rails rake': resetting(/(^| )db:(drop|reset|purge|truncate_all|migrate:reset|schema:load|seed:replant)(:\w+)?( |$)/),
  'manage.py django-admin': resetting(DJANGO),
  'artisan sail': resetting(ARTISAN),
  console: resetting(DOCTRINE),
  symfony: throughPhp,
  'sequelize sequelize-cli': resetting(/(^| )db:(drop|migrate:undo:all)( |$)/),
  'typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm': resetting(
    /(^| )(schema:(drop|fresh)|migration:fresh)/,
  ),
  knex: resetting(/migrate:rollback.* --all/),
  'drizzle-kit': resetting(/^push.* --force/),
  alembic: resetting(/(^| )downgrade base/),
  flyway: resetting(/(^| )clean( |$)/),
  liquibase: resetting(/(^| )drop-?all/i),
  'diesel sqlx dbmate goose': resetting(/(^| )(drop|reset)( |$)/),
  supabase: resetting(/^db reset/),
};
