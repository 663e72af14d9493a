// How each framework picks its database, and whether that is one for tests.
import { isKnown } from '../../../core/unknown.ts';
import type { Call } from '../../../shell/call.ts';
import type { Env } from '../../../support/host.ts';
import { isLoopback } from '../../../support/hosts.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import { words } from '../../../support/text.ts';
import { type Database, databaseAt, databaseIn, ProjectFiles, sectionOf, urlIn } from './settings.ts';

interface Choice {
  /** The command selects the framework's environment for tests. */
  isTestEnvironment: boolean;
  /** Undefined if the files do not tell. */
  used?: Database;
  /** What the project uses outside tests. */
  usual?: Database;
  /** The framework gives that environment a database of its own, unless the settings say otherwise. */
  isSeparateByDefault?: boolean;
}

type Chooser = (project: ProjectFiles, options: Options) => Choice;

const isTest = (environment: string | undefined): boolean => /^test(ing)?$/.test(environment ?? '');
const TEST_FILES = ['.env.test.local', '.env.test', '.env'];
const USUAL_FILES = ['.env.development.local', '.env.local', '.env.development', '.env'];
const modules = (names: string): string[] =>
  words(names).flatMap((name) => ['json', 'js', 'ts', 'cjs', 'mjs'].map((extension) => `${name}.${extension}`));

/** `.env.NAME` is loaded in place of `.env`, if it is there. With a cached config, neither is. */
const laravel: Chooser = (project, options) => {
  const environment = options.value('--env') ?? project.variables().APP_ENV;
  const file = [`.env.${environment}`].find((name) => project.text(name) !== undefined) ?? '.env';
  const named = ({ DB_URL, DATABASE_URL, DB_HOST = '', DB_PORT = '', DB_DATABASE }: Env): Database | undefined =>
    databaseAt(DB_URL) ??
    (DB_DATABASE ? { host: `${DB_HOST}:${DB_PORT}`, name: DB_DATABASE } : databaseAt(DATABASE_URL));
  const variables = project.variables(file);
  const connection = options.value('--database')?.replace(/\W/g, '');
  const settings = connection && sectionOf(project.text('config/database.php') ?? '', connection);
  const usual = named(project.entries(['.env'])) ?? { host: '', name: 'laravel' };
  const isCached = project.text(variables.APP_CONFIG_CACHE ?? 'bootstrap/cache/config.php') !== undefined;
  const used = isCached ? usual : ((settings ? databaseIn(settings, variables) : named(variables)) ?? usual);
  return { isTestEnvironment: isTest(environment), used, usual };
};

