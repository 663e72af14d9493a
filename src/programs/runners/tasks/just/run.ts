// The recipes of one justfile or module, as they run.
import path from 'node:path';
import { isKnown, UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { follow } from '../../../../shell/following.ts';
import { openStored, type StoredFile } from '../../../../shell/stored-file.ts';
import { type Stream, textStream } from '../../../../shell/stream.ts';
import type { Env } from '../../../../support/host.ts';
import { memoize } from '../../../../support/memo.ts';
import type { Options } from '../../../../support/options.ts';
import { interpreterOf, isShell } from '../../../script-file.ts';
import {
  inheritedBy,
  isMissing,
  loadEnvFile,
  nearestFile,
  notInherited,
  outputOf,
  runCommands,
  when,
} from '../recipes.ts';
import { doubtedEnv, type Features, filledIn } from '../unmodelled.ts';
import { type Evaluation, Tokens, tokensOf } from './expressions.ts';
import { type Dependency, type Justfile, type Recipe, readJustfile, systemName } from './justfile.ts';

interface JustRequest {
  invoker: Call;
  root: Justfile;
  options: Options;
  /** A module's variable is named `module::name`. */
  overrides: Env;
  unmodelled: Features;
  outputs: Stream[];
}

/** `{{{{` stands for `{{`, and has no code. */
const HOLES = /\{\{\{\{|\{\{((?:'[^']*'|"(?:[^"\\]|\\.)*"|`[^`]*`|[^'"`])*?)\}\}/gs;
/** A command goes on after a backslash, and inside a hole. */
const COMMANDS = /(?:\{\{\{\{|\{\{.*?\}\}|\\\n|[^\n])+/gs;

export class JustRun {
  private readonly call: Call;
  private readonly unmodelled: string[];
  /** What the environment files set. */
  private readonly fromFile: Env;
  private readonly done = new Set<string>();

  private readonly variable = memoize((name: string): string => {
    this.call.countStep();
    const defined = this.justfile.variables.get(name);
    const given = this.request.overrides[this.prefix + name];
    if (typeof given === 'string' || !defined) return given ?? UNKNOWN;
    return this.call.at(defined.file.at(defined.line), () => defined.value(this.evaluation(defined.file)));
  });

  private readonly module = memoize((name: string): JustRun | undefined => {
    const [file] = (this.justfile.modules.get(name) ?? []).flatMap((place) => openStored(this.call, place) ?? []);
    const prefix = `${this.prefix}${name}::`;
    return file && new JustRun(this.request, readJustfile(this.call, file), path.dirname(file.path), this, prefix);
  });

  constructor(
    private readonly request: JustRequest,
    private readonly justfile: Justfile,
    folder: string,
    private readonly parent?: JustRun,
    private readonly prefix = '',
  ) {
    const call = request.invoker.in(folder);
    this.call = call.in(justfile.settings.get('working-directory'));
    this.unmodelled = [...(parent?.unmodelled ?? request.unmodelled), ...justfile.unmodelled];
    // Whether a module loads a file of its own depends on just's version.
    this.fromFile = { ...doubtedEnv(this.dotenv(call), parent ? ['mod'] : []), ...parent?.fromFile };
    const isEager = !request.options.has('-c', '--command') && !this.isOn('lazy');
    when(call, isEager, () => [...justfile.variables.keys()].map(this.variable));
  }

  private isOn(setting: string): boolean {
    return this.justfile.settings.get(setting) === 'true';
  }

  private dotenv(call: Call): Env {
    const { settings } = this.justfile;
    const place = this.request.options.value('-E', '--dotenv-path') ?? settings.get('dotenv-path');
    if (!place && ![...settings].some(([name, value]) => name.startsWith('dotenv-') && value !== 'false')) return {};
    const name = settings.get('dotenv-filename') ?? '.env';
    const file = place && !isMissing(call, place) ? place : nearestFile(call, { test: (each) => each === name });
    const values = loadEnvFile(call, file ?? name);
    if (!values) this.unmodelled.push('dotenv');
    return this.unmodelled.length > 0 ? doubtedEnv(values ?? {}, this.unmodelled) : notInherited(call, values ?? {});
  }

  private evaluation(source: StoredFile, env = { ...this.fromFile, ...this.parent?.environment() }): Evaluation {
    const { call, request } = this;
    const folders = {
      justfile_directory: path.dirname(request.root.file.path),
      source_directory: path.dirname(source.path),
      invocation_directory: request.invoker.cwd,
      home_directory: call.host.home,
    };
    const shortNames = Object.entries(folders).map(([name, value]) => [name.replace('directory', 'dir'), value]);
    const others = { justfile: request.root.file.path, just_executable: 'just', os: systemName(), os_family: 'unix' };
    return {
      variable: this.variable,
      constants: { ...folders, ...Object.fromEntries(shortNames), ...others },
      folder: call.cwd,
      environment: (name) => (Object.hasOwn(this.fromFile, name) ? this.fromFile : inheritedBy(call))[name],
      output: (command) => outputOf(call, command, doubtedEnv(env, this.unmodelled)),
    };
  }

  /** What its recipes get. */
  environment(): Env {
    const exported = [...this.justfile.variables].filter(([, { isExported }]) => isExported || this.isOn('export'));
    const own = Object.fromEntries(exported.map(([name]) => [name, this.variable(name)]));
    return doubtedEnv({ ...this.fromFile, ...this.parent?.environment(), ...own }, this.unmodelled);
  }

  /** Runs the recipe that the first words name, and takes them and its arguments off the line. */
  runNext(line: string[]): void {
    const { recipes, aliases } = this.justfile;
    const all = [...recipes.values()];
    const usual = all.find(({ attributes }) => attributes.some(({ name }) => name === 'default')) ?? all[0];
    const word = line.shift() ?? usual?.name ?? '';
    const [name = '', ...inner] = (aliases.get(word) ?? word).split('::');
    const recipe = recipes.get(name);
    if (!recipe) {
      line.unshift(...inner.filter(Boolean));
      if (!this.module(name)) this.call.noteGap();
      this.module(name)?.runNext(line);
      return;
    }
    const { parameters, attributes } = recipe;
    const args = line.splice(0, parameters.at(-1)?.takesRest ? line.length : parameters.length);
    const features = [...this.unmodelled, ...attributes.flatMap(({ unmodelled }) => unmodelled)];
    if (features.length > 0 || parameters.slice(args.length).every(({ fallback }) => fallback))
      this.run(recipe, args, features);
  }

  private run(recipe: Recipe, args: readonly string[], features: Features): void {
    const key = [recipe.name, ...args].join('\0');
    if (this.done.has(key)) return;
    this.done.add(key);
    this.call.countStep();
    const values = new Map<string, string>();
    const env = { ...this.environment() };
    const variable = (name: string): string => values.get(name) ?? this.variable(name);
    const evaluation = { ...this.evaluation(recipe.file, env), variable };
    const positional = [...args];
    for (const [index, { name, takesRest, fallback, isExported }] of recipe.parameters.entries()) {
      const given = args.slice(index, takesRest ? undefined : index + 1);
      values.set(name, given.length > 0 ? given.join(' ') : (fallback?.(evaluation) ?? UNKNOWN));
      if (given.length === 0 && (variable(name) || !takesRest)) positional.push(variable(name));
      if (isExported || this.isOn('export')) env[name] = variable(name);
    }
    const handedOn = (value: string): string => (features.length > 0 ? UNKNOWN : value);
    const runAll = (dependencies: readonly Dependency[]): void => {
      for (const { name, args: given } of this.request.options.has('--no-deps') ? [] : dependencies)
        this.runNext([name, ...given.map((arg) => handedOn(arg(evaluation)))]);
    };
    runAll(recipe.before);
    this.runBody(recipe, evaluation, env, positional.map(handedOn), features);
    runAll(recipe.after);
  }

  private runBody(recipe: Recipe, evaluation: Evaluation, exported: Env, args: string[], features: Features): void {
    const { name, body, file, firstLine } = recipe;
    const attributes = recipe.attributes.map((each) => [each.name, ...each.args.map((arg) => arg(evaluation))]);
    const attribute = (wanted: string): string[] | undefined => attributes.find(([each]) => each === wanted)?.slice(1);
    // Whether the attribute beats an exported variable depends on just's version.
    const own = attributes.flatMap(([each, variable = '', value]) =>
      each === 'env' ? [[variable, (exported[variable] ?? value) === value ? value : UNKNOWN]] : [],
    );
    const env = doubtedEnv({ ...exported, ...Object.fromEntries(own) }, features);
    const call = attribute('no-cd') ? this.request.invoker : this.call.in(attribute('working-directory')?.[0]);
    const evaluate = (code?: string): string =>
      code === undefined ? '{{' : new Tokens(tokensOf(code)).whole()(evaluation);
    const [named] = interpreterOf(filledIn(/^\n*(#!.*)/.exec(body)?.[1] ?? '', HOLES, [], evaluate));
    const isScript = named !== undefined || attribute('script') !== undefined;
    const chosen =
      named || attribute('script')?.[0] || this.justfile.settings.get(isScript ? 'script-interpreter' : 'shell');
    const program = path.basename(chosen && isKnown(chosen) ? chosen : 'sh');
    const positional = [name, ...(this.isOn('positional-arguments') || attribute('positional-arguments') ? args : [])];
    for (const { 0: text, index } of body.matchAll(isScript ? /.+/gs : COMMANDS)) {
      const origin = file.locating(body, firstLine)(index, index + text.length);
      // just drops the indentation of a continued line.
      const template = isScript ? text : text.replace(/^[@?-]{1,3}|(?<=\\\n)[ \t]+/g, '');
      const source = call.at(origin, () => filledIn(template, HOLES, features, evaluate));
      const locate = file.locating(source, origin.line);
      if (isShell(program))
        this.request.outputs.push(runCommands(call, source, locate, env, features.length > 0, positional));
      else follow(call, source, origin, () => call.run([program, '-'], { env, stdin: textStream(source) }));
    }
  }
}
