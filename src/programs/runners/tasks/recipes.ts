// What make, just and Task have in common.
// A failed line does not stop a recipe here, so a run that would fail early may be denied for a later line.
import { isKnown, LOADED, UNKNOWN } from '../../../core/unknown.ts';
import { readEnvFile, variablesIn } from '../../../scan/env/file.ts';
import type { Call } from '../../../shell/call.ts';
import { follow, followScript } from '../../../shell/following.ts';
import { isLoadedSecret, loadVariables } from '../../../shell/loaded-secrets.ts';
import { SECRET_VARIABLE } from '../../../shell/secret-variables.ts';
import { openStored, type StoredFile } from '../../../shell/stored-file.ts';
import type { Locate } from '../../../shell/stored-scripts.ts';
import { NO_INPUT, type Stream } from '../../../shell/stream.ts';
import { envEntries } from '../../../support/env-file.ts';
import { statOf } from '../../../support/files.ts';
import type { Env } from '../../../support/host.ts';
import { selfAndParents } from '../../../support/paths.ts';
import { unknownValues } from './unmodelled.ts';

/** The file of such a name in the working folder or, with `goesUp`, in the nearest one above that has one. */
export function nearestFile(call: Call, name: Pick<RegExp, 'test'>, goesUp = true): string | undefined {
  const start = call.path('.');
  for (const folder of !isKnown(start) ? [] : goesUp ? selfAndParents(start) : [start]) {
    const [found] = call.files.namesIn(folder).filter((each) => name.test(each));
    if (found) return `${folder}/${found}`;
  }
  return undefined;
}

/** Follows a run that starts from this file. Undefined if the file cannot be read, or the run reaches a limit. */
export function followTasks(
  call: Call,
  word: string,
  run: (file: StoredFile) => Stream,
  isOwn = false,
): Stream | undefined {
  call.read(word, 'load');
  const file = openStored(call, word, isOwn);
  return file && follow(call, [call.cwd, file.path, ...call.args].join('\0'), file.at(1), () => run(file));
}

/** The values of the words that have the form `name=value`. */
export const assignedBy = (args: readonly string[]): Env =>
  Object.fromEntries(args.filter((arg) => arg.includes('=')).map((arg) => arg.split(/=(.*)/s, 2)));

/** The variables that the environment does not have already, since it beats a runner's files. */
export const notInherited = ({ env }: Call, values: Env): Env =>
  Object.fromEntries(Object.entries(values).filter(([name]) => env[name] === undefined));

/** Without `isSure`, the effects of `read` are uncertain. */
export const when = <T>(call: Call, isSure: boolean, read: () => T): T => (isSure ? read() : call.perhaps(read));

/** Runs shell source from a recipe. Where ctx itself has doubted the values, an unknown file is saved and not denied. */
export function runCommands(
  call: Call,
  source: string,
  locate: Locate,
  env: Env,
  isDoubted: boolean,
  args = ['sh'],
): Stream {
  if (isDoubted) call.noteGap();
  return followScript(call, source, locate, { env: forShell(call, env), stdin: NO_INPUT }, args, !isDoubted);
}

/** The shell knows a loaded file's secrets by their names. Set again, they would count as copies. */
function forShell(call: Call, env: Env): Env {
  const isKnownByName = ([name, value]: [string, unknown]): boolean =>
    value === LOADED && call.env[name] === undefined && isLoadedSecret(name, call);
  return Object.fromEntries(Object.entries(env).filter((each) => !isKnownByName(each)));
}

/** The output of a command that a runner keeps in a variable. */
export function outputOf(call: Call, command: string, env: Env): string {
  const start = call.earlier.length;
  const output = call.script(command, { env: forShell(call, env), stdin: NO_INPUT });
  call.load(output);
  for (const effect of call.earlier.slice(start))
    if (effect.kind === 'read' && effect.use === 'show') effect.use = 'load';
  return output.files.some((file) => call.loadedFiles.has(file)) ? LOADED : output.text().replace(/\n+$/, '');
}

/** A program that ran before is not taken to have made a runner's own files. */
export function isMissing(call: Call, word: string): boolean {
  const file = call.path(word);
  return isKnown(file) && !call.files.wrote(file) && !statOf(file);
}

/** Loads an environment file. Of its values, only plain settings are known. Undefined if it cannot be read. */
export function loadEnvFile(call: Call, word: string): Env | undefined {
  const file = call.path(word);
  const content = loadVariables(call, word);
  if (isMissing(call, word)) return {};
  const isSecret = content.files.some((each) => call.loadedFiles.has(each));
  const isReadable = call.surroundings.isEnvFile(file) && !call.files.wrote(file) && !call.files.isElsewhere;
  const text = !isSecret ? content.text() : isReadable ? readEnvFile(file) : undefined;
  if (text === undefined || !isKnown(text)) return undefined;
  const entries = isSecret
    ? variablesIn(call.host, file, text).map((each) => (each.isSecret ? { ...each, value: LOADED } : each))
    : envEntries(text);
  return Object.fromEntries(entries.map(({ name, value }) => [name, value.includes('$') ? UNKNOWN : value]));
}

/** The environment as a runner sees it. As in the shell, the values of the hook's own secrets stay unknown. */
export function inheritedBy({ host, assigned, loadedFiles, surroundings }: Call): Env {
  // What the line has loaded from an environment file may have been exported.
  const loaded = [...loadedFiles].flatMap((file) =>
    envEntries((surroundings.isEnvFile(file) && readEnvFile(file)) || ''),
  );
  const secrets = unknownValues(Object.keys(host.env).filter((name) => host.env[name] && SECRET_VARIABLE.test(name)));
  return Object.assign(Object.create(null), unknownValues(loaded.map(({ name }) => name)), host.env, secrets, assigned);
}
