// How each framework picks its database, and whether that is one for tests.
import { lineageOf } from '../../../core/effects/commands.ts';
import { isKnown } from '../../../core/unknown.ts';
import type { Call } from '../../../shell/call.ts';
import type { Env } from '../../../support/host.ts';
import { isLoopback } from '../../../support/hosts.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import { words } from '../../../support/text.ts';
import {
  type Database,
  databaseAt,
  databaseByCode,
  databaseIn,
  databaseOfDriver,
  ProjectFiles,
  sectionOf,
  urlIn,
  urlVariablesIn,
  withoutComments,
} from './settings.ts';

interface Choice {
  /** The command selects the framework's environment for tests. */
  isTestEnvironment: boolean;
  /** Undefined if the files do not tell. */
  used?: Database;
  /** What the project uses outside tests. */
  usual?: Database;
  /** The framework gives that environment a database of its own, unless the settings say otherwise. */
  isSeparateByDefault?: boolean;
  /** The settings, for a framework that reads no variable unless they do. */
  code?: string;
  /** The variable that the tool itself takes its address from. */
  variable?: string;
}

type Chooser = (project: ProjectFiles, options: Options, args: readonly string[]) => Choice;

const isTest = (environment: string | undefined): boolean => /^test(ing)?$/.test(environment ?? '');
const TEST_FILES = ['.env.test.local', '.env.test', '.env'];
const USUAL_FILES = ['.env.development.local', '.env.local', '.env.development', '.env'];
const modules = (names: string): string[] =>
  words(names).flatMap((name) => ['json', 'js', 'ts', 'cjs', 'mjs'].map((extension) => `${name}.${extension}`));

/** `.env.NAME` is loaded in place of `.env`, if it is there. With a cached config, neither is. */
const laravel: Chooser = (project, options) => {
  const environment = options.value('--env') ?? project.variables().APP_ENV;
  const file = [`.env.${environment}`].find((name) => project.text(name) !== undefined) ?? '.env';
  const code = withoutComments(project.text('config/database.php') ?? '');
  const urlVariable = /env\(\s*["']DATABASE_URL/.test(code) ? 'DATABASE_URL' : 'DB_URL';
  const named = ({ [urlVariable]: url, DB_HOST = '', DB_PORT = '', DB_DATABASE }: Env): Database | undefined =>
    databaseAt(url) ?? (DB_DATABASE ? { host: `${DB_HOST}:${DB_PORT}`, name: DB_DATABASE } : undefined);
  const variables = project.variables(file);
  const connection = options.value('--database')?.replace(/\W/g, '');
  const settings = connection && sectionOf(code, connection);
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
  if (!isTest(environment) || operands.some((task) => /^db:\w+:all$/.test(task))) return { isTestEnvironment: false };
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
  const variable = /^\s*url:.*%env\((?:\w+:)*(\w+)\)/m.exec(settings.toReversed().join('\n'))?.[1] ?? 'DATABASE_URL';
  const used = databaseAt(project.variables(...TEST_FILES)[variable]);
  const hasSuffix = /^\s*dbname_suffix:/m.test(settings.join('\n')) && !/\.(db|sqlite3?)$/.test(used?.name ?? '');
  if (hasSuffix || used?.name.includes('%kernel.environment%'))
    return { isTestEnvironment: true, isSeparateByDefault: true };
  return { isTestEnvironment: true, used, usual: databaseAt(project.entries(['.env.local', '.env'])[variable]) };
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
    if (typed) return { isTestEnvironment: false, used: typed };
    const found = project.text(...options.values('--config', '--knexfile'), ...modules(files));
    const code = found ?? '';
    const section = sectionOf(code, environment ?? 'development');
    if (!isTest(environment)) return { isTestEnvironment: false, code: section ?? code };
    const loaded = /\.env\.(test|\$)|dotenv-flow/.test(code) ? TEST_FILES : [];
    const used = databaseIn(section ?? code, project.variablesOf(code, ...loaded));
    const usual = databaseIn(sectionOf(code, 'development') ?? code, project.usualEntries(code));
    const isSeparateByDefault = found === undefined || section !== undefined;
    return { isTestEnvironment: true, used, usual, isSeparateByDefault, code: section ?? code };
  };

/**
 * These know no environments and no variables but those that their settings read. NODE_ENV counts only if those load a
 * file by it. `loads` are the files that the program loads before its settings.
 */
function bySettings(project: ProjectFiles, options: Options, code: string, ...loads: string[]): Choice {
  const isTestEnvironment = isTest(project.variables().NODE_ENV) && /NODE_ENV|dotenv-flow/.test(code);
  const variables = project.variablesOf(code, ...(isTestEnvironment ? TEST_FILES : loads));
  const used = databaseAt(options.value('--url')) ?? databaseByCode(code, variables);
  return { isTestEnvironment, used, usual: databaseByCode(code, project.usualEntries(code)), code };
}

const byFile =
  (files: string, ...loads: string[]): Chooser =>
  (project, options) => {
    const given = options.values('--config', '-d', '--dataSource');
    return bySettings(project, options, project.text(...(given.length > 0 ? given : modules(files))) ?? '', ...loads);
  };

/** It migrates through the direct URL, if there is one. `prisma init` writes a schema that reads DATABASE_URL. */
const prisma: Chooser = (project, options) => {
  const texts = [
    project.text(...options.values('--config'), ...modules('prisma.config')),
    project.text(...options.values('--schema'), 'prisma/schema.prisma', 'schema.prisma', 'prisma/schema/schema.prisma'),
  ];
  const code = texts
    .join('\n')
    .replace(/^model [^}]*|\bshadowDatabaseUrl\b[^,}\n]*/gm, '')
    .replace(/\burl(?=[^}]*\bdirectUrl)/g, '')
    .replace('directUrl', 'url');
  return bySettings(project, options, code.trim() || 'url = env("DATABASE_URL")');
};

