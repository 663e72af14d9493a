// What a run of make would do: its goals, their prerequisites, and the lines of their recipes.
import path from 'node:path';
import { isKnown, UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import type { Status } from '../../../../shell/conditions.ts';
import { followScript } from '../../../../shell/following.ts';
import { joinStreams, NO_INPUT, type Stream } from '../../../../shell/stream.ts';
import { statOf } from '../../../../support/files.ts';
import type { Env } from '../../../../support/host.ts';
import { parseOptions } from '../../../../support/options.ts';
import { words } from '../../../../support/text.ts';
import { followTasks, nearestFile, when } from '../recipes.ts';
import { stemOf } from './functions.ts';
import { assignmentIn, Makefile, type MakeRule, type RecipeLine } from './makefile.ts';
import type { Variables } from './variables.ts';

const SYNTAX = {
  valued: '-C -f -I -o -W -E --directory --file --makefile --include-dir --old-file --what-if --eval',
  attached: '-j -l -O',
};
const REHEARSES = ['-n', '-q', '-t', '--just-print', '--dry-run', '--recon', '--question', '--touch'];

interface Request {
  isRehearsal: boolean;
  remakesAll: boolean;
  /** The command line's own assignments, which a make inside a recipe gets too. */
  overrides: string[];
}

class Build {
  readonly outputs: Stream[] = [];
  /** Whether each target was remade. */
  private readonly made = new Map<string, Status>();
  private readonly patterns: string[];
  private readonly phony: Set<string>;

  constructor(
    private readonly makefile: Makefile,
    private readonly request: Request,
  ) {
    this.patterns = [...makefile.rules.keys()].filter((target) => target.includes('%'));
    this.phony = new Set(makefile.rules.get('.PHONY')?.flatMap(({ prerequisites }) => prerequisites));
  }

  make(target: string, outer: Variables): Status {
    if (this.made.has(target) || !isKnown(target)) return this.made.get(target);
    this.made.set(target, false);
    const { call, targetVariables } = this.makefile;
    this.makefile.countStep();
    const rules = this.rulesFor(target);
    const stat = this.phony.has(target) ? undefined : statOf(call.path(target));
    if (rules.length === 0 && stat) return false;
    const variables = outer.within();
    for (const assignment of targetVariables.get(target) ?? []) variables.assign(assignment);
    const results = rules.flatMap(({ prerequisites, isSure }) =>
      prerequisites.map((each): Status => {
        const wasMade = when(call, isSure, () => this.make(each, variables));
        return wasMade === false ? (statOf(call.path(each))?.mtimeMs ?? 0) > (stat?.mtimeMs ?? 0) : wasMade;
      }),
    );
    const isStale = !stat || this.request.remakesAll || results.includes(true);
    const isRemade = isStale || (results.includes(undefined) ? undefined : false);
    const withRecipe = rules.filter(({ recipe }) => recipe.length > 0);
    for (const rule of isRemade === false ? [] : withRecipe) {
      if (!rule.isAdded && rule.isSure && rule !== withRecipe.at(-1)) continue;
      const all = [...new Set([rule, ...rules].flatMap(({ prerequisites }) => prerequisites))];
      const stem = stemOf(target, rule.pattern ?? '') ?? UNKNOWN;
      const automatic = {
        '@': target,
        '<': all[0] ?? '',
        '^': all.join(' '),
        '+': all.join(' '),
        '?': UNKNOWN,
        '*': stem,
      };
      const parts = { '@D': path.dirname(target), '@F': path.basename(target), '<D': UNKNOWN, '<F': UNKNOWN };
      when(call, isRemade === true, () => this.runRecipe(rule.recipe, variables.within({ ...automatic, ...parts })));
    }
    this.made.set(target, isRemade);
    return isRemade;
  }

  /** A target with no recipe of its own takes that of the closest pattern whose prerequisites can be had. */
  private rulesFor(target: string): MakeRule[] {
    const { rules, call } = this.makefile;
    const filled = (rule: MakeRule, pattern = rule.pattern): MakeRule => {
      const stem = stemOf(target, pattern ?? '') ?? '';
      return { ...rule, pattern, prerequisites: rule.prerequisites.map((each) => each.replace('%', () => stem)) };
    };
    const own = (rules.get(target) ?? []).map((rule) => filled(rule));
    if (own.some(({ recipe }) => recipe.length > 0) || this.phony.has(target)) return own;
    const canBeHad = (name: string): boolean => rules.has(name) || statOf(call.path(name)) !== undefined;
    const implicit = this.patterns
      .filter((pattern) => stemOf(target, pattern))
      .sort((first, second) => second.length - first.length)
      .flatMap((pattern) => rules.get(pattern)?.map((rule) => filled(rule, pattern)) ?? [])
      .find(({ recipe, prerequisites }) => recipe.length > 0 && prerequisites.every(canBeHad));
    return implicit ? [implicit, ...own] : own;
  }

  private environment(variables: Variables): Env {
    const { exported, rules } = this.makefile;
    const { overrides } = this.request;
    const isAll = exported.has('*') || rules.has('.EXPORT_ALL_VARIABLES');
    const inherited = this.makefile.call.env;
    const names = variables
      .names()
      .filter((name) => isAll || exported.has(name) || name in inherited || variables.find(name)?.isFixed);
    const values = names
      .filter((name) => /^[A-Za-z_]\w*$/.test(name) && name !== 'SHELL')
      .map((name) => [name, variables.get(name)]);
    const flags = overrides.map((each) => each.replaceAll(' ', '\\ '));
    return {
      ...Object.fromEntries(values),
      MAKEFLAGS: [this.request.isRehearsal ? 'n' : '', '--', ...flags].join(' '),
    };
  }

  private runRecipe(recipe: readonly RecipeLine[], variables: Variables): void {
    const { makefile } = this;
    const { call } = makefile;
    const expanded = recipe.flatMap(({ text, origin }) => {
      const runsAnyway = /^[\s@-]*\+|\$[({]MAKE[)}]/.test(text);
      const commands = when(call, origin.isCertain, () => call.at(origin, () => variables.expand(text)));
      return commands
        .split(/(?<!\\)\n/)
        .map((line) => ({ text: line.replace(/^[\s@+-]+/, ''), origin }))
        .filter((line) => line.text && (runsAnyway || !this.request.isRehearsal));
    });
    const [first] = expanded;
    if (!first || makefile.hasFailed) return;
    const launch = { env: call.at(first.origin, () => this.environment(variables)), stdin: NO_INPUT };
    const isShell = /sh\b/.test(variables.get('SHELL') ?? '');
    for (const lines of makefile.rules.has('.ONESHELL') ? [expanded] : expanded.map((line) => [line])) {
      let end = 0;
      const ends = lines.map(({ text }) => (end += text.length + 1));
      const locate = (start: number): RecipeLine['origin'] =>
        (lines[ends.findIndex((each) => start < each)] ?? first).origin;
      const run = (): Stream => followScript(call, lines.map(({ text }) => text).join('\n'), locate, launch, ['sh']);
      this.outputs.push(when(call, isShell && lines.every(({ origin }) => origin.isCertain), run));
    }
  }
}

export function readMake(outer: Call): Stream | undefined {
  const [letters = '', ...inherited] = (outer.env.MAKEFLAGS ?? '').split(/(?<!\\) /);
  const options = parseOptions(outer.args, SYNTAX);
  if (options.has('-v', '-h', '--version', '--help')) return undefined;
  const call = options.values('-C', '--directory').reduce((each, folder) => each.in(folder), outer);
  const named = options.values('-f', '--file', '--makefile');
  const files = named.length > 0 ? named : [nearestFile(call, /^(GNUmakefile|[mM]akefile)$/, false) ?? ''];
  const operands = [...inherited.map((each) => each.replaceAll('\\ ', ' ')), ...options.operands];
  const overrides = operands.filter((each) => /^[^-].*=/s.test(each));
  const goals = options.operands.filter((each) => !overrides.includes(each) && !/^\d+$/.test(each));
  const isRehearsal = options.has(...REHEARSES) || /^-?[a-zA-Z]*n[a-zA-Z]*$/.test(letters);

  return followTasks(call, files[0] ?? '', () => {
    const makefile = new Makefile(call);
    const { variables } = makefile;
    for (const assignment of overrides.flatMap((each) => assignmentIn(each) ?? []))
      variables.assign({ ...assignment, isFixed: true });
    variables.assign({ name: 'MAKECMDGOALS', operator: '=', value: goals.join(' ') });
    for (const file of files) makefile.include(file.startsWith(`${call.cwd}/`) ? path.relative(call.cwd, file) : file);
    const build = new Build(makefile, { isRehearsal, remakesAll: options.has('-B', '--always-make'), overrides });
    for (const goal of goals.length > 0 ? goals : words(variables.get('.DEFAULT_GOAL') ?? ''))
      build.make(path.normalize(goal), variables);
    return joinStreams(build.outputs);
  });
}
