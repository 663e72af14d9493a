// Reads a Taskfile, with those that it includes. Of its templates, only variables and their defaults are worked out.
// A remote include is not fetched.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Origin } from '../../../../core/effects/origin.ts';
import { UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { openStored, type StoredFile } from '../../../../shell/stored-file.ts';
import { attempt } from '../../../../support/errors.ts';
import { type Fields, fieldsOf } from '../../../../support/fields.ts';
import { parseYaml } from '../../../../support/formats.ts';
import type { Env } from '../../../../support/host.ts';
import { isMissing, nearestFile } from '../recipes.ts';
import { type Features, filledIn, isAmong } from '../unmodelled.ts';

export const FILE_NAME = /^[Tt]askfile(\.dist)?\.ya?ml$/;

/** What ctx models, then what changes no command. */
const KEYS = {
  file: 'vars env dotenv includes tasks run  version output method silent set shopt interval',
  include: 'taskfile dir vars aliases flatten optional  internal excludes checksum',
  task: `cmds cmd deps vars env dotenv dir aliases platforms if status sources preconditions run  requires desc summary
    label prompt generates method prefix silent interactive internal ignore_error set shopt watch failfast`,
  step: 'cmd task vars for defer platforms if  silent ignore_error set shopt',
};
/** The variables that Task sets by itself. */
const SPECIAL = /^((CLI|TASK|ROOT)_\w+|ALIAS|MATCH|CHECKSUM|TIMESTAMP|EXIT_CODE|KEY|\w+_SEPARATOR)$/;
/** A block with no other in it. */
const BLOCKS = /\{\{\s*(if|range|with|block|define)\b((?!\{\{\s*(if|range|with|block|define)\b).)*?\{\{\s*end\s*\}\}/gs;

/** Each with its value. A key that only holds an anchor is no feature. */
export const otherKeys = (of: keyof typeof KEYS, fields: Fields): string[] =>
  Object.keys(fields)
    .filter((key) => !isAmong(KEYS[of], key) && !/^(x-|[._])/.test(key))
    .map((key) => `${key} ${attempt(() => JSON.stringify(fields[key]))}`);

export interface Taskfile {
  file: StoredFile;
  fields: Fields;
  /** In the folder where its tasks run. */
  call: Call;
  /** What may stand before its tasks' names. The first is its own, and the others are aliases. */
  prefixes: string[];
  /** The variables that its tasks get after the global ones, in their order. */
  layers: unknown[];
  unmodelled: string[];
}

export const listOf = (value: unknown): unknown[] => (value === undefined || value === '' ? [] : [value].flat());

function resultOf(code: string, values: Env): string {
  const plain = code.trim().replace(/^default\s+(\S+|".*")\s+(\.\w+)$/, '$2 | default $1');
  const [, name, other, fallback] = /^\.(\w+)(?:\s*\|\s*default\s+(?:\.(\w+)|["`]([^"`\\]*)["`]))?$/.exec(plain) ?? [];
  if (!name) return plain === 'exeExt' ? '' : UNKNOWN;
  const value = values[name] ?? (SPECIAL.test(name) ? UNKNOWN : undefined);
  // Unless they are in quotes, which the parsed file does not say, these count as empty.
  if ((other ?? fallback) !== undefined && /^(false|0)$/.test(value ?? '')) return UNKNOWN;
  return value || (other ? values[other] : fallback) || (value ?? fallback ?? UNKNOWN);
}

export function render(template: unknown, values: Env, features: Features = []): string {
  const text = String(template ?? '').replace(/(?<!\s)\s*(\{\{)-\s|\s-(\}\})\s*/g, '$1$2');
  // Which part of a block is left is not known.
  const simpler = text.replace(BLOCKS, UNKNOWN);
  if (simpler !== text) return render(simpler, values, features);
  return filledIn(text, /\{\{(.*?)\}\}/gs, features, (code) => resultOf(code, values));
}

/** Task expands a path as a shell would. */
export const pathFrom = (template: unknown, values: Env, { host }: Call): string =>
  render(template, values).replace(/^~(?=\/|$)|\$\{?\w+\}?/g, (part) => (part === '~' ? host.home : UNKNOWN));

/** The file itself comes first. */
export function load(call: Call, file: StoredFile, outer: Env, above: string[] = []): [Taskfile, ...Taskfile[]] {
  call.countStep();
  const fields = fieldsOf(attempt(() => parseYaml(file.text)));
  const unmodelled = otherKeys('file', fields);
  const values = { ...outer };
  for (const [name, value] of Object.entries(fieldsOf(fields.vars)))
    values[name] = typeof value === 'string' ? render(value, values) : UNKNOWN;
  const beside = call.in(path.dirname(file.path));
  const included = Object.entries(fieldsOf(fields.includes)).flatMap(([namespace, definition]) => {
    const isShort = typeof definition === 'string';
    const entry = isShort ? { taskfile: definition } : fieldsOf(definition);
    const word = pathFrom(entry.taskfile, values, call);
    const found = openStored(beside, (beside.isFolder(word) && nearestFile(beside.in(word), FILE_NAME, false)) || word);
    unmodelled.push(...otherKeys('include', entry));
    if (!found && (!isMissing(beside, word) || word.includes('://'))) unmodelled.push('includes');
    if (!found || above.includes(found.path)) return [];
    const folder = isShort ? call : beside.in(entry.dir ? pathFrom(entry.dir, values, call) : undefined);
    const all = load(folder, found, outer, [...above, file.path]);
    const names = entry.flatten === 'true' ? [''] : [namespace, ...listOf(entry.aliases)].map((name) => `${name}:`);
    return all.map((each) => ({
      ...each,
      prefixes: names.flatMap((name) => each.prefixes.map((prefix) => name + prefix)),
      layers: isShort
        ? each.layers
        : [entry.vars, ...each.layers, { ...fieldsOf(fields.vars), ...fieldsOf(all[0].fields.vars) }],
    }));
  });
  return [{ file, fields, call, prefixes: [''], layers: [], unmodelled }, ...included];
}

/** Task merges all files' `vars`, and their `env`. Where two files differ, the winner changes from run to run. */
export function merged(taskfiles: readonly Taskfile[], key: 'vars' | 'env'): Fields {
  const all: Record<string, unknown> = Object.create(null);
  for (const [name, value] of taskfiles.flatMap(({ fields }) => Object.entries(fieldsOf(fields[key]))))
    all[name] = name in all && !isDeepStrictEqual(all[name], value) ? UNKNOWN : value;
  return all;
}

/** The parsed file has no positions, so a command is found by its text, from its task's name on. */
export function originOf({ file }: Taskfile, task: string, command: string): Origin {
  const [first = '', ...rest] = command.trim().split('\n');
  const named = file.lines.findIndex(
    (line) => line.trim().replace(/["']/g, '').startsWith(`${task}:`) && /^\s/.test(line),
  );
  const found = file.lines.findIndex((line, at) => at >= named && line.includes(first.slice(0, 40)));
  const line = Math.max(found, named, 0) + 1;
  return file.at(line, line + rest.length);
}
