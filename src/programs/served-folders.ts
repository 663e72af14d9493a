// A folder that is served to other machines is sent to whoever asks. File servers are known by their words, or by being given
// nothing but a folder and an address. A tunnel to a server on loopback is not seen.
import { programOf } from '../core/effects/commands.ts';
import type { Call } from '../shell/call.ts';
import { entryOf } from '../support/files.ts';
import { hostsIn } from '../support/hosts.ts';
import { selfAndParents } from '../support/paths.ts';
import { type Argument, argumentsIn, isLocalTool, subcommandsIn } from './arguments.ts';

/** These serve the working folder to every interface, unless they are told otherwise. */
const FILE_SERVER = /^(serve|[a-z]*httpd|([a-z]*http|file|static|live|dir|upload)[._-]?server?)$/i;
/** Such a program may serve anything, so it counts only with a folder or an open address. */
const SERVER_NAME = /^[\w-]+(?<!ob|re|con)serve$/;
/** An application's server is started so too, so these count only with a folder and an open address. */
const SERVING_VERB = /^server?$/;
/** These hand the folder to a relay. */
const TUNNEL = /^(share|funnel|expose)$/;
const ADDRESS_OPTION = /^(-[abilHS]|--(bind(-address)?|host(name)?|listen|addr(ess)?|interfaces?|ip))$/;
const FOLDER_OPTION = /^(-[dht]|--(dir(ectory)?|(doc)?root|folder|path))$/;
const EVERY_INTERFACE = /^(\w+:\/\/)?(0\.0\.0\.0|\[?::\]?|\*|)(:\d+)?$/;
const ONLY_HERE = /^(127\.[\d.]+|::1|localhost)$/;

const isOnlyHere = ({ text }: Argument): boolean => hostsIn(text).some((host) => ONLY_HERE.test(host));

const isOpen = (argument: Argument): boolean =>
  EVERY_INTERFACE.test(argument.text) ||
  (ADDRESS_OPTION.test(argument.option ?? '') &&
    /^[\w-]+(\.[\w-]+)+(:\d+)?$/.test(argument.text) &&
    !isOnlyHere(argument));

/** `yarn serve` is nearly always a script, here of a package that ctx has not found. */
const isPackageScript = ({ command: { parent } }: Call): boolean =>
  parent !== undefined &&
  /^(yarn|pnpm|bun)$/.test(programOf(parent)) &&
  !parent.argv.some((word) => /^(dlx|exec|x)$/.test(word));

function serveFolder(call: Call, folder: string): void {
  call.read(folder, 'send', { recursive: true, via: 'server' });
}

/** For a server that takes its address as one word. */
export function serveAt(call: Call, address: string, folder: string): void {
  if (!isOnlyHere({ text: address })) serveFolder(call, folder);
}

/** An operand that is no port may be a folder that a build has yet to make, or the application to start. */
const mayNameContent = ({ option = '', text }: Argument): boolean =>
  /[a-z]/i.test(text) && !/^(-[abilHp]|--(?!cors|open|spa).*)$/.test(option);

/**
 * A program with an open address, a folder and nothing else to do serves that folder. The project's own tools build it, and
 * a database keeps its data there.
 */
function isGivenOnlyFolder(call: Call, args: readonly Argument[]): boolean {
  const isServed = ({ text, option = '' }: Argument): boolean =>
    call.isFolder(text) && (FOLDER_OPTION.test(option) || !/dir|path/.test(option));
  const isDependency = (folder: string): boolean => entryOf(`${folder}/node_modules/.bin/${call.name}`) !== undefined;
  return (
    // Of a program that may be anything, `-i api.yaml` and `'*'` are no addresses.
    args.some((each) => isOpen(each) && /^(\w+:\/\/)?[\d.:*[\]]{2,}$/.test(each.text)) &&
    args.some(isServed) &&
    args.every((each) => isServed(each) || !mayNameContent(each)) &&
    !isLocalTool(call.name) &&
    !call.name.endsWith('-server') &&
    ![...selfAndParents(call.path('.'))].some(isDependency)
  );
}

export function noteServedFolder(call: Call): void {
  const { name } = call;
  const all = argumentsIn(call.args);
  const [verb = ''] = subcommandsIn(all);
  const isServingVerb = SERVING_VERB.test(verb) || TUNNEL.test(verb) || FILE_SERVER.test(verb);
  for (const { text } of verb === 'http' || TUNNEL.test(verb) ? all : [])
    if (text.startsWith('file://')) serveFolder(call, text.slice('file://'.length));
  if (!isServingVerb && !FILE_SERVER.test(name) && !SERVER_NAME.test(name) && !isGivenOnlyFolder(call, all)) return;
  if (call.args.some((arg) => /^--(help|version)$/.test(arg)) || /^-[hvV]$/.test(call.args.join())) return;
  const args = all.filter(({ text }) => !isServingVerb || text !== verb);
  const addresses = args.filter(({ option = '', text }) => ADDRESS_OPTION.test(option) || /:\d+$/.test(text));
  if (addresses.some(isOnlyHere) || isPackageScript(call)) return;
  if (SERVING_VERB.test(verb) && !addresses.some(isOpen)) return;

  const folders = args.filter(
    ({ option = '', text }) => call.isFolder(text) || (FOLDER_OPTION.test(option) && /\D/.test(text)),
  );
  for (const { text } of folders) serveFolder(call, text);
  const isApache = name === 'httpd' && !call.args.some((arg) => /^(-p|--port)/.test(arg));
  const servesHere = isServingVerb
    ? verb !== 'serve' && FILE_SERVER.test(verb)
    : !isApache && (FILE_SERVER.test(name) || addresses.some(isOpen));
  if (servesHere && folders.length === 0 && !args.some(mayNameContent))
    serveFolder(call, name === 'http-server' && call.isFolder('public') ? 'public' : '.');
}
