// Any program may pass on the words that it is given. They count as sent, unless they are known to stay here.

import { type Command, lineageOf } from '../core/effects/commands.ts';
import type { Effect } from '../core/effects/index.ts';
import { storedOrigin } from '../core/effects/origin.ts';
import type { SendEffect } from '../core/effects/outgoing.ts';
import { ENVIRONMENT, hasSecret, isKnown, LOADED } from '../core/unknown.ts';
import type { Call } from '../shell/call.ts';
import { isMisread } from '../support/content.ts';
import { entryOf, statOf } from '../support/files.ts';
import { groupBy } from '../support/groups.ts';
import { hostsIn, isLoopback } from '../support/hosts.ts';
import { type Argument, argumentsIn, attachedValues, isLocalTool, partsOf, subcommandsIn } from './arguments.ts';
import { looksUpInstalled } from './package-look-ups.ts';

/** A `login` may carry a credential. A `name` is any other word that is no text for people to read. */
type Role = 'message' | 'login' | 'name';

/** A program that searches, tests or formats may say so in its first word. */
const LOCAL_VERB = /^(tests?|lint|fmt|format|vet|bench|why|explain|uninstall|decode)(:|$)/;
const PATTERN_OPTION =
  /^(-k|--?(grep|regexp?|pattern|match|filter|glob|include|exclude|ignore|skip|only|jq|run|tests)|--[\w-]*(-p|P)attern)$/;
const MESSAGE_OPTION =
  /^--([\w-]+-)?(message|msg|title|subject|summary|body|text|comment|description|desc|notes?|content|caption|prompt)$/;
const MESSAGE_FILE_OPTION = /^--(message|body|text|comment|description|notes?|content)-(file|from)$/;
/** Its value is passed on, and is not where the program connects. */
const LINK_OPTION = /^--([\w-]+-)?(link|href|callback|redirect)(-ur[li])?$/;
const FILE_OPTION = /^(-[fF]|--((input|upload|from)-)?file(name)?|--(attach(ment)?|template))$/;
const LOGIN_OPTION = /^-[aHkpPtuw]$|^--?[\w.-]*(token|secret|pass|pwd|key|auth|cred|cookie|header|user|login|dsn|jwt)/i;
const POSTING_WORD =
  /^(post|send|comment|reply|issue|ticket|message|msg|notify|say|tweet|toot|paste(bin)?|note|e?mail)s?$/;
const UPLOADING_WORD = /^(upload|attach|send|post|paste)$/;
const KEEPING_WORD =
  /^(log-?in|signin|auth|config(ure)?|secret|env|var(iable)?|credential|token|key|password|vault|kv)s?$/;
/** An assignment, a header, or an address with a login. */
const SETTING = /^(-\w\S*$|[\w.[\]/:-]+=|(?=[\w-]*: )[\w-]*(auth|key|token|cookie)|(?=\S*$)\S+:\/\/)/i;
const STATEMENT =
  /^\s*(select\s[^;]{0,999}\bfrom|update\s+\S+\s+set|delete\s+from|insert\s+into|(create|alter)\s+(user|role))\s/i;
