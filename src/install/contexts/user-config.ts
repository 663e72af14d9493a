// ctx's one include in the user's git settings.
import path from 'node:path';
import { entryOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { appendLines } from '../git/block.ts';
import { quote, withoutInclude } from '../git/include.ts';

/** The file that `git config --global` writes, which git also reads last. */
export function userConfigFile({ env, home, cwd }: Host): string {
  if (env.GIT_CONFIG_GLOBAL) return path.resolve(cwd, env.GIT_CONFIG_GLOBAL);
  const usual = path.join(home, '.gitconfig');
  const other = path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'git/config');
  return !entryOf(usual) && entryOf(other) ? other : usual;
}

/** Git adds a setting to its section, or else at the end. Empty sections keep later ones from outranking the include. */
const SECTIONS = ['user', 'core'];

export const missingSections = (config: string): string[] =>
  SECTIONS.filter((name) => !new RegExp(String.raw`^\s*\[${name}\]`, 'im').test(config));

/** Whether no later line of the user's can outrank the include. */
export function isIncludeInForce(config: string, file: string): boolean {
  const [, later] = config.split(`path = ${quote(file)}`);
  return later !== undefined && !/^\s*(\[user\]|hookspath\s*=|path\s*=)/im.test(later);
}

export function withUserInclude(config: string, file: string): string {
  if (isIncludeInForce(config, file)) return config;
  const rest = withoutInclude(config);
  const headers = missingSections(rest).map((name) => `[${name}]\n`);
  return appendLines(rest, `${headers.join('')}[include]\n\tpath = ${quote(file)}\n`);
}

/** Of the sections that ctx added, those that are still empty go too. */
export const withoutUserInclude = (config: string, added: readonly string[]): string =>
  added.reduceRight(
    (text, name) => text.replace(new RegExp(String.raw`^\[${name}\]\r?\n(?!\s*\w)|\n\[${name}\](?![^])`, 'm'), ''),
    withoutInclude(config),
  );
