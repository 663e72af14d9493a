// Redis and MongoDB.
import { isKnown } from '../../core/unknown.ts';
import type { Call, Programs } from '../../shell/call.ts';
import { splitUrl } from '../../support/hosts.ts';
import { parseOptions } from '../../support/options.ts';
import { databaseClient, isThrowawayDatabase } from './scripts.ts';

const REDIS_VALUED = '-h -p -a -n -u -s -r -i -d -t --user --pass --pattern --cacert --cert --key --eval --sni --count';
const FLUSH = /^\s*["']?flush(all|db)\b|^eval\b.*\bcall\(\s*\\?["']flush(all|db)/im;
/** An earlier command that lists every key. */
const ALL_KEYS = /-cli .*(\bkeys \*$|--scan( --pattern \*)?$)/i;

const MONGO_VALUED =
  '--eval -f --file -u --username -p --password -h --host --port --authenticationDatabase -d --db --uri';
const QUOTED_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*.*?\*\//g;
const MONGO_LOSSES: Array<[RegExp, string]> = [
  [/\bdropDatabase\s*[(:]/, 'drop a database'],
  [/\.drop\s*\(/, 'drop a collection'],
  [/\.(deleteMany|remove)\s*\(\s*(\{\s*\}\s*)?[,)]/, 'delete every document of a collection'],
];

function redis(call: Call): void {
  const options = parseOptions(call.args, { valued: REDIS_VALUED, stopAtOperand: true });
  if (options.has('--help', '--version')) return;
  const commands = options.operands.length ? options.operands.join(' ') : call.stdin.text();
  const deletesAll = /^(del|unlink) /i.test(commands) && !isKnown(commands) && call.hasRun(ALL_KEYS);
  const ofCluster = options.has('--cluster') && options.operands.some((word) => FLUSH.test(word));
  if (FLUSH.test(commands) || deletesAll || ofCluster)
    call.emit({ kind: 'wipe', of: 'database', summary: 'flush a database' });
}

function mongo(call: Call): void {
  const options = parseOptions(call.args, { valued: MONGO_VALUED });
  if (options.has('--help', '--version', '--dryRun')) return;
  const isScript = (word: string): boolean => /\.[cm]?js$/.test(word);
  const files = [...options.values('-f', '--file'), ...options.operands.filter(isScript)];
  const typed = options.values('--eval');
  const sources = [...typed, ...files.map((file) => call.read(file, 'load').text())];
  const source = sources.length ? sources.join('\n') : call.stdin.text();
  const code = source.replace(QUOTED_OR_COMMENT, (found) => (found.startsWith('/') ? '' : '""'));
  const summary = options.has('--drop') ? 'drop collections' : MONGO_LOSSES.find(([sign]) => sign.test(code))?.[1];

  const address = options.value('--uri') ?? options.operands.find((word) => !isScript(word)) ?? '';
  const { host, rest } = splitUrl(
    address.includes('/') ? address : `${options.value('-h', '--host') ?? ''}/${address}`,
  );
  const database = options.value('-d', '--db') ?? rest.slice(1).replace(/\?.*/s, '');
  const staysInTestDatabase = isThrowawayDatabase(call, host, database) && !/getSiblingDB|^\s*use /m.test(code);
  if (summary && !staysInTestDatabase) call.emit({ kind: 'wipe', of: 'database', summary });
}

export const storePrograms: Programs = {
  'redis-cli valkey-cli keydb-cli': databaseClient(redis),
  'mongo mongosh mongorestore mongoimport': databaseClient(mongo),
};
