// What a run of Task (taskfile.dev) would do.
import path from 'node:path';
import { isKnown, UNKNOWN } from '../../../../core/unknown.ts';
import type { Call } from '../../../../shell/call.ts';
import { joinStreams, type Stream } from '../../../../shell/stream.ts';
import { type Fields, fieldsOf } from '../../../../support/fields.ts';
import type { Env } from '../../../../support/host.ts';
import { parseOptions } from '../../../../support/options.ts';
import { matchesWildcard } from '../../../../support/patterns.ts';
import { shellQuote } from '../../../../support/text.ts';
import {
  assignedBy,
  followTasks,
  inheritedBy,
  loadEnvFile,
  nearestFile,
  notInherited,
  outputOf,
  runCommands,
  when,
} from '../recipes.ts';
import { doubtedEnv, otherOptions } from '../unmodelled.ts';
import { FILE_NAME, listOf, load, merged, originOf, otherKeys, pathFrom, render, type Taskfile } from './taskfile.ts';

const VALUED = '-d -t -o -C -I --dir --taskfile --output --concurrency --interval --sort';
/** What ctx models, then what changes no command. */
const OPTIONS = `${VALUED} -g -f --global --force --dry
  -c -x -F -p -s -v -w -y --color --exit-code --failfast --parallel --silent --verbose --watch --yes`;
const RUNS_NO_TASK = /^(-[nlaih]|--(dry|list|list-all|summary|status|init|help|version|completion|experiments))$/;
const PLATFORM = [process.platform, process.arch === 'x64' ? 'amd64' : process.arch];

/** One task as it runs. */
interface Task {
  taskfile: Taskfile;
  name: string;
  call: Call;
  values: Env;
  env: Env;
  unmodelled: string[];
}

const isForThisSystem = ({ platforms }: Fields): boolean =>
  listOf(platforms).length === 0 ||
  listOf(platforms).some((each) => `${each}`.split('/').every((part) => PLATFORM.includes(part)));

class Run {
  readonly outputs: Stream[] = [];
  private readonly done = new Set<string>();
  private readonly printed = new Map<string, string>();
  private readonly root: Taskfile;
  private readonly vars: Fields;
  private readonly env: Fields;

  constructor(
    private readonly taskfiles: ReturnType<typeof load>,
    private readonly builtIn: Env,
    given: Env,
    private readonly isForced: boolean,
    private readonly unmodelled: string[],
  ) {
    const [[root], vars, env] = [taskfiles, merged(taskfiles, 'vars'), merged(taskfiles, 'env')];
    unmodelled.push(...taskfiles.flatMap((each) => each.unmodelled));
    // Task finds its environment files before it reads the command line's variables.
    const values = root.fields.dotenv ? this.resolve(root.call, builtIn, env, vars) : {};
    this.root = root;
    this.vars = { ...vars, ...given };
    this.env = { ...this.dotenv(root.call, root.fields, values, unmodelled), ...env };
  }

  /** Each variable may use those before it, and so may its command. Task runs that only once. */
  private resolve(call: Call, outer: Env, ...layers: unknown[]): Env {
    const values = { ...outer };
    for (const [name, value] of layers.flatMap((layer) => Object.entries(fieldsOf(layer)))) {
      const { sh } = fieldsOf(value);
      // Without quotes, YAML reads these as something else.
      const isText = typeof (sh ?? value) === 'string' && !/^(~|null|True|False|0\d+|\d+\.\d*0)$/.test(`${value}`);
      const text = isText ? render(sh ?? value, values) : UNKNOWN;
      if (sh && !this.printed.has(text)) this.printed.set(text, outputOf(call, text, notInherited(call, values)));
      values[name] = sh ? this.printed.get(text) : text;
    }
    return values;
  }

  /** The first file that sets a variable wins. */
  private dotenv(call: Call, { dotenv }: Fields, values: Env, unmodelled: string[]): Env {
    const files = listOf(dotenv).map((file) => loadEnvFile(call, pathFrom(file, values, call)));
    if (files.includes(undefined)) unmodelled.push('dotenv');
    return Object.assign({}, ...files.reverse());
  }

  /** `caller` is undefined for a task that the command line names. */
  task(wanted: string, given: Env = {}, caller?: Taskfile): void {
    const name = wanted.startsWith(':') ? wanted.slice(1) : (caller?.prefixes[0] ?? '') + wanted;
    const all = this.taskfiles.flatMap((taskfile) =>
      Object.entries(fieldsOf(taskfile.fields.tasks)).map(([own, task]) => {
        const fields = typeof task === 'string' || Array.isArray(task) ? { cmds: task } : fieldsOf(task);
        const names = taskfile.prefixes.flatMap((prefix) =>
          [own, ...listOf(fields.aliases)].map((each) => prefix + each),
        );
        return { taskfile, own, fields, names };
      }),
    );
    const found =
      all.find(({ names }) => names.includes(name) || names.includes(`${name}:default`)) ??
      all.find(({ names }) => names.some((each) => matchesWildcard(name, each)));
    if (!found || !isKnown(name)) this.root.call.noteGap();
    if (!found) return;
    const { taskfile, own, fields, names } = found;
    const key = JSON.stringify((fields.run ?? this.root.fields.run) === 'once' ? names : [name, given]);
    if (this.done.has(key) || !isForThisSystem(fields)) return;
    this.done.add(key);
    taskfile.call.countStep();
    const special = { TASK: names[0], TASKFILE: taskfile.file.path, TASKFILE_DIR: path.dirname(taskfile.file.path) };
    const global = this.resolve(this.root.call, { ...this.builtIn, ...special }, this.env, this.vars);
    this.run(taskfile, own, fields, { ...this.resolve(taskfile.call, global, ...taskfile.layers), ...given }, !caller);
  }

