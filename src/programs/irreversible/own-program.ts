// A program that is being written is run all day with its most dangerous words, against data made for the purpose.
import path from 'node:path';
import { isKnown } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import { isDependencyFolder } from '../../support/dependency-folders.ts';
import { fieldsOf } from '../../support/fields.ts';
import { entryOf, readJson, readText } from '../../support/files.ts';
import { isInside, selfAndParents } from '../../support/paths.ts';

/** The sections of `pyproject.toml` and `Cargo.toml` that name programs. */
const PROGRAM_SECTION = /^\[?(project\.scripts|tool\.poetry\.scripts|package|bin)\]/;

function isBuiltIn(folder: string, name: string): boolean {
  const { bin, name: packageName } = fieldsOf(readJson(`${folder}/package.json`));
  if (typeof bin === 'string' ? path.basename(String(packageName)) === name : Object.hasOwn(fieldsOf(bin), name))
    return true;
  const isNamedIn = (manifest: string): boolean =>
    (readText(`${folder}/${manifest}`) ?? '')
      .split(/^\[/m)
      .some((section) => PROGRAM_SECTION.test(section) && section.split(/[\s"'=]+/).includes(name));
  const sources = [`cmd/${name}`, `${name}/__main__.py`, `src/${name}/__main__.py`];
  return ['pyproject.toml', 'Cargo.toml'].some(isNamedIn) || sources.some((each) => entryOf(`${folder}/${each}`));
}

/** Whether the program is the project's own: it lies in a repo or in scratch, or the project here builds it. */
export function isOwnProgram(call: Call, typed: string): boolean {
  if (call.files.isElsewhere) return false;
  if (!isKnown(typed)) return true;
  if (typed.includes('/') && !typed.split('/').some(isDependencyFolder)) {
    const { root, scratch } = call.surroundings.placeOf(call.path(typed));
    if (root || scratch) return true;
  }
  const folder = call.path('.');
  const { root } = isKnown(folder) ? call.surroundings.placeOf(folder) : {};
  return [...selfAndParents(folder)].some((each) => root && isInside(each, root) && isBuiltIn(each, call.name));
}