/** These read DATABASE_URL by themselves. dbmate's `--env` names another variable, and its `--env-file` other files. */
const byVariable: Chooser = (project, options) => {
  const variable = options.value('--env', '-e') ?? 'DATABASE_URL';
  const files = options.has('--env-file') ? options.values('--env-file') : ['.env'];
  const typed = options.value('--url', '--database-url', '-u', '-D');
  const used = databaseAt(typed ?? project.variables(...files)[variable]);
  return { isTestEnvironment: false, used, usual: databaseAt(project.entries(['.env']).DATABASE_URL), variable };
};

/** `goose DRIVER ADDRESS COMMAND`, unless variables give the first two. Its `-env` names the file to load. */
const goose: Chooser = (project, _, args) => {
  const options = parseOptions(args, { valued: '--dir --table --env --timeout', singleDash: true });
  const { GOOSE_DRIVER, GOOSE_DBSTRING } = project.variables(options.value('--env') ?? '.env');
  const address = GOOSE_DBSTRING || options.operands[GOOSE_DRIVER ? 0 : 1];
  const usual = databaseOfDriver(project.entries(['.env']).GOOSE_DBSTRING);
  return { isTestEnvironment: false, used: databaseOfDriver(address), usual, variable: 'GOOSE_DBSTRING' };
};

/** In MySQL, a schema that the settings name is another database than the URL's. So only PostgreSQL's counts. */
const jdbc: Chooser = (_project, _options, args) => {
  const url = parseOptions(args, { valued: '--url', singleDash: true }).value('--url');
  return { isTestEnvironment: false, used: databaseAt(/^jdbc:(postgresql:\/\/.*)/.exec(url ?? '')?.[1]) };
};

/** A tool that ctx does not know is taken to use what it is given, or else the variables that the project's files set. */
const unknownTool: Chooser = (project, options) => {
  // On another machine, no name makes a database the tests' own.
  const host = options.value('--host');
  if (host && !isNearby(host)) return { isTestEnvironment: false, used: { host, name: '' } };
  const isUrl = (word = ''): boolean => /^(postgres|mysql|maria|sqlite|libsql|mongodb|sqlserver)[\w+]*:/.test(word);
  const url = [...options.operands, ...options.list.map(({ value }) => value)].find(isUrl);
  const entries = project.entries(USUAL_FILES);
  const naming = (all: Env): string[] =>
    Object.keys(all).filter((name) => /^(DATABASE_(URL|NAME)|DB_(URL|DATABASE|NAME))$/.test(name));
  const of = (all: Env): Database | undefined => {
    const [name = ''] = [...naming(entries), ...naming(all)];
    const isAddress = name.endsWith('URL') || !all[name];
    return isAddress ? databaseAt(all[name]) : { host: all.DB_HOST ?? '', name: all[name] ?? '' };
  };
  const typed = databaseAt(url ?? options.value('--url', '-u', '--database', '--db'));
  if (typed) return { isTestEnvironment: false, used: typed, usual: of(entries) };
  // The option picks a part of settings that ctx cannot read.
  const chosen = options.value('--env', '-e', '--connection');
  if (chosen) return { isTestEnvironment: FOR_TESTS.test(chosen), isSeparateByDefault: true };
  const isTestEnvironment = Object.entries(project.variables()).some(
    ([name, value]) => /(^|_)ENV$/.test(name) && isTest(value),
  );
  const used = of(project.variables(...(isTestEnvironment ? TEST_FILES : USUAL_FILES)));
  return { isTestEnvironment, used, usual: of(entries), isSeparateByDefault: true };
};

