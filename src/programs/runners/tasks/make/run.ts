// What a run of make would do: its goals, their prerequisites, and the lines of their recipes.
import path from 'node:path';
import { isKnown, UNKNOWN } from '../../../../core/unknown.ts';
import type { Status } from '../../../../shell/conditions.ts';
import type { Stream } from '../../../../shell/stream.ts';
import { statOf } from '../../../../support/files.ts';
import { runCommands, when } from '../recipes.ts';
import { startsCommand } from '../unmodelled.ts';
import { stemOf } from './functions.ts';
import { type Makefile, type MakeRule, namesIn, type RecipeLine, unknownVariable } from './makefile.ts';
import type { Variables } from './variables.ts';

interface MakeRequest {
  oldFiles: string[];
  remakesAll: boolean;
  /** Apple's make is GNU make 3.81. */
  isApples: boolean;
  /** What a make inside a recipe gets. */
  MAKEFLAGS: string;
}

export class MakeRun {
  readonly outputs: Stream[] = [];
  isRehearsal = false;
  /** Whether each target was remade. */
  private readonly made = new Map<string, Status>();
  private readonly patterns: string[];
  private readonly phony: Set<string>;

  constructor(
    private readonly makefile: Makefile,
    private readonly request: MakeRequest,
  ) {
    const { rules, targetVariables } = makefile;
    this.patterns = [...new Set([...rules.keys(), ...targetVariables.keys()])].filter((each) => each.includes('%'));
    this.phony = new Set(rules.get('.PHONY')?.flatMap(({ prerequisites }) => prerequisites));
    for (const target of request.oldFiles) this.made.set(path.normalize(target), false);
  }

  /** Undefined for a word that is no file and has no rule here: a glob, a file on the search path, or the `|` of a list. */
  make(target: string, outer: Variables): Status {
    if (this.made.has(target)) return this.made.get(target);
    this.made.set(target, false);
    const { call, isDoubted } = this.makefile;
    this.makefile.countStep();
    const rules = this.rulesFor(target);
    const withRecipe = rules.filter(({ recipe }) => recipe.length > 0);
    const isPhony = this.phony.has(target);
    const stat = isPhony ? undefined : statOf(call.path(target));
    // make may find a rule that ctx does not: a built-in one, a suffix rule or a chain of patterns.
    if (!isKnown(target) || (withRecipe.length === 0 && !isPhony)) call.noteGap();
    const stem = stemOf(target, rules[0]?.pattern ?? '') ?? UNKNOWN;
    const variables = outer.within({ '@': target, '@D': path.dirname(target), '@F': path.basename(target), '*': stem });
    this.assignOwn(target, variables);
    const needs = ({ prerequisites }: MakeRule): string[] =>
      prerequisites.flatMap((each) => (each.includes('$') ? namesIn(variables.expand(each)) : each));
    const results = rules.flatMap((rule) =>
      needs(rule).map((each): Status => {
        const wasMade = when(call, rule.isSure, () => this.make(each, variables));
        return wasMade === false ? (statOf(call.path(each))?.mtimeMs ?? 0) > (stat?.mtimeMs ?? 0) : wasMade;
      }),
    );
    const isStale = results.includes(undefined) ? undefined : results.includes(true);
    const isGuessed = rules.length === 0 ? !isPhony : isDoubted && rules === this.makefile.rules.get('.DEFAULT');
    const isRemade = stat ? this.request.remakesAll || isStale : !isGuessed || undefined;
    for (const rule of isRemade === false ? [] : withRecipe) {
      const later = rule.isAdded ? [] : withRecipe.slice(withRecipe.indexOf(rule) + 1);
      if (later.some(({ isSure }) => isSure)) continue;
      const all = [...new Set((rule.isAdded ? [rule] : rules).flatMap(needs))];
      const listed = (names: string[]): string =>
        isDoubted || names.some((name) => this.made.get(name) === undefined) ? UNKNOWN : names.join(' ');
      const inner = variables.within({ '<': listed(all.slice(0, 1)), '^': listed(all) });
      when(call, isRemade === true && later.length === 0, () => this.runRecipe(rule.recipe, inner));
    }
    this.made.set(target, isRemade);
    return isRemade;
  }