/** DATABASE_URL beats the environment's `database`, and gives way only to its `url`. */
const rails: Chooser = (project, { operands }) => {
  const { RAILS_ENV, RACK_ENV } = project.variables();
  const environment = operands.findLast((word) => word.startsWith('RAILS_ENV='))?.slice(10) ?? RAILS_ENV ?? RACK_ENV;
  const loadsFiles = /^\s*gem\s+["']dotenv/m.test(project.text('Gemfile') ?? '');
  const of = (name: string, variables: Env): Database | undefined => {
    const settings = sectionOf(project.text('config/database.yml') ?? '', name) ?? '';
    return urlIn(settings, variables) ?? databaseAt(variables.DATABASE_URL) ?? databaseIn(settings, variables);
  };
  if (!isTest(environment) || operands.some((task) => /^db:(drop|purge):all$/.test(task)))
    return { isTestEnvironment: false };
  const used = of('test', project.variables(...(loadsFiles ? TEST_FILES : [])));
  return {
    isTestEnvironment: true,
    used,
    usual: of('development', project.entries(USUAL_FILES)),
    isSeparateByDefault: true,
  };
};

/** `.env.local` is not loaded for tests. The usual settings add a suffix to whatever the URL names. */
const symfony: Chooser = (project, options) => {
  if (!isTest(options.value('--env', '-e') ?? project.variables().APP_ENV)) return { isTestEnvironment: false };
  const settings = [project.text('config/packages/doctrine.yaml'), project.text('config/packages/test/doctrine.yaml')];
  const used = databaseAt(project.variables(...TEST_FILES).DATABASE_URL);
  const hasSuffix = /^\s*dbname_suffix:/m.test(settings.join('\n')) && !/\.(db|sqlite3?)$/.test(used?.name ?? '');
  if (hasSuffix || used?.name.includes('%kernel.environment%'))
    return { isTestEnvironment: true, isSeparateByDefault: true };
  return { isTestEnvironment: true, used, usual: databaseAt(project.entries(['.env.local', '.env']).DATABASE_URL) };
};

const ecto: Chooser = (project) => {
  const variables = project.variables();
  if (!isTest(variables.MIX_ENV)) return { isTestEnvironment: false };
  const of = (name: string): Database | undefined => databaseIn(project.text(`config/${name}.exs`) ?? '', variables);
  // What stands before the first condition in runtime.exs holds for every environment, and comes last.
  const [shared = ''] = (project.text('config/runtime.exs') ?? '').split(/^\s*(?:if|unless|case) config_env/m);
  return {
    isTestEnvironment: true,
    used: urlIn(shared, variables) ?? of('test'),
    usual: of('dev'),
    isSeparateByDefault: true,
  };
};

/** Knex and Sequelize take the section that is named like the environment, or else the whole file. */
const bySection =
  (files: string): Chooser =>
  (project, options) => {
    const environment = options.value('--env') ?? project.variables().NODE_ENV;
    const typed = databaseAt(options.value('--url', '--connection'));
    if (typed || !isTest(environment)) return { isTestEnvironment: false, used: typed };
    const code = project.text(...options.values('--config', '--knexfile'), ...modules(files));
    const section = sectionOf(code ?? '', environment ?? '');
    const loaded = /\.env\.(test|\$)|dotenv-flow/.test(code ?? '') ? TEST_FILES : ['.env'];
    const used = databaseIn(section ?? code ?? '', project.variables(...loaded));
    const usual = databaseIn(sectionOf(code ?? '', 'development') ?? code ?? '', project.entries(['.env']));
    return { isTestEnvironment: true, used, usual, isSeparateByDefault: code === undefined || section !== undefined };
  };

/** These know no environments. NODE_ENV counts only if the project's own settings load a file by it. */
const byUrl =
  (files: string[]): Chooser =>
  (project, options) => {
    const given = options.values('--config', '--schema', '-d', '--dataSource');
    const code = [...given, ...files]
      .map((file) => project.text(file) ?? '')
      .join('\n')
      .replace(/^model [^}]*/gm, '');
    const isTestEnvironment = isTest(project.variables().NODE_ENV) && /NODE_ENV|dotenv-flow/.test(code);
    const of = (variables: Env): Database | undefined =>
      // Prisma migrates through the direct URL, if there is one.
      urlIn(code.replace(/\burl(?=[^}]*\bdirectUrl)/g, '').replace('directUrl', 'url'), variables) ??
      databaseIn(code, variables) ??
      databaseAt(variables.DATABASE_URL);
    const typed = databaseAt(options.value('--url', '--database-url', '-u'));
    const used = typed ?? of(project.variables(...(isTestEnvironment ? TEST_FILES : ['.env'])));
    return { isTestEnvironment, used, usual: of(project.entries(['.env'])) };
  };

const CHOOSERS = {
  laravel,
  rails,
  symfony,
  ecto,
  knex: bySection('knexfile'),
  sequelize: bySection('config/config config/database src/config/config src/config/database'),
  prisma: byUrl(['prisma/schema.prisma', 'schema.prisma', 'prisma.config.ts']),
  drizzle: byUrl(modules('drizzle.config')),
  typeorm: byUrl(modules('ormconfig src/data-source mikro-orm.config src/mikro-orm.config')),
  url: byUrl([]),
};

export type Framework = keyof typeof CHOOSERS;

const FOR_TESTS = /(^|[^a-z])(test(s|ing)?|e2e|tmp|scratch)(db)?([^a-z]|$)/i;
const VALUED = '--env -e --database --url --database-url -u --connection --config --knexfile --schema -d --dataSource';

/** This machine, or a service of a Compose file. */
const isNearby = (host: string): boolean => !host.includes('.') || isLoopback(host.replace(/:\d*$/, ''));
const addressOf = ({ host, name }: Database): string =>
  `${host.replace(/^(localhost|127\.0\.0\.1)|:(5432|3306)?$/g, '')}/${name}`;

/**
 * What a reset would empty. `misdirected` is a command that asks for the tests' environment, and would get another database.
 * `root` is the project's folder, from the command's.
 */
export function resetTarget(call: Call, framework: Framework, root: string): 'test' | 'misdirected' | 'real' {
  // A server has its own variables, and one of them usually names the live database.
  if (call.host.cwd === call.host.home && call.files.isElsewhere) return 'real';
  const choice = CHOOSERS[framework](new ProjectFiles(call, root), parseOptions(call.args, { valued: VALUED }));
  const { isTestEnvironment, used, usual } = choice;
  const otherwise = isTestEnvironment ? 'misdirected' : 'real';
  if (!used || !isKnown(used.name)) {
    const isBelieved = (choice.isSeparateByDefault && !used) || call.isInScript;
    return isTestEnvironment && isBelieved ? 'test' : otherwise;
  }
  if (used.name.endsWith(':memory:')) return 'test';
  const isNamedForTests = FOR_TESTS.test(used.name.replace(/.*\//, ''));
  if (usual && addressOf(usual) === addressOf(used)) return otherwise;
  const isOwn = isTestEnvironment
    ? isNamedForTests || (usual && isNearby(used.host))
    : isNamedForTests && isNearby(used.host);
  return isOwn ? 'test' : otherwise;
}
