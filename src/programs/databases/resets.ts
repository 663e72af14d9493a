// The commands with which ORMs and migration tools empty a database.
import path from 'node:path';
import type { Call, Programs, Reader } from '../../shell/call.ts';
import { loadNamedPaths } from '../unknown-program.ts';
import { type Framework, resetTarget } from './projects/frameworks.ts';

const REHEARSES = /^(--(help|dry-?run|pretend|sql|dump-sql)|-h)$/;
const DJANGO = /(^|[ /])(flush|reset_db|migrate \S+ zero)( |$)/;

/** Without a framework, no environment and no variable makes it another database: Django's `flush` is never the tests'. */
function noteReset(call: Call, command: RegExp, args: readonly string[], framework?: Framework, root = '.'): void {
  if (!command.test(args.join(' ')) || args.some((arg) => REHEARSES.test(arg))) return;
  const target = framework ? resetTarget(call, framework, root) : 'real';
  const which = target === 'real' ? 'a database' : 'the usual database (the settings give the tests none of their own)';
  if (target !== 'test') call.emit({ kind: 'wipe', of: 'database', summary: `reset ${which}` });
}

const resetting =
  (command: RegExp, framework?: Framework): Reader =>
  (call) => {
    noteReset(call, command, call.args, framework);
    loadNamedPaths(call);
  };

const ARTISAN = /(^| )(migrate:(fresh|reset|refresh)|db:wipe)( |$)/;
const DOCTRINE = /(^| )(doctrine:(database|schema):drop|d:[ds]:d|doctrine:fixtures:load(?!.*--append))( |$)/;

/** For an interpreter that is given the framework's own script. */
const throughScript =
  (script: RegExp, command: RegExp, framework?: Framework): Reader =>
  (call) => {
    const at = call.args.findIndex((arg) => script.test(arg));
    const root = path.dirname(call.args[at] ?? '').replace(/(^|\/)bin$/, '') || '.';
    if (at >= 0) noteReset(call, command, call.args.slice(at + 1), framework, root);
  };

const throughPhp: Reader = (call) => {
  throughScript(/(^|\/)artisan$/, ARTISAN, 'laravel')(call);
  throughScript(/(^|\/)console$/, DOCTRINE, 'symfony')(call);
};

/** These are everyday programs, which other families read too. */
export const languageResets: Programs = {
  python: throughScript(/(^|\/)manage\.py$/, DJANGO),
  mix: resetting(/(^| )ecto\.(drop|reset)/, 'ecto'),
  dotnet: (call) => noteReset(call, /^ef database (drop|update 0)/, call.args),
  php: throughPhp,
};

export const resetPrograms: Programs = {
  prisma: resetting(/^migrate reset|^db push.* --(force-reset|accept-data-loss)/, 'prisma'),
  'rails rake': resetting(
    /(^| )db:(drop|reset|purge|truncate_all|migrate:reset|schema:load|seed:replant)(:\w+)?( |$)/,
    'rails',
  ),
  'manage.py django-admin': resetting(DJANGO),
  'artisan sail': resetting(ARTISAN, 'laravel'),
  console: resetting(DOCTRINE, 'symfony'),
  symfony: throughPhp,
  'sequelize sequelize-cli': resetting(/(^| )db:(drop|migrate:undo:all)( |$)/, 'sequelize'),
  'typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm': resetting(
    /(^| )(schema:(drop|fresh)|migration:fresh)/,
    'typeorm',
  ),
  knex: resetting(/migrate:rollback.* --all/, 'knex'),
  'drizzle-kit': resetting(/^push.* --force/, 'drizzle'),
  alembic: resetting(/(^| )downgrade base/),
  flyway: resetting(/(^| )clean( |$)/),
  liquibase: resetting(/(^| )drop-?all/i),
  'diesel sqlx dbmate': resetting(/(^| )(drop|reset)( |$)/, 'url'),
  goose: resetting(/(^| )reset( |$)/),
  supabase: resetting(/(^| )db reset|^stop.* --no-backup/),
};
