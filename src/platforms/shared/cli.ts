// Reads a command of a cloud program by the description of its grammar.

import { type DeployEffect, isDeployChange, type TargetHints } from '../../core/effects/deploy.ts';
import { isSql } from '../../programs/databases/sql.ts';
import type { Machine } from '../../programs/elsewhere/data.ts';
import { runElsewhere } from '../../programs/elsewhere/index.ts';
import { noteSqlGiven } from '../../programs/irreversible/command.ts';
import { wordsIn } from '../../programs/unknown-arguments.ts';
import { loadNamedPaths } from '../../programs/unknown-program.ts';
import type { Call, Reader } from '../../shell/call.ts';
import type { Stream } from '../../shell/stream.ts';
import { type Options, parseOptions } from '../../support/options.ts';
import { words } from '../../support/text.ts';
import type { Lookup } from './lookup.ts';
import type { ProviderUse } from './providers.ts';
import { type CloudReach, type CommandTable, commonVerb, listedVerb, matchedLength } from './verbs.ts';

/** Lists of options are separated by spaces. Those that have a role here need not be repeated in `valued`. */
export interface Cli {
  /** The name that it goes by, if it has several. */
  program?: string;
  /** The npm package that holds it, if that has another name. */
  package?: string;
  /** The options behind each hint. The first for `target` is the one to suggest. */
  hints?: Partial<Record<keyof TargetHints, string>>;
  /** The variable to suggest, for a program that has no option for its target. */
  variable?: string;
  /** Options that change the working folder. */
  folder?: string;
  /** Options that name a file to upload. */
  uploads?: string;
  valued?: string;
  singleDash?: boolean;
  /** An argument that means nothing to it. */
  ignored?: string;
  /** Options that turn a change into a preview. */
  dryRun?: string;
  /** Brings the operands into the form that `commands` lists. */
  subcommand?(operands: string[]): string[];
  commands?: CommandTable;
  /** The operands in which to look for a common verb, if `commands` has no match. By default, the first three. */
  verbsAt?: readonly [start: number, end: number];
  /** What any other subcommand does. By default, it changes something. */
  otherwise?: CloudReach;
  /** For an infrastructure tool: the providers and backends that the command would use. */
  providers?(command: CloudCommand, lookup: Lookup): ProviderUse[];
  /** Adjusts the command where the tables fall short, and emits its file effects. Returns its output, if known. */
  refine?(command: CloudCommand): ReturnType<Reader>;
}

const valueIn = (options: Options, names = ''): string | undefined => options.value(...words(names)) || undefined;

/** One start of a cloud program. Its grammar's `refine` may change it before it is emitted as an effect. */
export class CloudCommand {
  call: Call;
  readonly operands: string[];
  /** The operands after the subcommand. */
  readonly names: string[];
  readonly hints: TargetHints;
  reach: CloudReach;
  /** The program and its subcommand. */
  readonly title: string[];
  namedBy?: string;
  stacks?: string[];
  resources?: DeployEffect['resources'];
  remoteOutput?: Stream;

  constructor(
    call: Call,
    readonly options: Options,
    private readonly cli: Cli,
    readonly platform: string | undefined,
  ) {
    this.call = call.in(valueIn(options, cli.folder));
    this.operands = cli.subcommand?.(options.operands) ?? options.operands;
    const verb = listedVerb(this.operands, cli.commands ?? {}) ?? commonVerb(this.operands, cli.verbsAt ?? [0, 3]);
    const length = verb?.length ?? cli.verbsAt?.[0] ?? 0;
    this.reach = verb?.reach ?? (this.operands.length ? (cli.otherwise ?? 'change') : 'local');
    this.title = [cli.program ?? call.name, ...this.operands.slice(0, verb ? length : length + 1)];
    this.names = this.operands.slice(this.title.length - 1);
    const { target, config, variant, redirectedBy = '' } = cli.hints ?? {};
    this.hints = {
      target: valueIn(options, target),
      config: valueIn(options, config),
      variant: valueIn(options, variant),
      redirectedBy: words(redirectedBy).find((name) => options.has(name)),
    };
    this.namedBy = cli.variable ? `${cli.variable}=` : words(target ?? '')[0];
  }

