// Where on this machine the agent clients keep their memory, and shells and other programs their histories.
import path from 'node:path';
import { type ClientMemory, type Host, xdgFolder } from '../../support/host.ts';
import { expandHome } from '../../support/paths.ts';
import { words } from '../../support/text.ts';
import type { Registry } from '../types.ts';

/** From the home folder. */
const HISTORIES = `.bash_history .zsh_history .zhistory .histfile .sh_history .history .bash_sessions .zsh_sessions
  .psql_history* .mysql_history .mariadb_history .mycli-history .config/pgcli/history .sqlite_history .duckdb_history
  .rediscli_history .valkeycli_history .dbshell .mongodb/mongosh/mongosh_repl_history .python_history .node_repl_history .irb_history`;

export interface MemoryLocations extends ClientMemory {
  /** A client's folder that just one context's `env` names is that context's, whole. */
  ownFolders: ReadonlyMap<string, string>;
}

/** A variable may have moved a client's folder. The usual one still holds what other sessions left there. */
export function memoryLocations(host: Host, { contexts }: Registry): MemoryLocations {
  const { env, home } = host;
  const absolute = (folder: string): string => path.resolve(home, expandHome(folder, home));
  const ownFolders = new Map<string, string>();
  const withVariables = contexts.filter(({ targetEnv }) => Object.keys(targetEnv).length > 0);
  const memories = host.clients.flatMap(({ memory, folderVariable: variable = '' }) => {
    const named = withVariables.flatMap(({ name, targetEnv }) =>
      targetEnv[variable] ? { name, folder: absolute(targetEnv[variable]) } : [],
    );
    const folders = new Set([
      undefined,
      env[variable] ? absolute(env[variable]) : undefined,
      ...named.map(({ folder }) => folder),
    ]);
    const movedTo = (folder: string | undefined) => memory?.({ ...host, env: { ...env, [variable]: folder } });
    if (folders.size === 1) return memory?.(host) ?? [];
    const usual = movedTo(undefined)?.instructions[0];
    return [...folders].flatMap((folder) => {
      const [only, other] = named.filter((each) => each.folder === folder);
      const moved = movedTo(folder);
      if (!only || other || moved?.instructions[0] === usual) return moved ?? [];
      ownFolders.set(only.folder, only.name);
      return [];
    });
  });
  const data = xdgFolder(env, 'XDG_DATA_HOME', '.local/share');
  return {
    ownFolders,
    stores: memories.flatMap(({ stores }) => stores),
    instructions: memories.flatMap(({ instructions }) => instructions),
    histories: [
      ...memories.flatMap(({ histories }) => histories),
      ...words(HISTORIES).map((name) => `${home}/${name}`),
      `${data}/fish/fish_history`,
      `${data}/atuin/history.db*`,
      ...(env.ZDOTDIR ? [`${env.ZDOTDIR}/.zsh_history`] : []),
      ...(env.HISTFILE?.startsWith(home) ? [env.HISTFILE] : []),
    ],
  };
}
