// Whether a program that ctx has no entry for does what cannot be undone: by its subcommand, or the query that it is given.
import type { Call } from '../../shell/call.ts';
import { hostsIn, isLoopback } from '../../support/hosts.ts';
import { wordsOf } from '../../support/tool-names.ts';
import { noteReset, saysItResets } from '../databases/resets.ts';
import { noteLosses, scriptOf } from '../databases/scripts.ts';
import { isAimedAtProduction, isOnServer } from '../databases/server.ts';
import { isSql, RUNS_NO_SQL } from '../databases/sql.ts';
import { TEXT_OPTION, THROWAWAY_NAME, type Word, wordsIn } from '../unknown-arguments.ts';
import { lossByMutation } from './graphql.ts';
import { isOwnProgram } from './own-program.ts';
import { noteIrreversibleRequest } from './request.ts';
import { lossBySubcommand, TAKES_NAMES } from './subcommand.ts';

const REHEARSES =
  /^--?(help|dry-?_?run|what-?if|preview|plan|simulate|noop|check|pretend|local)(=(?!false|none|0).*)?$/i;
/** Test runners and searchers take names from their first word on. The others keep clusters on this machine, for tests. */
const LOSES_NOTHING = /(?<!la)test|jest|spec$|mocha|grep|^(ag|ack|man|tldr|kind|k3d|minikube)$/;

const SQL_OPTION = /^(-[ceqQ]|--(sql|query(-?string|-?text)?|command|execute|exec|statement))$/;
const RUNS_SQL = /sql|query|exec|db|data|warehouse|^(pg|postgres|clickhouse|shell$|run$)/i;
const ADDRESS = /^(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?$/;
const DATABASE_FILE = /\.(db|sqlite3?|duckdb)$/;

const isRemote = (call: Call): boolean => isOnServer(call) || call.ownEffects.some(({ kind }) => kind === 'connect');

function staysHere(call: Call, words: readonly Word[], typed: string): boolean {
  const addresses = [...words.map(({ text }) => text), ...Object.values(call.assigned)];
  const isLocal = addresses.some((text = '') => /^\S{3,}$/.test(text) && hostsIn(text).some(isLoopback));
  return !isRemote(call) && (isLocal || (isOwnProgram(call, typed) && !isAimedAtProduction(call)));
}

/** SQL in a program's arguments, its input or its `--file`, if its other words say that it runs it. */
export function noteSqlGiven(call: Call, typed = call.name): void {
  const words = wordsIn(call.args);
  const signs = [call.name, ...call.args.filter((arg) => !/\s|\.sql$/.test(arg))];
  const runsSql = signs.some((word) => RUNS_SQL.test(word));
  const statements = words.flatMap(({ text, option = '' }) =>
    (runsSql || SQL_OPTION.test(option) || text.trimEnd().endsWith(';')) && !TEXT_OPTION.test(option) && isSql(text)
      ? text
      : [],
  );
  const files = words.flatMap(({ text, option = '' }) => {
    const isScript = /^(-f|--file(-path)?)$/.test(option) || (SQL_OPTION.test(option) && text.startsWith('file://'));
    return runsSql && isScript && text.endsWith('.sql') ? text.replace(/^file:\/\//, '') : [];
  });
  if (statements.length + files.length === 0 && !(runsSql && isSql(call.stdin.text()))) return;
  const onlyReadsIt = signs.slice(0, 3).some((word) => !word.startsWith('-') && RUNS_NO_SQL.test(word));
  if (onlyReadsIt || staysHere(call, words, typed)) return;
  const file = words.find(({ text }) => DATABASE_FILE.test(text))?.text;
  if (call.args.includes(':memory:') || (file && call.surroundings.isScratch(call.path(file)))) return;
  const database = words.find(({ option = '' }) => /^(-d|--(db|database))$/.test(option))?.text;
  const isLocal = !isRemote(call) && (file !== undefined || THROWAWAY_NAME.test(database ?? ''));
  noteLosses(call, scriptOf(call, statements, files), 'postgres', { isLocal, database });
}

/** Many programs pass a request on: `skyctl api DELETE /volumes/7`, `client DELETE URL`, or `client HOST Service/Method`. */
function noteApiRequest(call: Call, words: readonly Word[], typed: string): void {
  const first = (shape: RegExp): string | undefined => words.find(({ text }) => shape.test(text))?.text;
  const procedure = first(/^[\w.-]+:\d+$/) && first(/^(\w+\.)+[A-Z]\w+\/[A-Z]\w+$/);
  const route = procedure || (call.args[0] === 'api' && first(/^\/?[\w-]+\/\S*$/));
  const method = procedure ? 'POST' : first(route ? /^(delete|post)$/i : /^(DELETE|POST)$/)?.toUpperCase();
  const url = route ? `${call.name}/${route}` : first(/^(https?:\/\/[^\s/]+|[\w-]+(\.[\w-]+)+(:\d+)?)\/\S+$/);
  if (method && url && !staysHere(call, words, typed)) noteIrreversibleRequest(call, method, url, []);
}

/** For a program or a script that ctx has no entry for. As with the tools that it knows, only a test database passes. */
export function noteResetByWords(call: Call, name: string): void {
  const takesNames = LOSES_NOTHING.test(name) || TAKES_NAMES.test(call.args[0] ?? '');
  if (takesNames || call.args.some((arg) => REHEARSES.test(arg))) return;
  // Before an address, `-h` asks for no help.
  const args = call.args.map((arg, at) => (arg === '-h' && ADDRESS.test(call.args[at + 1] ?? '') ? '--host' : arg));
  noteReset(call.with(args), { framework: 'unknown' }, args, '.', name);
}

/** Call it once the hosts that the program is given have been noted. `typed` is its name or path. */
export function noteIrreversibleCommand(call: Call, typed: string): void {
  if (LOSES_NOTHING.test(call.name) || call.args.some((arg) => REHEARSES.test(arg))) return;
  const words = wordsIn(call.args);
  const documents = words.filter(({ text, option = '' }) => /^\s*mutation\b/.test(text) && !TEXT_OPTION.test(option));
  const summary =
    lossBySubcommand(call, words) ??
    lossByMutation(
      documents.map(({ text }) => ['', text]),
      wordsOf(call.name),
    );
  const isReset = saysItResets(call, call.name, call.args);
  if (isReset && (!isOwnProgram(call, typed) || isAimedAtProduction(call) || isRemote(call)))
    noteResetByWords(call, call.name);
  if (summary && !isReset && !staysHere(call, words, typed)) call.emit({ kind: 'wipe', of: 'service', summary });
  noteApiRequest(call, words, typed);
  noteSqlGiven(call, typed);
}
