// Which programs print a credential or the environment, and what filters leave of the environment.
import { type Command, programOf } from '../core/effects/commands.ts';
import type { Filter } from '../core/effects/files.ts';
import { changedText, ENVIRONMENT, SECRET, UNKNOWN } from '../core/unknown.ts';
import { environmentShowsSecret } from '../scan/env/unseen.ts';
import { secrecyOfName } from '../scan/secret-shapes.ts';
import type { Call } from '../shell/call.ts';
import { holdsSecret } from '../shell/secret-variables.ts';
import { type Stream, textStream } from '../shell/stream.ts';
import { argumentsIn, partsOf, subcommandsIn } from './arguments.ts';

const CREDENTIAL =
  /\b(token|secrets?|password|cred(ential)?s?|vault|(api|access|private) ?key|keys (show|reveal)|connection (string|ur[il]))\b/;
/** These tell of a credential, or change it, without showing it. */
const OTHER_ACTION =
  /\b(list|ls|count|describe|status|info|version|help|scan|check|verify|test|run|set|put|add|delete|remove|rm|revoke)\b/;
const SHOWING_OPTION = /^--(show|print|reveal)(-(token|secret|password)s?)$|^--(reveal|with-decryption)$/;
/** A password manager's address of one of its entries. */
const REFERENCE = /^(op|vault):\/\//;

/** An application's variables, where a command's words ask for them. `go env` and `brew config` tell only of a tool. */
const VARIABLES = /\b((vars|variables)( (show|list|ls|get|dump|export))?|env (show|dump|print)|compose config)$/;
const HOSTED_VARIABLES = /\b(env|config)( (show|list|ls|get|dump|export))?$/;
const NAMES_ONLY = /^(-q|--(quiet|services|volumes|images|profiles|hash|no-interpolate|help))/;

/** A printing call, and whatever hands its argument on as it is. */
const PRINTING = String.raw`\b(?:console\.\w+|p?print\w*|pp?|puts|say|echo|var_dump)\b(?:[\s(,+]|JSON\.stringify|json\.dumps|dict|str|\w+,|"[^"\n]{0,200}"|'[^'\n]{0,200}'){0,20}`;
/** A string up to where code is filled into it. */
const FILLING = String.raw`(?:(?:\x60[^\x60\n]{0,200}?\$|f?["'][^\n]{0,200}?)\{)?`;
const ALL_VARIABLES = String.raw`(?:(?:process|Bun|Deno)\.env|(?:os\.)?(?:environ|getenv)|[$%]?_?ENV(?:IRON)?)\b`;
/** A variable's name, and then any test that leaves only whether it is set. */
const ONE_VARIABLE = String.raw`(?:(?:\.get|\.fetch)?[[({] ?(?:['"]|(?=[A-Z]))|\.(?=[A-Z]))(\w+)(['"]?[\])}]? ?(?:\? |[!=]=|is ))?`;
const PRINTED_VARIABLE = new RegExp(
  `${PRINTING}${FILLING}${ALL_VARIABLES}(?:${ONE_VARIABLE}|(?!\\.(?:keys|[a-z]\\w*_)))`,
  'g',
);

/** What stands for a variable's value in a program's output, or with no name for all of them. */
export const variableText = ({ env }: Call, name: string | undefined): string =>
  name === undefined ? ENVIRONMENT : holdsSecret(name, env[name]) ? SECRET : UNKNOWN;

/** The output of code in any language that prints the environment or a secret of it. */
export function variablesPrintedBy(call: Call, code: string): Stream | undefined {
  if (!/env/i.test(code)) return undefined;
  const text = changedText(
    Array.from(code.matchAll(PRINTED_VARIABLE), ([, name, test]) => (test ? '' : variableText(call, name))).join(''),
  );
  return text === UNKNOWN ? undefined : textStream(text);
}

function secretPrinted({ name, args, ownEffects }: Call): string {
  const phrase = partsOf([name, ...subcommandsIn(argumentsIn(args))]).join(' ');
  if (args.some((arg) => SHOWING_OPTION.test(arg) || REFERENCE.test(arg))) return SECRET;
  // As in `config get //registry/:_authToken`.
  if (args.at(-2) === 'get' && secrecyOfName(args.at(-1) ?? '') === 'secret' && /\bconfig/.test(phrase)) return SECRET;
  if (args.some((arg) => /^--(version|help)$/.test(arg))) return UNKNOWN;
  if ((CREDENTIAL.test(phrase) || /^(go)?pass$/.test(name)) && !OTHER_ACTION.test(phrase)) return SECRET;
  const isHosted = ownEffects.some(({ kind }) => kind === 'deploy');
  const listsVariables = VARIABLES.test(phrase) || (isHosted && HOSTED_VARIABLES.test(phrase));
  return listsVariables && !args.some((arg) => NAMES_ONLY.test(arg)) ? ENVIRONMENT : UNKNOWN;
}

/** A command that is named for a credential, such as `auth token`, prints one. */
export const withCredential = (call: Call, output: Stream): Stream => ({
  ...output,
  text() {
    const text = output.text();
    return text === UNKNOWN ? secretPrinted(call) : text;
  },
});

/** The programs of a pipeline after its first, up to this one. */
function filtersUpTo(command: Command): Filter[] {
  const filters: Filter[] = [];
  for (let each = command; each.fedBy[0]; each = each.fedBy[0])
    filters.unshift([programOf(each), ...each.argv.slice(1)]);
  return filters;
}

/** `env | grep ^NODE_` and `env | cut -d= -f1` leave no secret. */
export const withFilteredEnvironment = (call: Call, output: Stream): Stream => ({
  ...output,
  text() {
    const text = output.text();
    if (text !== ENVIRONMENT || call.command.fedBy.length === 0) return text;
    const variables = Object.entries(call.env).map(([name, value = '']) => ({
      name,
      isSecret: holdsSecret(name, value),
    }));
    return environmentShowsSecret(variables, filtersUpTo(call.command)) ? text : UNKNOWN;
  },
});
