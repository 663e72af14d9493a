// What a run of just would do.
import path from 'node:path';
import { UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { follow, followScript } from '../../../../shell/following.ts';
import { loadVariables } from '../../../../shell/loaded-secrets.ts';
import { openStored } from '../../../../shell/stored-file.ts';
import { joinStreams, NO_INPUT, type Stream, textStream } from '../../../../shell/stream.ts';
import type { Env } from '../../../../support/host.ts';
import { memoize } from '../../../../support/memo.ts';
import { parseOptions } from '../../../../support/options.ts';
import { interpreterOf, isShell } from '../../../script-file.ts';
import { followTasks, inheritedBy, nearestFile, outputOf } from '../recipes.ts';
import { type Evaluation, Tokens, tokensOf } from './expressions.ts';
import { type Dependency, type Justfile, type Recipe, readJustfile, systemName } from './justfile.ts';

const VALUED = '-f -d -E --justfile --working-directory --dotenv-path --dotenv-filename --shell --shell-arg --color';
const RUNS_NO_RECIPE =
  /^(-[nlsehVc]|--(dry-run|list|show|summary|dump|json|evaluate|variables|edit|fmt|init|help|version|choose|groups|usage|man|changelog|completions|command))$/;

class Run {
  private readonly done = new Set<string>();
  private readonly evaluation: Evaluation;
  private readonly call: Call;

  constructor(
    private readonly invoker: Call,
    private readonly justfile: Justfile,
    private readonly outputs: Stream[],
    overrides = new Map<string, string>(),
    folder = path.dirname(justfile.file.path),
  ) {
    const { file, settings, variables } = justfile;
    const call = invoker.in(folder).in(settings.get('working-directory'));
    const inherited = inheritedBy(call);
    const envFile =
      settings.get('dotenv-path') ?? settings.get('dotenv-filename') ?? (this.isOn('dotenv-load') ? '.env' : undefined);
    if (envFile) loadVariables(call, envFile);
    const variable = memoize((name: string): string => {
      call.countStep();
      const defined = variables.get(name);
      return (
        overrides.get(name) ??
        (defined ? call.at(defined.file.at(defined.line), () => defined.value(this.evaluation)) : UNKNOWN)
      );
    });
    const home = path.dirname(file.path);
    const folders = {
      justfile_directory: home,
      source_directory: home,
      invocation_directory: invoker.cwd,
      home_directory: call.host.home,
    };
    const shortNames = Object.entries(folders).map(([name, value]) => [name.replace('directory', 'dir'), value]);
    const constants = {
      ...folders,
      ...Object.fromEntries(shortNames),
      justfile: file.path,
      just_executable: 'just',
      os: systemName(),
      os_family: 'unix',
    };
    this.call = call;
    this.evaluation = {
      variable,
      constants,
      environment: (name) => inherited[name],
      output: (command) => outputOf(call, command),
    };
    for (const name of variables.keys()) variable(name);
  }

  private isOn(setting: string): boolean {
    return this.justfile.settings.get(setting) === 'true';
  }

  /** Each recipe takes as many of the words after its name as it has parameters. */
  runLine(line: readonly string[]): void {
    const { recipes, aliases, modules } = this.justfile;
    const all = [...recipes.values()];
    const usual = all.find(({ attributes }) => attributes.has('default')) ?? all[0];
    const rest = line.length > 0 ? [...line] : [usual?.name ?? ''];
    while (rest.length > 0) {
      const word = rest.shift() ?? '';
      const [name = '', ...inner] = (aliases.get(word) ?? word).split('::');
      const recipe = recipes.get(name);
      if (!recipe) {
        const [file] = (modules.get(name) ?? []).flatMap((place) => openStored(this.call, place) ?? []);
        if (file) new Run(this.invoker, readJustfile(this.call, file), this.outputs).runLine([...inner, ...rest]);
        return;
      }
      const { parameters } = recipe;
      const args = rest.splice(0, parameters.at(-1)?.takesRest ? rest.length : parameters.length);
      if (parameters.slice(args.length).some(({ fallback }) => !fallback)) return;
      this.run(recipe, args);
    }
  }

  private run(recipe: Recipe, args: readonly string[]): void {
    const key = [recipe.name, ...args].join('\0');
    if (this.done.has(key)) return;
    this.done.add(key);
    this.call.countStep();
    const values = new Map<string, string>();
    const evaluation = {
      ...this.evaluation,
      variable: (name: string) => values.get(name) ?? this.evaluation.variable(name),
    };
    for (const [index, { name, takesRest, fallback }] of recipe.parameters.entries()) {
      const given = args.slice(index, takesRest ? undefined : index + 1);
      values.set(name, given.length > 0 ? given.join(' ') : (fallback?.(evaluation) ?? UNKNOWN));
    }
    const runAll = (dependencies: readonly Dependency[]): void => {
      for (const { name, args: given } of dependencies) this.runLine([name, ...given.map((arg) => arg(evaluation))]);
    };
    const exported = [...this.justfile.variables, ...recipe.parameters.map((each) => [each.name, each] as const)]
      .filter(([, { isExported }]) => isExported || this.isOn('export'))
      .map(([name]) => [name, evaluation.variable(name)]);
    runAll(recipe.before);
    this.runBody(recipe, evaluation, Object.fromEntries(exported), [
      ...args,
      ...[...values.values()].slice(args.length).filter(Boolean),
    ]);
    runAll(recipe.after);
  }

  private runBody(
    { name, attributes, body, file, firstLine }: Recipe,
    evaluation: Evaluation,
    env: Env,
    args: string[],
  ): void {
    const call = attributes.has('no-cd') ? this.invoker : this.call.in(attributes.get('working-directory'));
    const lines = body.map((line, index) =>
      call.at(file.at(firstLine + index), () =>
        line.replace(/\{\{\{\{|\{\{(.*?)\}\}/g, (_, code?: string) =>
          code === undefined ? '{{' : new Tokens(tokensOf(code)).expression()(evaluation),
        ),
      ),
    );
    const [named] = interpreterOf(lines.find(Boolean) ?? '');
    const isScript = named !== undefined || attributes.has('script');
    const { settings } = this.justfile;
    const program = path.basename(
      (isScript ? named || attributes.get('script') || settings.get('script-interpreter') : settings.get('shell')) ??
        'sh',
    );
    const isPositional = this.isOn('positional-arguments') || attributes.has('positional-arguments');
    const run = (source: string, line: number): void => {
      const locate = file.locating(source, line);
      if (!isShell(program))
        follow(call, source, locate(0, source.length), () =>
          call.run([program, '-'], { env, stdin: textStream(source) }),
        );
      else
        this.outputs.push(
          followScript(call, source, locate, { env, stdin: NO_INPUT }, [name, ...(isPositional ? args : [])]),
        );
    };
    if (isScript) run(lines.join('\n'), firstLine);
    for (let at = 0; at < lines.length && !isScript; at++) {
      const first = at;
      while (lines[at]?.endsWith('\\')) at++;
      const source = lines
        .slice(first, at + 1)
        .join('\n')
        .replace(/^[@-]{1,2}/, '');
      if (source.trim()) run(source, firstLine + first);
    }
  }
}

export function readJust(call: Call): Stream | undefined {
  const args = [...call.args];
  for (let at = args.indexOf('--set'); at >= 0; at = args.indexOf('--set'))
    args.splice(at, 3, `--set=${args[at + 1]}=${args[at + 2]}`);
  const options = parseOptions(args, { valued: VALUED, stopAtOperand: true });
  if (options.list.some(({ name }) => RUNS_NO_RECIPE.test(name))) return undefined;
  const line = [...options.operands];
  const assignments = options.values('--set');
  while (/^[\w-]+=/.test(line[0] ?? '')) assignments.push(line.shift() ?? '');
  const overrides = new Map(assignments.map((each) => each.split(/=(.*)/s, 2) as [string, string]));
  // `just api/test` runs `test` from the justfile of that folder.
  const [, folder, recipe] = /^(.*\/)(.*)$/s.exec(line[0] ?? '') ?? [];
  if (folder) line.splice(0, 1, ...(recipe ? [recipe] : []));
  const word = options.value('-f', '--justfile') ?? nearestFile(call.in(folder), /^\.?justfile$/i);
  return followTasks(call, word ?? '', (file) => {
    const outputs: Stream[] = [];
    new Run(call, readJustfile(call, file), outputs, overrides, options.value('-d', '--working-directory')).runLine(
      line,
    );
    return joinStreams(outputs);
  });
}
