// An agent client's settings are ordinary work, unless the new text would take ctx's hooks away.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { installedHandlers, isHookLine, isWholeFile } from '../../clients/hook-line.ts';
import { CLIENTS, clientNamed } from '../../clients/index.ts';
import type { Effect, EffectOf } from '../../core/effects/index.ts';
import type { AgentHome } from '../../registry/homes.ts';
import { attempt } from '../../support/errors.ts';
import { fieldsOf, isFields } from '../../support/fields.ts';
import { entryOf, readText } from '../../support/files.ts';
import { parseJsonc, parseToml } from '../../support/formats.ts';
import type { Host } from '../../support/host.ts';
import { JsonText } from '../../support/json-text.ts';
import { textAfter, writesUpTo } from './edited-text.ts';

/** What decides which programs a hook line starts, and which registry, state and git settings they find. */
const STEERING =
  /^((CTX|XDG|GIT_CONFIG|LD|DYLD)_\w+|HOME|PATH|TMPDIR|\w*SHELL(_PREFIX)?|(BASH_)?ENV|ZDOTDIR|GIT_DIR|NODE_OPTIONS)$/;
const ONLY_MEMORY = /^--max[-_]old[-_]space[-_]size=\d{4,}$/;

const isSteering = (name: string): boolean =>
  STEERING.test(name) ||
  CLIENTS.some(({ folderVariable, launchVariable, sessionVariables = [], hooklessVariables = [] }) =>
    [folderVariable, launchVariable, ...sessionVariables, ...hooklessVariables].includes(name),
  );

const parsed = (file: string, text: string): unknown =>
  attempt(() => (/\.jsonc?$/i.test(file) ? parseJsonc(text) : /\.toml$/i.test(file) ? parseToml(text) : undefined));

const valuesIn = (data: unknown): unknown[] =>
  typeof data === 'object' ? Object.values(data ?? {}).flatMap(valuesIn) : data === undefined ? [] : [data];

/** Each variable that matters, with its value. */
const variablesIn = (settings: unknown): string[] =>
  CLIENTS.flatMap((client) => Object.entries(fieldsOf(client.setup().projectVariables?.(fieldsOf(settings)))))
    .filter(([name, value]) => isSteering(name) && !ONLY_MEMORY.test(String(value)))
    .map(([name, value]) => `${name}=${value}`);

interface Change {
  before: string;
  after: string;
  /** The texts of edits that `after` lacks. Some clients make an edit fit that does not, so these are read by themselves. */
  strays: string[];
  /** It is made of edits, and none fits. */
  fails: boolean;
}

const UNKNOWN_TEXT = 'ctx cannot tell what the file would then hold';
const NOT_VALID = 'the file would be empty or not valid';

function changeBy(host: Host, write: EffectOf<'write'>, effects: readonly Effect[]): Change | undefined {
  const writes = writesUpTo(host, write, effects);
  const before = entryOf(write.path) ? readText(write.path) : '';
  const after = writes.reduce(textAfter, before)?.replace(/^\ufeff/, '');
  if (before === undefined || after === undefined) return undefined;
  return {
    before,
    after,
    fails: before === after && writes.every(({ how }) => how === 'edit'),
    strays: writes.flatMap(({ text = '' }) => (after.includes(text) ? [] : [text, `{${text}}`])),
  };
}

const isUsable = (settings: unknown): boolean => typeof settings === 'object' && valuesIn(settings).length > 0;

/** The first obstacle or steering variable that a change brings. */
function newHarm(
  file: string,
  { before, after, strays }: Change,
  obstaclesIn: (text: string) => string[],
): string | undefined {
  const known = obstaclesIn(before);
  const cause = [after, ...strays].flatMap(obstaclesIn).find((each) => !known.includes(each));
  if (cause) return `the new text ${cause}`;
  const old = variablesIn(parsed(file, before));
  const variable = variablesIn(parsed(file, after)).find((each) => !old.includes(each));
  return variable && `the new text sets ${variable.replace(/=.*/s, '')}`;
}

