// Reads a Taskfile. Of its templates, only variables and their defaults are worked out.
import path from 'node:path';
import type { Origin } from '../../../../core/effects/origin.ts';
import { UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { loadVariables } from '../../../../shell/loaded-secrets.ts';
import type { StoredFile } from '../../../../shell/stored-file.ts';
import { attempt } from '../../../../support/errors.ts';
import { type Fields, fieldsOf } from '../../../../support/fields.ts';
import { parseYaml } from '../../../../support/formats.ts';
import { outputOf } from '../recipes.ts';

export type Values = Record<string, string | undefined>;

export interface Taskfile {
  file: StoredFile;
  fields: Fields;
  /** In the folder where its tasks run. */
  call: Call;
  values: Values;
  env: Values;
  root?: Taskfile;
}

export const listOf = (value: unknown): unknown[] => (value === undefined || value === '' ? [] : [value].flat());

export function render(template: unknown, values: Values): string {
  const text = String(template ?? '');
  // Which part of a conditional template is left is not known, so all from its start to its end is not.
  return text
    .replace(/\{\{-?\s*(if|range|with)\b.*\{\{-?\s*end\s*-?\}\}/s, UNKNOWN)
    .replace(/\{\{-?\s*(.*?)\s*-?\}\}/gs, (_, code: string) => {
      const plain = code.replace(/^default\s+(\S+|".*")\s+(\.\w+)$/, '$2 | default $1');
      const [, name, other, fallback] = /^\.(\w+)(?:\s*\|\s*default\s+(?:\.(\w+)|["`](.*)["`]))?$/.exec(plain) ?? [];
      if (!name) return code === 'exeExt' ? '' : UNKNOWN;
      return values[name] || (other ? values[other] : fallback) || (values[name] ?? fallback ?? UNKNOWN);
    });
}

/** Each variable may use those before it. */
export function resolve(call: Call, definitions: unknown, outer: Values): Values {
  const own: Values = {};
  for (const [name, value] of Object.entries(fieldsOf(definitions))) {
    const { sh } = fieldsOf(value);
    const text = render(sh ?? value, { ...outer, ...own });
    own[name] = sh ? outputOf(call, text) : typeof value === 'string' ? text : UNKNOWN;
  }
  return own;
}

export function load(call: Call, file: StoredFile, outer: Values, given: Values, including?: Taskfile): Taskfile {
  const fields = fieldsOf(attempt(() => parseYaml(file.text)));
  for (const name of listOf(fields.dotenv)) loadVariables(call, render(name, outer));
  const inherited = { ...outer, TASKFILE: file.path, TASKFILE_DIR: path.dirname(file.path), ...given };
  const values = { ...inherited, ...resolve(call, fields.vars, inherited), ...(including ? {} : given) };
  const env = { ...including?.env, ...resolve(call, fields.env, values) };
  return { file, fields, call, values: { ...env, ...values }, env, root: including?.root ?? including };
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