  /** Since 3.82 the closest pattern wins. Before, they count in the file's order. */
  private patternsFor(target: string, order: 1 | -1): string[] {
    const fitting = this.patterns.filter((pattern) => stemOf(target, pattern));
    return this.request.isApples ? fitting : fitting.sort((first, second) => order * (first.length - second.length));
  }

  /** The command line beats a target's plain assignment. Other contests are not modelled. */
  private assignOwn(target: string, variables: Variables): void {
    for (const each of [...this.patternsFor(target, 1), target])
      for (const assignment of this.makefile.targetVariables.get(each) ?? []) {
        const { fixedBy } = variables.find(assignment.name) ?? {};
        const isPlain = !fixedBy || (fixedBy === 'command line' && !assignment.fixedBy && assignment.operator !== '+=');
        variables.assign(isPlain ? assignment : { ...assignment, ...unknownVariable(assignment.name) });
      }
  }

  /** A target with no recipe of its own takes that of the closest pattern whose prerequisites can be had. */
  private rulesFor(target: string): MakeRule[] {
    const { rules, call } = this.makefile;
    const filled = (rule: MakeRule, pattern = rule.pattern): MakeRule => {
      const stem = stemOf(target, pattern ?? '') ?? '%';
      return { ...rule, pattern, prerequisites: rule.prerequisites.map((each) => each.replace('%', () => stem)) };
    };
    const own = (rules.get(target) ?? []).map((rule) => filled(rule));
    // The prerequisites of the rule that has the recipe come first.
    if (!own[0]?.isAdded) own.sort((first, second) => Math.sign(second.recipe.length) - Math.sign(first.recipe.length));
    if (own.some(({ recipe }) => recipe.length > 0) || this.phony.has(target) || /[|*]/.test(target)) return own;
    const canBeHad = (name: string): boolean => rules.has(name) || /[$|*]/.test(name) || !!statOf(call.path(name));
    const implicit = this.patternsFor(target, -1)
      .flatMap((pattern) => rules.get(pattern)?.map((rule) => filled(rule, pattern)) ?? [])
      .find(({ recipe, prerequisites }) => recipe.length > 0 && prerequisites.every(canBeHad));
    if (implicit) return [implicit, ...own];
    return canBeHad(target) || !isKnown(target) ? own : (rules.get('.DEFAULT') ?? []);
  }

  private runRecipe(recipe: readonly RecipeLine[], variables: Variables): void {
    const { makefile } = this;
    const { call } = makefile;
    const expanded = recipe.flatMap(({ text, origin }) => {
      const runsAnyway = /^[\s@-]*\+|\$[({]MAKE[)}]/.test(text);
      const line = text.replace(/\$[({](\w+)[)}]/g, (reference, name: string, at: number) =>
        startsCommand(text, at) ? (variables.find(name)?.formerValue ?? reference) : reference,
      );
      return makefile
        .expandLine(line, origin, variables)
        .split(/(?<!\\)\n/)
        .map((line) => ({ text: line.replace(/^[\s@+-]+/, ''), origin }))
        .filter((line) => line.text && (runsAnyway || !this.isRehearsal));
    });
    const [first] = expanded;
    if (!first || makefile.hasFailed) return;
    const exported = call.at(first.origin, () =>
      variables.exportedNames().map((name) => [name, variables.handedOn(name)]),
    );
    const env = { ...Object.fromEntries(exported), MAKEFLAGS: this.request.MAKEFLAGS };
    const shell = variables.get('SHELL') ?? '';
    const isShell = /sh\b/.test(shell) || !isKnown(shell);
    const isOneShell = makefile.rules.has('.ONESHELL') && !this.request.isApples;
    for (const lines of isOneShell ? [expanded] : expanded.map((line) => [line])) {
      let end = 0;
      const ends = lines.map(({ text }) => (end += text.length + 1));
      const locate = (start: number): RecipeLine['origin'] =>
        (lines[ends.findIndex((each) => start < each)] ?? first).origin;
      const source = lines.map(({ text }) => text).join('\n');
      const isSure = isShell && lines.every(({ origin }) => origin.isCertain);
      this.outputs.push(when(call, isSure, () => runCommands(call, source, locate, env, makefile.isDoubted)));
    }
  }
}
