// What a run of Task (taskfile.dev) would do.
import path from 'node:path';
import { UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { followScript } from '../../../../shell/following.ts';
import { loadVariables } from '../../../../shell/loaded-secrets.ts';
import { openStored } from '../../../../shell/stored-file.ts';
import { joinStreams, NO_INPUT, type Stream } from '../../../../shell/stream.ts';
import { type Fields, fieldsOf } from '../../../../support/fields.ts';
import { parseOptions } from '../../../../support/options.ts';
import { matchesWildcard } from '../../../../support/patterns.ts';
import { shellQuote } from '../../../../support/text.ts';
import { followTasks, inheritedBy, nearestFile, when } from '../recipes.ts';
import { listOf, load, originOf, render, resolve, type Taskfile, type Values } from './taskfile.ts';

const FILE_NAME = /^[Tt]askfile(\.dist)?\.ya?ml$/;
const VALUED = '-d -t -o -C -I --dir --taskfile --output --concurrency --interval --sort';
const RUNS_NO_TASK = /^(-[nlaihg]|--(dry|list|list-all|summary|status|init|help|version|completion|global))$/;

/** One task as it runs. */
interface Task {
  taskfile: Taskfile;
  name: string;
  call: Call;
  values: Values;
  env: Values;
}

class Run {
  readonly outputs: Stream[] = [];
  private readonly done = new Set<string>();

  task(caller: Taskfile, wanted: string, given: Values = {}): void {
    const taskfile = wanted.startsWith(':') ? (caller.root ?? caller) : caller;
    const name = wanted.replace(/^:/, '');
    const key = JSON.stringify([taskfile.file.path, taskfile.call.cwd, name, given]);
    if (this.done.has(key)) return;
    this.done.add(key);
    taskfile.call.countStep();
    const tasks = Object.entries(fieldsOf(taskfile.fields.tasks));
    const [own, definition] =
      tasks.find(([each, task]) => each === name || listOf(fieldsOf(task).aliases).includes(name)) ??
      tasks.find(([each]) => matchesWildcard(name, each)) ??
      [];
    const isShort = typeof definition === 'string' || Array.isArray(definition);
    if (own === undefined) this.included(taskfile, name, given);
    else this.run(taskfile, own, isShort ? { cmds: definition } : fieldsOf(definition), given);
  }

  private run(taskfile: Taskfile, name: string, fields: Fields, given: Values): void {
    const outer = { ...taskfile.values, TASK: name, ...given };
    const values = { ...outer, ...resolve(taskfile.call, fields.vars, outer) };
    const call = taskfile.call.in(fields.dir ? render(fields.dir, values) : undefined);
    for (const file of listOf(fields.dotenv)) loadVariables(call, render(file, values));
    // The environment that Task inherits wins over the file's.
    const inherited = call.env;
    const defined = Object.entries({ ...taskfile.env, ...resolve(call, fields.env, values) });
    const env = Object.fromEntries(defined.filter(([variable]) => inherited[variable] === undefined));
    const task = { taskfile, name, call, values, env };
    when(call, isUnconditional(fields), () => {
      for (const dependency of listOf(fields.deps)) this.step(task, dependency, 'task');
      // Task skips what is up to date.
      when(call, !fields.status && !fields.sources, () => {
        for (const command of listOf(fields.cmds ?? fields.cmd))
          this.step(task, fieldsOf(command).defer ?? command, 'cmd');
      });
    });
  }

  private step(task: Task, item: unknown, plainIs: 'task' | 'cmd'): void {
    const fields = typeof item === 'string' ? { [plainIs]: item } : fieldsOf(item);
    for (const ITEM of Array.isArray(fields.for) ? fields.for.map(String) : [fields.for ? UNKNOWN : undefined]) {
      const values = { ...task.values, ITEM };
      when(task.call, isUnconditional(fields) && ITEM !== UNKNOWN, () => {
        if (fields.task) this.task(task.taskfile, render(fields.task, values), resolve(task.call, fields.vars, values));
        else this.command({ ...task, values }, String(fields.cmd ?? ''));
      });
    }
  }

  private command({ taskfile, name, call, values, env }: Task, template: string): void {
    const origin = originOf(taskfile, name, template);
    const source = render(template, values);
    const keepsLines = source.split('\n').length === template.split('\n').length;
    const locate = keepsLines ? taskfile.file.locating(source, origin.line) : () => origin;
    this.outputs.push(followScript(call, source, locate, { env, stdin: NO_INPUT }, ['sh']));
  }

  private included(taskfile: Taskfile, name: string, given: Values): void {
    const [prefix, ...rest] = name.split(':');
    const { call, values } = taskfile;
    const beside = call.in(path.dirname(taskfile.file.path));
    for (const [namespace, definition] of Object.entries(fieldsOf(taskfile.fields.includes))) {
      const fields = typeof definition === 'string' ? { taskfile: definition } : fieldsOf(definition);
      const isFlat = fields.flatten === 'true';
      if (!isFlat && namespace !== prefix && !listOf(fields.aliases).includes(prefix)) continue;
      const word = render(fields.taskfile, values);
      const file = openStored(
        beside,
        beside.isFolder(word) ? (nearestFile(beside.in(word), FILE_NAME, false) ?? '') : word,
      );
      const inner = fields.dir ? beside.in(render(fields.dir, values)) : call;
      if (file)
        this.task(
          load(inner, file, values, resolve(call, fields.vars, values), taskfile),
          isFlat ? name : rest.join(':') || 'default',
          given,
        );
    }
  }
}

function isUnconditional({ platforms, if: condition }: Fields): boolean {
  return condition === undefined && (platforms === undefined || listOf(platforms).includes(process.platform));
}

export function readTask(outer: Call): Stream | undefined {
  const options = parseOptions(outer.args, { valued: VALUED });
  if (options.list.some(({ name }) => RUNS_NO_TASK.test(name))) return undefined;
  const operands = options.operands.slice(0, options.dashesAt);
  const [folder, named] = [options.value('-d', '--dir'), options.value('-t', '--taskfile')];
  const word = named && !outer.isFolder(named) ? named : nearestFile(outer.in(named ?? folder), FILE_NAME);
  return followTasks(outer, word ?? '', (file) => {
    const call = outer.in(named && folder ? folder : path.dirname(file.path));
    const given = Object.fromEntries(
      operands.filter((each) => each.includes('=')).map((each) => each.split(/=(.*)/s, 2)),
    );
    const CLI_ARGS = options.operands.slice(operands.length).map(shellQuote).join(' ');
    const builtIn = { ROOT_DIR: call.cwd, USER_WORKING_DIR: outer.cwd, TASK_EXE: 'task', CLI_ARGS };
    const taskfile = load(call, file, { ...inheritedBy(call), ...builtIn }, given);
    const names = operands.filter((each) => !each.includes('='));
    const run = new Run();
    for (const name of names.length > 0 ? names : ['default']) run.task(taskfile, name);
    return joinStreams(run.outputs);
  });
}