  private run(taskfile: Taskfile, name: string, fields: Fields, outer: Env, isAskedFor: boolean): void {
    const folderWith = (values: Env): Call =>
      taskfile.call.in(fields.dir ? pathFrom(fields.dir, values, taskfile.call) : undefined);
    const values = this.resolve(folderWith(outer), outer, fields.vars);
    const call = folderWith(values);
    const unmodelled = [...this.unmodelled, ...otherKeys('task', fields)];
    const defined = { ...this.env, ...this.dotenv(call, fields, values, unmodelled), ...fieldsOf(fields.env) };
    const env = Object.entries(defined).map(([key, value]) => [key, this.resolve(call, values, { [key]: value })[key]]);
    const task = { taskfile, name, call, values, env: notInherited(call, Object.fromEntries(env)), unmodelled };
    for (const check of [fields.if, fields.preconditions, fields.status].flatMap(listOf))
      call.perhaps(() => this.command(task, `${fieldsOf(check).sh ?? check}`));
    // Task skips what is up to date. Who asks for a task by name has probably changed its sources.
    const isDue = isAskedFor ? this.isForced || !fields.status : !fields.status && !fields.sources;
    when(call, fields.if === undefined, () => {
      for (const dependency of listOf(fields.deps)) this.step(task, dependency, 'task');
      for (const command of listOf(fields.cmds ?? fields.cmd))
        when(call, isDue, () => this.step(task, fieldsOf(command).defer ?? command, 'cmd'));
    });
  }

  private step(outer: Task, item: unknown, plainIs: 'task' | 'cmd'): void {
    const fields = typeof item === 'string' ? { [plainIs]: item } : fieldsOf(item);
    const unmodelled = [...outer.unmodelled, ...otherKeys('step', fields)];
    // Only a loop over a plain list has known items.
    for (const each of isForThisSystem(fields) ? [fields.for ?? outer.values.ITEM].flat() : []) {
      const isPlain = typeof each !== 'object' && (!fields.for || Array.isArray(fields.for));
      const values = { ...outer.values, [`${fieldsOf(each).as ?? 'ITEM'}`]: isPlain ? each?.toString() : UNKNOWN };
      when(outer.call, fields.if === undefined, () => {
        if (!fields.task) return this.command({ ...outer, values, unmodelled }, `${fields.cmd ?? ''}`);
        const resolved = this.resolve(outer.call, values, fields.vars);
        const given = Object.fromEntries(Object.keys(fieldsOf(fields.vars)).map((name) => [name, resolved[name]]));
        this.task(render(fields.task, values), doubtedEnv(given, unmodelled), outer.taskfile);
      });
    }
  }

  private command({ taskfile, name, call, values, env, unmodelled }: Task, template: string): void {
    const origin = originOf(taskfile, name, template);
    const source = render(template, values, unmodelled);
    const keepsLines = source.split('\n').length === template.split('\n').length;
    const locate = keepsLines ? taskfile.file.locating(source, origin.line) : () => origin;
    this.outputs.push(runCommands(call, source, locate, doubtedEnv(env, unmodelled), unmodelled.length > 0));
  }
}

export function readTask(outer: Call): Stream | undefined {
  const options = parseOptions(outer.args, { valued: VALUED });
  const runsNoTask = options.list.some(({ name, value }) => RUNS_NO_TASK.test(name) && value !== 'false');
  if (runsNoTask || /^(1|true)$/i.test(outer.env.TASK_DRY ?? '')) return undefined;
  const operands = options.operands.slice(0, options.dashesAt);
  const folder = options.has('-g', '--global') ? (outer.env.HOME ?? outer.host.home) : options.value('-d', '--dir');
  const named = options.value('-t', '--taskfile');
  const word = named && !outer.isFolder(named) ? named : nearestFile(outer.in(named ?? folder), FILE_NAME);
  return followTasks(outer, word ?? '', (file) => {
    const call = outer.in(named && folder ? folder : path.dirname(file.path));
    const CLI_ARGS = options.operands.slice(operands.length).map(shellQuote).join(' ');
    const builtIn = {
      ...inheritedBy(call),
      ROOT_DIR: call.cwd,
      USER_WORKING_DIR: outer.cwd,
      TASK_EXE: 'task',
      CLI_ARGS,
    };
    const [isForced, unmodelled] = [options.has('-f', '--force'), otherOptions(OPTIONS, options)];
    const run = new Run(load(call, file, builtIn), builtIn, assignedBy(operands), isForced, unmodelled);
    const names = operands.filter((each) => !each.includes('='));
    for (const name of names.length > 0 ? names : ['default']) run.task(name);
    return joinStreams(run.outputs);
  });
}