  /** Whether it is one of these subcommands, written as in a CommandTable. */
  is(subcommands: string): boolean {
    return matchedLength(this.operands, subcommands) > 0;
  }

  /** Whether one of these options is given, and not switched off as in `--dry-run=none`. */
  isOn(names: string): boolean {
    const wanted = words(names);
    const last = this.options.list.findLast(({ name }) => wanted.includes(name));
    return last !== undefined && !/^(false|none|0)$/.test(last.value ?? '');
  }

  /** Makes this the current target. Without a name the program only prints or asks. */
  select(target: string | undefined): void {
    this.reach = target ? 'select' : 'local';
    this.hints.target = target;
  }

  /** Reads a shell line, or a program with its arguments, that runs on one of the platform's machines. */
  runRemotely(machine: Machine, line: string | readonly string[]): void {
    this.remoteOutput = runElsewhere(this.call, machine, line);
  }

  /** Emits a use of a target on any platform, beside the command's own. */
  touch(platform: string, action: 'read' | 'select', hints: TargetHints): void {
    const { call, title: command } = this;
    call.emit({
      kind: 'deploy',
      action,
      platform,
      command,
      path: call.path('.'),
      env: call.assigned,
      hints,
      readOnly: true,
    });
  }

  emit(): void {
    const { call, platform, reach, title: command, hints, namedBy, stacks } = this;
    const { dryRun = '' } = this.cli;
    // Even a local command has no business with another context's target.
    if (reach === 'local' && !hints.target) return;
    const action = reach === 'local' || (isDeployChange(reach) && this.isOn(dryRun)) ? 'read' : reach;
    const site = { path: call.path('.'), env: call.assigned };
    const summary = `${command.join(' ')}${hints.target ? ` on ${hints.target}` : ''}`;
    call.emit({
      kind: 'deploy',
      action,
      platform,
      command,
      ...site,
      hints,
      namedBy,
      stacks,
      resources: this.resources,
      summary,
      readOnly: action === 'read',
    });
  }
}

/** A subcommand such as `exec` or `ssh` runs its `--command` on the platform. */
function readCarriedCommand(command: CloudCommand): void {
  const verb = command.operands.slice(0, 4).find((word) => /^(exec|execute-command|invoke|ssh)$/.test(word));
  const carried = wordsIn(command.call.args).findLast(
    ({ option = '', text }) => /^--(exec-)?command$/.test(option) || (option === '-c' && text.includes(' ')),
  );
  if (verb && carried && !isSql(carried.text))
    command.runRemotely(verb === 'ssh' ? 'server' : 'container', carried.text);
}

export function readCli(
  call: Call,
  cli: Cli,
  platform: string | undefined,
  afterwards: (command: CloudCommand) => void,
): ReturnType<Reader> {
  const valued = [...Object.values(cli.hints ?? {}), cli.folder, cli.uploads, cli.valued].join(' ');
  const options = parseOptions(
    call.args.filter((arg) => arg !== cli.ignored),
    { valued, singleDash: cli.singleDash },
  );
  const asksForHelp = options.list.some(({ name, value }) => /^(--help|--?h)$/.test(name) && value === undefined);
  if (asksForHelp || options.operands[0] === 'help') return undefined;
  const command = new CloudCommand(call, options, cli, platform);
  loadNamedPaths(
    command.call,
    call.args.filter((arg) => arg !== valueIn(options, cli.folder)),
  );
  const output = cli.refine?.(command);
  if (!command.remoteOutput) readCarriedCommand(command);
  for (const file of options.values(...words(cli.uploads ?? ''))) command.call.read(file, 'send', { recursive: true });
  if (command.reach === 'change' && !command.remoteOutput && !command.isOn(cli.dryRun ?? ''))
    noteSqlGiven(command.call);
  command.emit();
  afterwards(command);
  return output ?? command.remoteOutput;
}

/** For programs that write `apps:destroy`. */
export const splitColons = ([first, ...rest]: string[]): string[] => [...(first?.split(':') ?? []), ...rest];
