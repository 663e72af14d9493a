// ctx's git settings live in a file of its own, which the repo's config includes last. That outranks what a hook
// manager sets, and git skips the include without complaint if the file is gone.
import { GIT_HOOKS } from '../../git/checkout.ts';
import { appendLines } from './block.ts';
import { configHookName, OWN_FOLDER } from './layout.ts';
import { configHookCommand, type ScriptOptions } from './scripts.ts';

const PATH_LINE = String.raw`[ \t]*path = .*${OWN_FOLDER}gitconfig"?`;
/** Matches the `[include]` header too, unless the section has gained another line. */
const INCLUDE = new RegExp(
  String.raw`\n\[include\]\n${PATH_LINE}(?![^])|^\[include\]\r?\n${PATH_LINE}\r?\n(?!\s*\w)|^${PATH_LINE}\r?\n`,
  'gm',
);

export const quote = (value: string): string => `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

export const withoutInclude = (config: string): string => config.replace(INCLUDE, '');

export function withInclude(config: string, file: string): string {
  const line = `\tpath = ${quote(file)}`;
  const [, later] = config.split(line);
  const isInForce = later !== undefined && !/hookspath|^\s*path\s*=/im.test(later);
  return isInForce ? config : appendLines(withoutInclude(config), `[include]\n${line}\n`);
}

/** Undefined if the repo needs no settings. */
export function includedSettings({ launcher, configHooks }: ScriptOptions, hooksPath?: string): string | undefined {
  const hooks = (configHooks ? GIT_HOOKS : []).map(
    (hook) =>
      `[hook "${configHookName(hook)}"]\n\tevent = ${hook}\n\tcommand = ${quote(configHookCommand(launcher, hook))}\n`,
  );
  return [...(hooksPath ? [`[core]\n\thooksPath = ${quote(hooksPath)}\n`] : []), ...hooks].join('') || undefined;
}