/** Why a write to a project's settings is for the user to make. Undefined if it leaves ctx's hooks as they are. */
export function harmToProjectHooks(
  host: Host,
  root: string,
  write: EffectOf<'write'>,
  effects: readonly Effect[],
): string | undefined {
  const [file, change] = [write.path, changeBy(host, write, effects)];
  if (!change) return UNKNOWN_TEXT;
  const [old, settings] = [parsed(file, change.before), parsed(file, change.after)];
  if (!isUsable(settings) && !change.fails) return NOT_VALID;
  // A client takes two equal hook lines as one, so a project's copy can stand in for the user's.
  if (valuesIn([old, settings]).some(isHookLine)) return "the file holds ctx's own hook";
  return newHarm(file, change, (text) =>
    CLIENTS.flatMap((client) => client.setup().projectObstacles?.(root, () => text) ?? [])
      .filter((obstacle) => obstacle.file.toLowerCase() === file.toLowerCase())
      .map(({ cause }) => cause),
  );
}

/** ctx's handlers by event, each with what its group says, such as a matcher. */
function ownEntries(settings: unknown): unknown {
  const hooks = fieldsOf(fieldsOf(settings).hooks);
  const entriesOf = (event: string): unknown[] =>
    installedHandlers(hooks, event).map(({ keys: [index], handler }) => [
      handler,
      { ...fieldsOf(Object(hooks[event])[index ?? 0]), hooks: undefined },
    ]);
  return Object.keys(hooks)
    .sort()
    .flatMap((event) => entriesOf(event).map((entry) => [event, entry]));
}

const typeOf = (value: unknown): string => (Array.isArray(value) ? 'list' : typeof value);

const changesType = (old: unknown, next: unknown): boolean =>
  isFields(old) && isFields(next)
    ? Object.keys(old).some((key) => key in next && changesType(old[key], next[key]))
    : typeOf(old) !== typeOf(next);

/** The same for a file in an agent home. `file` is its name there, which may be a link to the one that is written. */
export function harmToUserHooks(
  host: Host,
  { client, folder }: AgentHome,
  file: string,
  write: EffectOf<'write'>,
  effects: readonly Effect[],
): string | undefined {
  const { file: ownName, entries, userObstacles, hookConditions } = clientNamed(client.name).setup();
  const ownFile = path.join(folder, ownName);
  const isCode = !/\.(jsonc?|toml)$/i.test(file);
  // A plugin's prompts and scripts are no settings. Only a client that loads ctx as a plugin mixes their code with ctx's.
  if (isCode && !(isWholeFile(entries) && /\.[jt]s$/i.test(file))) return undefined;
  if (isCode && file === ownFile) return "the file is ctx's own plugin";
  const change = changeBy(host, write, effects);
  if (!change) return UNKNOWN_TEXT;
  const { before, after } = change;
  const [old, settings] = [parsed(file, before), parsed(file, after)];
  if (!isCode && !isUsable(settings) && !change.fails) return NOT_VALID;
  const isStrict = file === ownFile && !isWholeFile(entries) && !entries.allowsComments;
  if (isStrict && (new JsonText(after).syntaxError(false) || (old && changesType(old, settings))))
    return 'the client may drop the whole file over its syntax, or over a value of another type';
  if (!isDeepStrictEqual(ownEntries(old), ownEntries(settings))) return "the new text changes ctx's own hooks";
  const conditionsIn = (text: string, data: unknown): unknown =>
    hookConditions?.({ name: path.basename(file), text, settings: fieldsOf(data) });
  if (!isDeepStrictEqual(conditionsIn(before, old), conditionsIn(after, settings)))
    return 'the new text changes whether the client trusts or loads them';
  // A part of this file lacks what the whole must have, so it says something only if no edit has fitted.
  return newHarm(file, { ...change, strays: after === before ? change.strays : [] }, (text) =>
    (userObstacles?.(ownFile, (each) => (each === file ? text : readText(each)), file) ?? [])
      .filter((obstacle) => obstacle.file === file)
      .map(({ cause }) => cause),
  );
}
