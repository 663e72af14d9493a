// ctx does not work out what PowerShell does. It only picks out what a few commands plainly send or show.
import type { Destination } from '../../core/effects/outgoing.ts';
import { UNKNOWN } from '../../core/unknown.ts';
import type { Call, Reader } from '../../shell/call.ts';

/** Comments, here-strings, strings, the ends of commands, and other words. Text that is never closed runs to the end. */
const TOKEN =
  /<#[\s\S]*?(?:#>|$)|#.*|@(["'])\r?\n[\s\S]*?(?:\n\1@|$)|'(?:[^']|'')*'?|"(?:[^"`]|`[\s\S]|"")*"?|`\r?\n|[;|&\n{}]|[^\s;|&{}'"]+/g;
const MESSAGE_OPTION = /^(-a?m|--message|-[tb]|--(title|body|notes|description))$/;
const BODY_OPTION = /^(-body|-d|--data(-raw)?|--json)$/i;
const WEB_COMMAND = /^(invoke-(restmethod|webrequest)|irm|iwr|curl)$/;
const SHOWS_FILE = /^(get-content|gc|cat|type)$/;

/** A command whose output goes down a pipe keeps the `|` as its last word. */
function commandsIn(source: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of source.matchAll(TOKEN)) {
    if (token === '|') commands.at(-1)?.push(token);
    if (/^[;|&\n{}]$/.test(token)) commands.push([]);
    else if (!/^(<?#|`\r?\n)/.test(token)) commands.at(-1)?.push(token);
  }
  return commands;
}

function readCommand(call: Call, tokens: readonly string[], variables: Map<string, string>): void {
  const textOf = (token = ''): string => {
    const text = token.replace(/^@?["']|["']@?$/g, '');
    if (/^@?'/.test(token)) return text;
    return text.replace(/\$\([^()]*\)|\$[\w:]+/g, (name) => variables.get(name.toLowerCase()) ?? UNKNOWN);
  };
  const isAssignment = tokens[1] === '=';
  const [first = '', ...args] = isAssignment ? tokens.slice(2) : tokens;
  if (isAssignment)
    variables.set(tokens[0]?.toLowerCase() ?? '', /^@?["']/.test(first) ? textOf(first).slice(0, 65_536) : UNKNOWN);
  const send = (to: Destination, what: string, option: RegExp): void => {
    for (const [index, arg] of args.entries())
      if (option.test(args[index - 1] ?? '')) call.emit({ kind: 'send', to, what, form: 'message', text: textOf(arg) });
  };
  const name = first.toLowerCase().replace(/\.exe$/, '');
  if (WEB_COMMAND.test(name)) {
    const host = args.map((arg) => /^["']?https?:\/\/([\w.-]+)/i.exec(arg)?.[1]).find(Boolean);
    if (host) send({ type: 'host', host: host.toLowerCase() }, 'the request', BODY_OPTION);
  } else if (/^(git (commit|tag)|gh (pr|issue|release))$/.test(`${name} ${args[0]}`)) {
    send({ type: 'service', name }, 'the message', MESSAGE_OPTION);
  } else if (SHOWS_FILE.test(name) && !isAssignment) {
    const [file, ...rest] = args.filter((arg) => !/^-(path|literalpath|raw)$/i.test(arg));
    if (file && rest.length === 0 && !variables.has('$pwd')) call.read(textOf(file).replaceAll('\\', '/'));
  } else if (/^(set-location|push-location|sl|cd|chdir|pushd)$/.test(name)) {
    // The folder is not followed, so a later file cannot be told.
    variables.set('$pwd', UNKNOWN);
  }
}

/** `otherwise` reads a call whose code is not on the command line. */
export const readPowerShell =
  (otherwise: Reader): Reader =>
  (call) => {
    const start = call.args.findIndex((arg) => /^--?c(o|om|omm|omma|omman|ommand)?$/i.test(arg));
    const source = start < 0 ? '-' : call.args.slice(start + 1).join(' ');
    if (source === '-') return otherwise(call);
    call.files.markUncertain();
    const variables = new Map<string, string>();
    for (const tokens of commandsIn(source)) readCommand(call, tokens, variables);
    return undefined;
  };
