// Git's own options and aliases, up to the subcommand.
import path from 'node:path';
import type { GitSite } from '../../core/effects/git.ts';
import { isKnown, isLocated, UNKNOWN } from '../../core/unknown.ts';
import { type Checkout, checkoutAt } from '../../git/checkout.ts';
import { configValue, readGitConfig } from '../../git/config.ts';
import type { Call } from '../../shell/call.ts';
import type { Stream } from '../../shell/stream.ts';
import { parseOptions } from '../../support/options.ts';
import { selfAndParents } from '../../support/paths.ts';

/** One git subcommand. `call` is already in the folder that `-C` names. */
export interface GitCall {
  call: Call;
  site: GitSite;
  command: string;
  args: readonly string[];
  /** Settings from `-c`, `--config-env` and `GIT_CONFIG_*`, as typed. */
  config: ReadonlyArray<readonly [key: string, value: string]>;
}

// biome-ignore lint/suspicious/noConfusingVoidType: most readers return nothing
export type GitReader = (git: GitCall) => Stream | string | undefined | void;

/** Subcommand names, separated by spaces, each with its reader. */
export type GitCommands = Record<string, GitReader>;

const splitSetting = (setting: string): [string, string] => {
  const [key = '', value = 'true'] = setting.split(/=(.*)/s);
  return [key, value];
};

function settingsFromVariables({ assigned }: Call): Array<[string, string]> {
  const keys = Object.keys(assigned).filter((name) => /^GIT_CONFIG_KEY_\d+$/.test(name));
  const quoted = [...(assigned.GIT_CONFIG_PARAMETERS ?? '').replaceAll("'='", '=').matchAll(/'([^']+)'/g)];
  return [
    ...keys.map((name): [string, string] => [assigned[name] ?? '', assigned[name.replace('KEY', 'VALUE')] ?? '']),
    ...quoted.map(([, setting = '']) => splitSetting(setting)),
  ];
}

export function parseInvocation(original: Call): GitCall {
  const options = parseOptions(original.args, {
    valued: '-C -c --git-dir --work-tree --namespace --config-env',
    stopAtOperand: true,
  });
  const call = options.values('-C').reduce((current, folder) => current.in(folder || '.'), original);
  const config = [
    ...settingsFromVariables(call),
    ...options.values('-c').map(splitSetting),
    ...options
      .values('--config-env')
      .map(splitSetting)
      .map(([key, variable]) => [key, call.env[variable] ?? UNKNOWN] as const),
  ];
  const located = (option: string, variable: string): string | undefined => {
    const word = options.value(option) ?? call.assigned[variable];
    return word ? call.path(word) : undefined;
  };
  const [gitDir, workTree] = [located('--git-dir', 'GIT_DIR'), located('--work-tree', 'GIT_WORK_TREE')];
  const cwd = call.path('.');
  const globalArgs = [
    ...(gitDir ? [`--git-dir=${gitDir}`] : []),
    ...(workTree ? [`--work-tree=${workTree}`] : []),
    // These could make ctx's own git calls run a program that the agent has only proposed.
    ...config
      .filter(([key]) => !/^(core\.(fsmonitor|hookspath)|filter\.|diff\.|include)/i.test(key))
      .flatMap(([key, value]) => ['-c', `${key}=${value}`]),
  ];
  const repository = gitDir && path.basename(gitDir) === '.git' ? path.dirname(gitDir) : gitDir;
  const [command = '', ...args] = options.has('--help', '--version', '-h') ? [] : options.operands;
  if (workTree && workTree !== repository) call.read(workTree, 'list');
  return {
    call,
    command,
    args,
    config,
    site: { cwd, path: repository ?? workTree ?? cwd, globalArgs, env: call.assigned },
  };
}

/** What an alias stands for, if the subcommand is one. */
export function aliasOf({ call, site, command, config }: GitCall): string | undefined {
  if (!isKnown(command)) return undefined;
  const key = `alias.${command.toLowerCase()}`;
  const typed = config.findLast(([name]) => name.toLowerCase() === key)?.[1];
  const setEarlier = call.earlier
    .flatMap((effect) => (effect.kind === 'run' && effect.argv.includes('config') ? [effect.argv] : []))
    .findLast((argv) => argv.at(-2) === key)
    ?.at(-1);
  const folder = isLocated(site.path) && call.isFolder(site.path) ? site.path : '/';
  return typed ?? setEarlier ?? configValue(readGitConfig(call.host, folder), key);
}

export function checkoutOf({ site }: GitCall): Checkout | undefined {
  for (const folder of isLocated(site.path) ? selfAndParents(site.path) : []) {
    const checkout = checkoutAt(folder);
    if (checkout) return checkout;
  }
  return undefined;
}

export const CLONE_OPTIONS = '-b -o -c -j -u --branch --origin --depth --config --reference --filter --template --jobs';
