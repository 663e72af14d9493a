// Reads makefiles into variables and rules, as GNU make does before it runs anything.
import path from 'node:path';
import type { Origin } from '../../../../core/effects/origin.ts';
import { isKnown, replaceUnknown, UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { follow } from '../../../../shell/following.ts';
import { openStored, type StoredFile } from '../../../../shell/stored-file.ts';
import { words } from '../../../../support/text.ts';
import { inheritedBy, isMissing, loadEnvFile, outputOf, when } from '../recipes.ts';
import { type Features, unknownValues, variablesNamedIn } from '../unmodelled.ts';
import { Conditionals } from './conditionals.ts';
import { textFunctions, wildcard } from './functions.ts';
import { type Assignment, indexOutside, Variables, type Workplace } from './variables.ts';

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
const DEFAULTS = { MAKE: 'make', RM: 'rm -f', CC: 'cc', CXX: 'c++', AR: 'ar' };
const MODIFIERS = /^\s*((?:(?:export|unexport|undefine|override|private)(?:\s+|$)(?![\s:=?+-]))*)(.*)$/s;

export const namesIn = (list: string): string[] => words(list.replace('|', ' | ')).map((word) => path.normalize(word));

export function assignmentIn(line: string): Assignment | undefined {
  const at = indexOutside(line, '=');
  const [, name = '', sign = ''] = /^(.*?)(:{0,3}|[?+!])$/s.exec(line.slice(0, Math.max(at, 0))) ?? [];
  if (at < 0 || indexOutside(name.trim(), ': \t') >= 0) return undefined;
  return { name: name.trim(), operator: `${sign}=`, value: line.slice(at + 1).trimStart() };
}

/** What `private`, `unexport` and `undefine` leave of a variable is not modelled. */
function modified(modifiers: string, assignment: Assignment): Assignment {
  const isExported = modifiers.includes('export');
  if (/private|unexport|undefine/.test(modifiers)) return { ...unknownVariable(assignment.name), isExported };
  return { ...assignment, isExported, fixedBy: modifiers.includes('override') ? 'override' : undefined };
}

export const unknownVariable = (name: string): Assignment => ({
  name,
  operator: '=',
  value: UNKNOWN,
  fixedBy: 'override',
});

export class Makefile implements Workplace {
  readonly variables: Variables;
  readonly functions: Workplace['functions'];
  readonly rules = new Map<string, MakeRule[]>();
  readonly targetVariables = new Map<string, Assignment[]>();
  /** The files that were read, or would be if they were there. */
  readonly included: string[] = [];
  isDoubted = false;
  /** `$(error ...)` has stopped make. */
  hasFailed = false;
  private readonly conditionals: Conditionals;
  private openRecipe?: RecipeLine[];
  private expansionCount = 0;
  private origin?: Origin;
  private readonly outputs = new Map<string, string>();

  constructor(readonly call: Call) {
    this.variables = new Variables(this, { ...DEFAULTS, ...inheritedBy(call), SHELL: '/bin/sh', CURDIR: call.cwd });
    this.functions = textFunctions(call);
    this.conditionals = new Conditionals(this.variables);
  }

  countStep(): void {
    if (++this.expansionCount % EXPANSIONS_IN_A_STEP === 0) this.call.countStep();
  }

  shell(command: string): string {
    // Whether exported variables reach the command depends on make's version.
    const env = unknownValues(this.variables.exportedNames());
    const output = this.outputs.get(command) ?? outputOf(this.call, command, env).replaceAll('\n', ' ');
    this.outputs.set(command, output);
    return output;
  }

  notice(name: 'error' | 'eval', text: string): string {
    const { origin } = this;
    if (name === 'error') this.hasFailed ||= origin?.isCertain === true && this.conditionals.isActive() === true;
    else if (!origin?.isCertain) this.doubt();
    else this.readLines(text.split('\n'), () => origin);
    return '';
  }

  /** Expands a line of a recipe. */
  expandLine(text: string, origin: Origin, variables: Variables): string {
    this.origin = origin;
    return when(this.call, origin.isCertain, () => this.call.at(origin, () => variables.expand(text)));
  }

  /** For what ctx cannot read or does not model. The variables that it names stay unknown. */
  doubt(features: Features = []): void {
    for (const name of variablesNamedIn(features))
      this.variables.assign({ ...unknownVariable(name), isExported: true });
    this.variables.doubt();
    this.isDoubted = true;
    this.call.noteGap();
  }

  include(word: string, isOptional = false): void {
    const { call } = this;
    this.included.push(path.normalize(word));
    const file = openStored(call, word);
    const settings = loadEnvFile(call, word);
    if (file) this.read(file, word);
    else if (isMissing(call, word) ? !isOptional : !(settings && call.loadedFiles.has(call.path(word)))) this.doubt();
    else
      for (const [name, value = ''] of Object.entries(settings ?? {})) this.define('', { name, operator: '=', value });
  }

  private read(file: StoredFile, word: string): void {
    this.variables.assign({ name: 'MAKEFILE_LIST', operator: '+=', value: word });
    const read = (): boolean => this.readLines(file.lines, (first, last) => file.at(first + 1, last + 1));
    if (!follow(this.call, file.path, file.at(1), read)) this.doubt();
  }

  private readLines(lines: readonly string[], originOf: (first: number, last: number) => Origin): boolean {
    for (let at = 0; at < lines.length && !this.hasFailed; at++) {
      const first = at;
      while (/(?<!\\)(\\\\)*\\$/.test(lines[at] ?? '')) at++;
      const text = lines.slice(first, at + 1).join('\n');
      const origin = originOf(first, at);
      const isActive = this.conditionals.isActive();
      const prefix = this.variables.find('.RECIPEPREFIX')?.value[0] ?? '\t';
      if (text.startsWith(prefix) && this.openRecipe) {
        const own = { ...origin, isCertain: isActive === true };
        if (isActive !== false)
          this.openRecipe.push({ text: text.slice(1).replaceAll(`\n${prefix}`, '\n'), origin: own });
        continue;
      }
      const line = text.replace(/[ \t]*\\\n\s*/g, ' ');
      const [, modifiers = '', rest = ''] = MODIFIERS.exec(line) ?? [];
      const [, name, operator = '='] = /^define\s+([^\s=:?+]+)\s*(\S*=)?/.exec(rest) ?? [];
      if (name) {
        const start = at + 1;
        while (++at < lines.length && !/^\s*endef\b/.test(lines[at] ?? ''));
        if (isActive !== false) this.define(modifiers, { name, operator, value: lines.slice(start, at).join('\n') });
        continue;
      }
      this.origin = origin;
      when(this.call, isActive === true, () => this.call.at(origin, () => this.readLine(line, origin)));
    }
    return true;
  }

  private define(modifiers: string, assignment: Assignment): void {
    const name = this.variables.expand(assignment.name);
    this.variables.assign(modified(modifiers, { ...assignment, name }), this.conditionals.isActive() === true);
  }

  private readLine(text: string, origin: Origin): void {
    const line = text
      .replace(/(?<!\\)#.*/s, '')
      .replaceAll('\\#', '#')
      .trimStart();
    if (!line || this.conditionals.read(line.trim()) || this.conditionals.isActive() === false) return;
    this.openRecipe = undefined;
    const { variables } = this;
    const [, modifiers = '', rest = ''] = MODIFIERS.exec(line) ?? [];
    const assignment = assignmentIn(rest);
    if (assignment) this.define(modifiers, assignment);
    else if (modifiers)
      // To export a variable is also to define it.
      for (const name of words(variables.expand(rest.trim() || '*')))
        this.define(modifiers, { name, operator: '?=', value: '' });
    else if (/^[-s]?include\s/.test(line))
      for (const word of words(variables.expand(line)).slice(1))
        for (const file of /[*?[]/.test(word) && isKnown(word) ? words(wildcard(this.call, word)) : [word])
          this.include(file, !line.startsWith('i'));
    else if (indexOutside(line, ':') >= 0) this.readRule(line, origin);
    else {
      // What a command prints here is nearly always nothing. Other text is a feature that is not modelled.
      const left = variables.expand(line);
      if (replaceUnknown(left, '').trim()) this.doubt([left]);
    }
  }

  private readRule(line: string, origin: Origin): void {
    const { variables } = this;
    const colon = indexOutside(line, ':');
    const targets = namesIn(variables.expand(line.slice(0, colon)));
    const isSure = this.conditionals.isActive() === true;
    const isAdded = line[colon + 1] === ':';
    const rest = line.slice(colon + (isAdded ? 2 : 1));
    const add = <T>(map: Map<string, T[]>, item: T): void => {
      for (const target of targets) map.set(target, [...(map.get(target) ?? []), item]);
    };
    const [, modifiers = '', statement = ''] = MODIFIERS.exec(rest) ?? [];
    const assignment = assignmentIn(statement);
    if (assignment && !assignment.name.includes(';')) {
      // `:=` expands now, and would see the target's earlier variables.
      const earlier = targets.flatMap((target) => this.targetVariables.get(target) ?? []).map(({ name }) => name);
      const now = (): string =>
        variables.within(unknownValues(earlier)).expand(assignment.value).replaceAll('$', '$$$$');
      const value = !isSure ? UNKNOWN : assignment.operator.startsWith(':') ? now() : assignment.value;
      add(this.targetVariables, modified(modifiers, { ...assignment, name: variables.expand(assignment.name), value }));
      return;
    }
    const semicolon = indexOutside(rest, ';');
    const [list = '', pattern] = variables
      .expand(semicolon < 0 ? rest : rest.slice(0, semicolon))
      .split(':')
      .reverse();
    this.openRecipe = semicolon < 0 ? [] : [{ text: rest.slice(semicolon + 1), origin }];
    // With `.SECONDEXPANSION`, the list is split once it has been expanded again.
    const prerequisites = list.includes('$') ? [list] : namesIn(list);
    add(this.rules, { prerequisites, recipe: this.openRecipe, pattern: pattern?.trim(), isAdded, isSure });
    const goal = targets.find((target) => !/^\.[^/]*$|%/.test(target));
    if (goal && !variables.find('.DEFAULT_GOAL')?.value)
      this.define('', { name: '.DEFAULT_GOAL', operator: '=', value: goal });
  }
}
