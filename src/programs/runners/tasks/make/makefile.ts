// Reads makefiles into variables and rules, as GNU make does before it runs anything.
import path from 'node:path';
import type { Origin } from '../../../../core/effects/origin.ts';
import { UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { follow } from '../../../../shell/following.ts';
import { loadVariables } from '../../../../shell/loaded-secrets.ts';
import { openStored, type StoredFile } from '../../../../shell/stored-file.ts';
import { words } from '../../../../support/text.ts';
import { inheritedBy, outputOf } from '../recipes.ts';
import { Conditionals } from './conditionals.ts';
import { TEXT_FUNCTIONS, type Workplace } from './functions.ts';
import { type Assignment, indexOutside, Variables } from './variables.ts';

export interface RecipeLine {
  text: string;
  origin: Origin;
}

export interface MakeRule {
  prerequisites: string[];
  recipe: RecipeLine[];
  /** The `%` pattern that gives the stem. */
  pattern?: string;
  /** With `::`, a target may have several recipes. */
  isAdded: boolean;
  isSure: boolean;
}

/** Expansions are far cheaper than commands, so this many count as one. */
const EXPANSIONS_IN_A_STEP = 50;
const DEFAULTS = { MAKE: 'make', RM: 'rm -f', CC: 'cc', CXX: 'c++', AR: 'ar', SHELL: '/bin/sh' };

export function assignmentIn(line: string): Assignment | undefined {
  const at = indexOutside(line, '=');
  const [, name = '', sign = ''] = /^(.*?)(:{0,3}|[?+!])$/s.exec(line.slice(0, Math.max(at, 0))) ?? [];
  if (at < 0 || indexOutside(name.trim(), ': \t') >= 0) return undefined;
  return { name: name.trim(), operator: `${sign}=`, value: line.slice(at + 1).trimStart() };
}

export class Makefile implements Workplace {
  readonly variables: Variables;
  readonly rules = new Map<string, MakeRule[]>();
  readonly targetVariables = new Map<string, Assignment[]>();
  /** `*` is all of them. */
  readonly exported = new Set<string>();
  hasUnseenVariables = false;
  /** `$(error ...)` has stopped make. */
  hasFailed = false;
  private readonly conditionals: Conditionals;
  private openRecipe?: RecipeLine[];
  private expansionCount = 0;
  private origin?: Origin;
  private readonly outputs = new Map<string, string>();

  constructor(readonly call: Call) {
    this.variables = new Variables(this, { ...DEFAULTS, ...inheritedBy(call), CURDIR: call.cwd });
    this.conditionals = new Conditionals(this.variables);
  }

  countStep(): void {
    if (++this.expansionCount % EXPANSIONS_IN_A_STEP === 0) this.call.countStep();
  }

  shell(command: string): string {
    const output = this.outputs.get(command) ?? outputOf(this.call, command).replaceAll('\n', ' ');
    this.outputs.set(command, output);
    return output;
  }

  notice(name: 'error' | 'eval', text: string): string {
    const { origin } = this;
    if (name === 'error') this.hasFailed ||= this.conditionals.isActive() === true;
    else if (origin) this.readLines(text.split('\n'), () => origin);
    return '';
  }

  /** False if the file cannot be read. */
  include(word: string): boolean {
    const isLoaded = loadVariables(this.call, word).files.some((file) => this.call.loadedFiles.has(file));
    const file = isLoaded ? undefined : openStored(this.call, word);
    this.hasUnseenVariables ||= !file && this.call.files.exists(this.call.path(word)) !== false;
    if (file) this.read(file, word);
    return file !== undefined;
  }

  private read(file: StoredFile, word: string): void {
    this.variables.assign({ name: 'MAKEFILE_LIST', operator: '+=', value: word });
    const read = (): boolean => this.readLines(file.lines, (first, last) => file.at(first + 1, last + 1));
    if (!follow(this.call, file.path, file.at(1), read)) this.hasUnseenVariables = true;
  }

  private readLines(lines: readonly string[], originOf: (first: number, last: number) => Origin): boolean {
    for (let at = 0; at < lines.length && !this.hasFailed; at++) {
      const first = at;
      while (/(?<!\\)(\\\\)*\\$/.test(lines[at] ?? '')) at++;
      const text = lines.slice(first, at + 1).join('\n');
      const origin = originOf(first, at);
      const isActive = this.conditionals.isActive();
      if (text.startsWith('\t') && this.openRecipe) {
        const own = { ...origin, isCertain: isActive === true };
        if (isActive !== false) this.openRecipe.push({ text: text.replace(/^\t/gm, ''), origin: own });
        continue;
      }
      const line = text.replace(/[ \t]*\\\n\s*/g, ' ');
      const [, name, operator = '='] =
        /^\s*(?:(?:override|export)\s+)*define\s+([^\s=:?+]+)\s*(\S*=)?/.exec(line) ?? [];
      if (name) {
        const start = at + 1;
        while (++at < lines.length && !/^\s*endef\b/.test(lines[at] ?? ''));
        if (isActive !== false)
          this.variables.assign({ name, operator, value: lines.slice(start, at).join('\n') }, isActive === true);
        continue;
      }
      this.origin = origin;
      const read = (): void => this.call.at(origin, () => this.readLine(line, origin));
      if (isActive) read();
      else this.call.perhaps(read);
    }
    return true;
  }

  private readLine(text: string, origin: Origin): void {
    const line = text
      .replace(/(?<!\\)#.*/s, '')
      .replaceAll('\\#', '#')
      .trimStart();
    if (!line || this.conditionals.read(line.trim()) || this.conditionals.isActive() === false) return;
    this.openRecipe = undefined;
    const { variables } = this;
    const [, modifiers = '', rest = ''] =
      /^((?:(?:export|override|private)\b\s*(?![\s:=?+-]))*)(.*)$/s.exec(line) ?? [];
    const assignment = assignmentIn(rest);
    const names = assignment ? [variables.expand(assignment.name)] : undefined;
    if (modifiers.includes('export'))
      for (const name of names ?? words(variables.expand(rest).trim() || '*')) this.exported.add(name);
    if (assignment && names?.[0]) {
      const isFixed = modifiers.includes('override');
      variables.assign({ ...assignment, name: names[0], isFixed }, this.conditionals.isActive() === true);
    } else if (/^[-s]?include\s/.test(line)) {
      for (const word of words(variables.expand(line)).slice(1)) {
        const matches = /[*?[]/.test(word) ? words(TEXT_FUNCTIONS.wildcard?.([word], this) ?? '') : [word];
        for (const match of matches) this.include(match);
      }
    } else if (!modifiers) this.readRule(line, origin);
  }

  private readRule(line: string, origin: Origin): void {
    const { variables } = this;
    const colon = indexOutside(line, ':');
    const targets = words(variables.expand(colon < 0 ? line : line.slice(0, colon))).map((word) =>
      path.normalize(word),
    );
    if (colon < 0) return;
    const isAdded = line[colon + 1] === ':';
    const rest = line.slice(colon + (isAdded ? 2 : 1));
    const add = <T>(map: Map<string, T[]>, item: T): void => {
      for (const target of targets) map.set(target, [...(map.get(target) ?? []), item]);
    };
    const assignment = assignmentIn(rest.replace(/^\s*((export|override|private)\s+)*/, ''));
    if (assignment && !assignment.name.includes(';')) {
      if (/^\s*export\s/.test(rest)) this.exported.add(assignment.name);
      add(this.targetVariables, this.conditionals.isActive() ? assignment : { ...assignment, value: UNKNOWN });
      return;
    }
    const semicolon = indexOutside(rest, ';');
    const [list = '', pattern] = variables
      .expand(semicolon < 0 ? rest : rest.slice(0, semicolon))
      .split(':')
      .reverse();
    this.openRecipe = semicolon < 0 ? [] : [{ text: rest.slice(semicolon + 1), origin }];
    const prerequisites = words(list.replace('|', ' ')).map((word) => path.normalize(word));
    add(this.rules, {
      prerequisites,
      recipe: this.openRecipe,
      pattern: pattern?.trim(),
      isAdded,
      isSure: this.conditionals.isActive() === true,
    });
    const goal = targets.find((target) => !/^\.[^/]*$|%/.test(target));
    if (goal && !variables.find('.DEFAULT_GOAL')?.value)
      variables.assign({ name: '.DEFAULT_GOAL', operator: '=', value: goal }, this.conditionals.isActive() === true);
  }
}