const CHOOSERS = {
  laravel,
  rails,
  symfony,
  ecto,
  knex: bySection('knexfile'),
  sequelize: bySection('config/config config/database src/config/config src/config/database'),
  prisma,
  drizzle: byFile('drizzle.config', '.env'),
  typeorm: byFile('ormconfig src/data-source mikro-orm.config src/mikro-orm.config'),
  url: byVariable,
  goose,
  jdbc,
  unknown: unknownTool,
  supabase: (_, options) => ({ isTestEnvironment: false, used: databaseAt(options.value('--db-url')) }),
} satisfies Record<string, Chooser>;

export type Framework = keyof typeof CHOOSERS;

const FOR_TESTS = /(^|[^a-z])(test(s|ing)?|e2e|tmp|scratch)(db)?([^a-z]|$)/i;
const VALUED = `--env -e --host --database --db --url --db-url --database-url -u --connection --config --knexfile --schema
  -d --dataSource -D --env-file`;

/** This machine, or a service of a Compose file. */
const isNearby = (host: string): boolean => !/[.[]/.test(host) || isLoopback(host.replace(/:\d*$/, ''));
const addressOf = ({ host, name }: Database): string =>
  `${host.replace(/^(localhost|127\.0\.0\.1)|:(5432|3306)?$/g, '')}/${name}`;

const choiceOf = (call: Call, framework: Framework, root: string): Choice =>
  CHOOSERS[framework](new ProjectFiles(call, root), parseOptions(call.args, { valued: VALUED }), call.args);

/** The variables that may hold the address that the command connects to. Settings that tell nothing may import the usual one. */
export function addressVariables(call: Call, framework: Framework): string[] {
  const { code = '', variable } = choiceOf(call, framework, '.');
  if (variable) return [variable];
  const named = urlVariablesIn(code);
  return named.length > 0 || databaseIn(code, {}) ? named : ['DATABASE_URL'];
}

/** Whether the command's database is on another machine, or at an address that is only known when it runs. */
export function isFarAway(call: Call, framework: Framework, root: string): boolean {
  const { used } = choiceOf(call, framework, root);
  return used !== undefined && !(isNearby(used.host) && isKnown(used.host.replace(/:.*/, '') + used.name));
}

/** Whether a URL that Prisma would empty as its shadow is meant for that: it is named so, or is a second database here. */
export function isShadowDatabase(call: Call, url: string): boolean {
  const variables = [...lineageOf(call.command)].find((command) => command.variables?.length)?.variables ?? [];
  const known = new ProjectFiles(call, '.').variables('.env');
  const shadow = databaseAt(
    isKnown(url) ? url : variables.map((name) => known[name]).find((value) => value?.includes(':')),
  );
  if (!shadow || !isKnown(shadow.name)) return variables.some((name) => /shadow/i.test(name));
  const { used, usual = used } = choiceOf(call, 'prisma', '.');
  if (usual && addressOf(usual) === addressOf(shadow)) return false;
  return (
    /shadow/i.test(addressOf(shadow)) || (isNearby(shadow.host) && (usual !== undefined || FOR_TESTS.test(shadow.name)))
  );
}

/** SQLite's database in memory, or in a file in a scratch folder. */
function isShortLivedDatabase({ surroundings }: Call, arg: string): boolean {
  const file = /(?:^|[=:])\/*(\/[^\s?]+\.(?:db|sqlite3?))(?:$|\?)/.exec(arg)?.[1];
  return file ? surroundings.isScratch(file) : /sqlite:\S*[?&]mode=memory/.test(arg);
}

/**
 * What a reset would empty. `misdirected` is a command that asks for the tests' environment, and would get another database.
 * `root` is the project's folder, from the command's.
 */
export function resetTarget(call: Call, framework: Framework, root: string): 'test' | 'misdirected' | 'real' {
  // A server has its own variables, and one of them usually names the live database.
  if (call.host.cwd === call.host.home && call.files.isElsewhere) return 'real';
  const choice = choiceOf(call, framework, root);
  const { isTestEnvironment, used, usual } = choice;
  const otherwise = isTestEnvironment ? 'misdirected' : 'real';
  if (!used || !isKnown(used.name)) {
    const isBelieved = (choice.isSeparateByDefault && !used) || call.isInScript;
    return isTestEnvironment && isBelieved ? 'test' : otherwise;
  }
  if (used.name.endsWith(':memory:') || call.args.some((arg) => isShortLivedDatabase(call, arg))) return 'test';
  const isNamedForTests = FOR_TESTS.test(used.name.replace(/.*\//, ''));
  if (usual && addressOf(usual) === addressOf(used)) return otherwise;
  const isOwn = isTestEnvironment
    ? isNamedForTests || (usual && isNearby(used.host))
    : isNamedForTests && isNearby(used.host);
  return isOwn ? 'test' : otherwise;
}
