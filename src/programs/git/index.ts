import type { Programs, Reader } from '../../shell/call.ts';
import { shellQuote } from '../../support/text.ts';
import { isBuiltIn, reachOf } from './changes.ts';
import { listCommands } from './file-lists.ts';
import { fileCommands } from './files.ts';
import { historyCommands } from './history/index.ts';
import { noteHookBypass } from './hook-bypass.ts';
import { aliasOf, type GitCall, type GitCommands, parseInvocation } from './invocation.ts';
import { lossCommands } from './loss/index.ts';
import { erase } from './loss/refs.ts';

const FAMILIES: readonly GitCommands[] = [fileCommands, listCommands, historyCommands, lossCommands];
const MAX_ALIAS_DEPTH = 20;

const git: Reader = (call) => {
  const invocation = parseInvocation(call);
  const { command, site, args } = invocation;
  if (!command || args[0] === '--help' || args[0] === '-h') return undefined;
  if (!isBuiltIn(command)) return followAlias(invocation);

  const reach = reachOf(invocation);
  if (reach) call.emit({ kind: 'git-change', site, command, reach });
  else call.emit({ kind: 'read', path: site.path, use: 'list' });
  noteHookBypass(invocation, reach !== undefined);
  const readers = FAMILIES.flatMap((family) => Object.entries(family)).filter(([names]) =>
    names.split(' ').includes(command),
  );
  return readers.map(([, reader]) => reader(invocation)).find((output) => output !== undefined);
};

function followAlias(invocation: GitCall): ReturnType<Reader> {
  const { call, site, args, config } = invocation;
  const alias = call.depth < MAX_ALIAS_DEPTH ? aliasOf(invocation) : undefined;
  call.read(site.path, 'list');
  if (alias === undefined) return undefined;
  const globalArgs = [...site.globalArgs, ...config.flatMap(([key, value]) => ['-c', `${key}=${value}`])];
  const line = alias.startsWith('!') ? alias.slice(1) : ['git', ...globalArgs.map(shellQuote), alias].join(' ');
  return call.script(`${line} "$@"`, {}, ['git', ...args]);
}

export const gitPrograms: Programs = {
  git,
  bfg: (call) => (call.args.length > 1 ? erase(parseInvocation(call.with([])), 'rewrite', 'bfg') : undefined),
  'git-filter-repo': (call) => call.run(['git', 'filter-repo', ...call.args]),
};