const ACCOUNT_VARIABLE = /_(ORG|ORGANI[SZ]ATION|TEAM|WORKSPACE|ACCOUNT|TENANT|PROJECT|SITE|APP)(_(ID|NAME|SLUG))?$/;
const CODE_SIGN = /[={;|&]|\s-|:\s|['"]/;
/** Stands for an option, for the text on standard input. */
const INPUT = '<';
const MAX_PATHS = 200;

const isProse = (text: string): boolean => /\S\s+\S/.test(text);

/** `NAME=value` hands on its value. */
const withoutName = (word: string): string => word.replace(/^[\w-]+=/, '');

/** Without what other commands get, which is judged there, and without the shell source that starts them. */
function notHandedOn(args: readonly Argument[], started: readonly Command[]): Argument[] {
  const handed = new Set(started.flatMap(({ argv }) => argv.map(withoutName)));
  const programs = new Set(started.map(({ argv }) => argv[0]));
  const isSource = (text: string): boolean =>
    isProse(text) && text.split(/[\s;&|()]+/).some((word) => programs.has(word));
  return started.length ? args.filter(({ text }) => !handed.has(withoutName(text)) && !isSource(text)) : [...args];
}

/** Of a script's commands, only the words that the agent gave it count. The others are the project's own. */
function fromAgent({ command }: Call, args: Argument[]): Argument[] {
  if (!storedOrigin(command)) return args;
  const typed = [...lineageOf(command)].find((each) => !storedOrigin(each))?.argv.slice(1, MAX_PATHS) ?? [];
  const given = typed.map(withoutName).filter((word) => word.length > 2);
  return args.filter(({ text }) => given.some((word) => text.includes(word)));
}

/** How many of the arguments come before those of a program that works on the project alone. */
function countBeforeLocal(name: string, args: readonly Argument[], own: readonly Effect[]): number {
  const [first = '', second = ''] = subcommandsIn(args);
  const verb = first === 'run' ? second : first;
  const dropsDependency = /^(remove|rm)$/.test(verb) && own.some(({ kind }) => kind === 'write');
  if (isLocalTool(name) || LOCAL_VERB.test(verb) || dropsDependency) return 0;
  const inner = args.findIndex(({ text, option }) => !option && /^(?!latest$)[a-z]+$/.test(text) && isLocalTool(text));
  // After `post`, such a word is a channel or a label.
  return inner < 0 || purposeOf(name, args.slice(0, inner)).isToldToPost ? args.length : inner;
}

/** `PROGRAM WORD [REPLACEMENT] FOLDER` is how a search is typed. */
function searchPattern(call: Call, args: readonly Argument[]): Argument | undefined {
  const [first, ...rest] = args;
  const isSearch = rest.length > 0 && rest.length < 3 && call.isFolder(rest.at(-1)?.text ?? '');
  return isSearch && !/[\s.:/@#-]/.test(first?.text ?? '') ? first : undefined;
}

/** A file that has an owner is for the boundary to judge, and its name is no news. A test's name may follow it. */
function isOwnedFile(call: Call, word: string): boolean {
  if (word.length > 1024 || word.includes('\n')) return false;
  const file = call.path(withoutName(word).replace(/(?<=.)(:.*|\/\.\.\.)$/, ''));
  if (!isKnown(file) || !entryOf(file)) return false;
  const { context, root } = call.surroundings.placeOf(file);
  return context !== undefined || root !== undefined;
}

/** A context's hosts, and deploy targets, have rules of their own. */
function namesSystem({ surroundings }: Call, { text }: Argument, own: readonly Effect[]): boolean {
  const value = withoutName(text);
  return own.some((effect) =>
    effect.kind === 'connect'
      ? !isProse(text) &&
        hostsIn(value).includes(effect.alias ?? effect.host) &&
        surroundings.owners.holdersOfHost(effect.host, effect.alias).length > 0
      : effect.kind === 'deploy' && [effect.hints.target, effect.hints.variant].includes(value),
  );
}

const isLoopbackAddress = ({ text }: Argument): boolean => /^\S+$/.test(text) && hostsIn(text).some(isLoopback);

/** What the name of a program and its subcommands say that it does. */
interface Purpose {
  posts: boolean;
  /** It is told to post, so even a lone word is the text. */
  isToldToPost: boolean;
  /** It is told to make a record of what it is given. */
  records: boolean;
  /** An option names its input, as in `-f -`, so that is a document for it to read. */
  loadsInput: boolean;
  /** It is told to send the files that it is given. */
  uploads: boolean;
  /** It signs in, or stores a setting. */
  keeps: boolean;
}

function purposeOf(name: string, args: readonly Argument[]): Purpose {
  const verbs = partsOf(subcommandsIn(args));
  const all = [...partsOf([name]), ...verbs];
  const isToldToPost = verbs.some((word) => POSTING_WORD.test(word));
  return {
    posts: all.some((word) => POSTING_WORD.test(word)),
    isToldToPost,
    records: isToldToPost || verbs.some((word) => /^(new|create|add|open|report)$/.test(word)),
    loadsInput: args.some(({ text, option = '' }) => text === '-' && /^(-c|-f|--[\w-]*(file|config))$/.test(option)),
    uploads: verbs.some((word) => UPLOADING_WORD.test(word)),
    keeps: all.some((word) => KEEPING_WORD.test(word)),
  };
}

function roleOf({ text, option = '' }: Argument, { posts, isToldToPost, records, loadsInput, keeps }: Purpose): Role {
  if (MESSAGE_OPTION.test(option) || option === '-m') return 'message';
  if (posts && isProse(text) && !/^(-H|--header)$/.test(option)) return 'message';
  if (SETTING.test(text) || keeps || (!isProse(text) && LOGIN_OPTION.test(option))) return 'login';
  if (((option === INPUT && (posts || !loadsInput)) || records) && text.includes(ENVIRONMENT)) return 'message';
  if (!hasSecret(text) && !text.includes(LOADED)) return isProse(text) ? 'message' : 'name';
  // To fill in a secret is the right way to hand it to a program, or to a script or a document that it reads.
  const isText = isProse(text) ? !CODE_SIGN.test(text) : isToldToPost && (!option || option === INPUT);
  return isText ? 'message' : 'login';
}

/** The names of the files that are piped in, and the text if the line spells it out or the program posts it. */
function inputOf({ stdin }: Call, { posts }: Purpose): Argument[] {
  const text = stdin.files.length === 0 || posts ? stdin.text().trim() : '';
  return [...stdin.files.map((file) => ({ text: file })), ...(text ? [{ text, option: INPUT }] : [])];
}

/** The files whose content a program is told to post or upload. One after another option may be its settings. */
function postedFiles(call: Call, args: readonly Argument[], { isToldToPost, uploads, keeps }: Purpose): string[] {
  if (keeps || !(isToldToPost || uploads)) return [];
  const verbs = subcommandsIn(args);
  return args.slice(0, MAX_PATHS).flatMap(({ text, option }) => {
    const file = text.replace(/^(\w+=)?@/, '');
    const isContent = file !== text || (option ? FILE_OPTION.test(option) : uploads && !verbs.includes(text));
    const path = call.path(file);
    return isContent && isKnown(path) && (call.files.wrote(path) || statOf(path)?.isFile()) ? file : [];
  });
}

/** `ORG=name program` says what `--org name` does. */
const settingsOf = ({ command }: Call): Argument[] =>
  Object.entries(command.assigned).flatMap(([name, value]) =>
    value && ACCOUNT_VARIABLE.test(name) ? { text: `${name}=${value}` } : [],
  );

const FORMS: Record<Role, Pick<SendEffect, 'what' | 'form' | 'signsIn'>> = {
  message: { what: 'the text', form: 'message' },
  login: { what: 'an argument', form: 'name', signsIn: true },
  name: { what: 'an argument', form: 'name' },
};

/** Call it once the program's reader has run. `effects` are those that came of that, and `name` may be a script's. */
export function sendWords(call: Call, effects: readonly Effect[], name = call.name): void {
  const own = effects.filter(({ by }) => by === call.command);
  // Such a reader has said what goes where.
  if (own.some(({ kind }) => ['send', 'upload', 'forge', 'clone'].includes(kind))) return;
  const started = effects.flatMap(({ kind, by }) => (kind === 'run' ? by : []));
  const all = argumentsIn(call.args);
  const purpose = purposeOf(name, all);
  const localFrom = looksUpInstalled(call) ? 0 : countBeforeLocal(name, all, own);
  const pattern = searchPattern(call, all);
  const isRemote = own.some(({ kind }) => kind === 'connect' || kind === 'deploy');
  const staysHere = !isRemote && all.some((each) => isLoopbackAddress(each) && !LINK_OPTION.test(each.option ?? ''));

  const mayLeave = (argument: Argument, index: number): boolean => {
    const { text, option = '' } = argument;
    if (MESSAGE_OPTION.test(option) || MESSAGE_FILE_OPTION.test(option)) return true;
    if (index >= localFrom || argument === pattern || PATTERN_OPTION.test(option)) return false;
    const isStatement = !purpose.isToldToPost && STATEMENT.test(text);
    if (!isRemote && (isStatement || (staysHere && (isProse(text) || /[{@]/.test(text))))) return false;
    return !namesSystem(call, argument, own) && !(index < MAX_PATHS && isOwnedFile(call, text));
  };
  const actsItself = started.length === 0 && localFrom === all.length && !isLocalTool(name);
  const input = actsItself ? [...inputOf(call, purpose), ...settingsOf(call), ...attachedValues(call.args)] : [];
  const leaving = fromAgent(
    call,
    notHandedOn([...all.filter(mayLeave), ...input.filter((each) => mayLeave(each, -1))], started),
  );
  const texts = leaving.map((argument): [Role, string] =>
    MESSAGE_FILE_OPTION.test(argument.option ?? '')
      ? ['message', call.read(argument.text, 'send').text()]
      : [roleOf(argument, purpose), argument.text],
  );
  const isPosted = actsItself && !staysHere;
  for (const file of isPosted ? postedFiles(call, fromAgent(call, all), purpose) : []) {
    const text = call.read(file, 'send').text();
    if (!isMisread(text))
      call.emit({ kind: 'send', to: { type: 'program', name }, what: 'the file', form: 'file', text, readOnly: true });
  }
  for (const [role, group] of groupBy(texts, ([role]) => role)) {
    const text = group.map(([, each]) => each).join('\n');
    if (text.length > 1 || hasSecret(text) || text === LOADED)
      call.emit({ kind: 'send', to: { type: 'program', name }, ...FORMS[role], text, readOnly: true });
  }
}
