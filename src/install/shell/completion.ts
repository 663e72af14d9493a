// Tab completion for the three shells, generated from oclif's list of commands.
import type { Command } from '@oclif/core';
import { DIALECTS, type ShellName } from './dialects.ts';

/** What may be typed at some place: fixed words, names from the registry, a path, or text that nobody can guess. */
type Values = readonly string[] | 'repos' | 'contexts' | 'path' | 'text';

interface Completable {
  name: string;
  summary: string;
  argument: Values;
  /** A flag with no `value` takes none. */
  flags: Array<{ name: string; summary: string; value?: Values }>;
}

/** Arguments and flags are recognised by their names, so a new command needs to declare nothing. */
function valuesOf({ name, options }: { name: string; options?: readonly string[] }): Values {
  if (options) return options;
  if (/^repos?$/i.test(name)) return 'repos';
  if (/^context$/i.test(name)) return 'contexts';
  return /path|file|folder|dir|cwd|from/i.test(name) ? 'path' : 'text';
}

const firstSentence = (text = ''): string => text.split(/\.(?:\s|$)|\n/, 1)[0] ?? '';

function describeCommand(command: Command.Cached): Completable {
  const [argument] = Object.values(command.args);
  return {
    name: command.id,
    summary: firstSentence(command.summary ?? command.description),
    argument: argument ? valuesOf(argument) : command.strict === false ? 'path' : 'text',
    flags: [
      ...Object.values(command.flags)
        .filter((flag) => !flag.hidden)
        .map((flag) => ({
          name: flag.name,
          summary: firstSentence(flag.summary ?? flag.description),
          value: flag.type === 'option' ? valuesOf(flag) : undefined,
        })),
      { name: 'help', summary: 'Show help and examples' },
    ],
  };
}

const namesCommand = (kind: 'repos' | 'contexts'): string => `command ctx list --names ${kind} 2>/dev/null`;

interface CaseSyntax {
  offer(values: Values): string;
  describe(items: Array<{ name: string; summary: string }>): string;
}

/** The branches of a `case` over "COMMAND PREVIOUS_WORD CURRENT_WORD", which bash and zsh share. */
function caseBranches(commands: Completable[], { offer, describe }: CaseSyntax): string {
  const branches = commands.flatMap(({ name, flags, argument }) => [
    ...flags.flatMap((flag) => (flag.value ? `'${name} --${flag.name} '*) ${offer(flag.value)}` : [])),
    `'${name} '*' -'*) ${describe(flags.map((flag) => ({ ...flag, name: `--${flag.name}` })))}`,
    `'${name} '*) ${offer(argument)}`,
  ]);
  return branches.map((branch) => `    ${branch} ;;`).join('\n');
}

function bashCompletion(commands: Completable[]): string {
  const offer = (values: Values): string => {
    if (values === 'path' || values === 'text') return ':';
    return typeof values === 'string'
      ? `words=$(${namesCommand(values)})`
      : `words=${DIALECTS.bash.quote(values.join(' '))}`;
  };
  const describe: CaseSyntax['describe'] = (items) => offer(items.map(({ name }) => name));
  return `function _ctx_complete {
  local words=
  if [ "$COMP_CWORD" -eq 1 ]; then ${describe(commands)}; else case "\${COMP_WORDS[1]} $3 $2" in
${caseBranches(commands, { offer, describe })}
  esac; fi
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}
complete -o default -F _ctx_complete ctx`;
}

function zshCompletion(commands: Completable[]): string {
  const { quote } = DIALECTS.zsh;
  const offer = (values: Values): string => {
    if (values === 'path') return '_files';
    if (values === 'text') return ':';
    return `compadd -- ${typeof values === 'string' ? `$(${namesCommand(values)})` : values.map(quote).join(' ')}`;
  };
  const describe: CaseSyntax['describe'] = (items) =>
    `items=(${items.map(({ name, summary }) => quote(`${name}:${summary}`)).join(' ')}); _describe ctx items`;
  return `function _ctx_complete {
  local -a items
  if (( CURRENT == 2 )); then ${describe(commands)}; else case "$words[2] $words[CURRENT-1] $words[CURRENT]" in
${caseBranches(commands, { offer, describe })}
  esac; fi
}
# The start-up file may run compinit after this line, so wait for the first prompt.
function _ctx_register {
  precmd_functions=(\${precmd_functions:#_ctx_register})
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i -D; }
  compdef _ctx_complete ctx
}
typeset -ga precmd_functions
precmd_functions+=(_ctx_register)`;
}

function fishCompletion(commands: Completable[]): string {
  const { quote } = DIALECTS.fish;
  const offer = (values: Values): string => {
    if (values === 'path') return '-F';
    if (values === 'text') return '-f';
    return `-f -a ${quote(typeof values === 'string' ? `(${namesCommand(values)})` : values.join(' '))}`;
  };
  const lines = commands.flatMap(({ name, summary, argument, flags }) => {
    const within = `complete -c ctx -n '_ctx_in_command ${name}'`;
    return [
      `complete -c ctx -n __fish_use_subcommand -f -a ${name} -d ${quote(summary)}`,
      `${within} ${offer(argument)}`,
      ...flags.map(
        (flag) => `${within} -l ${flag.name} -d ${quote(flag.summary)}${flag.value ? ` -r ${offer(flag.value)}` : ''}`,
      ),
    ];
  });
  return `function _ctx_in_command
  set -l words (commandline -opc)
  test "$words[2]" = $argv[1]
end
complete -c ctx -e
${lines.join('\n')}`;
}

const GENERATORS = { bash: bashCompletion, zsh: zshCompletion, fish: fishCompletion };

export function completionScript(shell: ShellName, commands: readonly Command.Cached[]): string {
  const visible = commands.filter((command) => !command.hidden).map(describeCommand);
  return GENERATORS[shell](visible.sort((a, b) => a.name.localeCompare(b.name)));
}
