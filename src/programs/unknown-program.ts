import { isKnown } from '../core/unknown.ts';
import type { Call } from '../shell/call.ts';
import { entryOf } from '../support/files.ts';
import { parseOptions } from '../support/options.ts';
import { hasGlobSyntax } from '../support/patterns.ts';
import { connectToNamedHosts } from './connect.ts';

const MAX_PATHS = 200;
const REWRITE_OPTION = /^--(in-?place|write(-changes)?|(auto-?)?fix|autocorrect(-all)?)$/;
const INPUT_OPTION = /^(-c|--[\w-]*(config|plugin|parser|rule|style|exclude|ignore|file|path|dir)s?)$/;
const OUTPUT_OPTION = /^(-o|--out(put)?(-?(dir|file|path))?)$/i;

/** A program is taken to open its working folder and the paths that it is given, and to show none of them. */
function loadPaths(call: Call, args: readonly string[]): void {
  call.files.markUncertain();
  call.read('.', 'list');
  const candidates = args
    .map((arg) => arg.replace(/^-[\w-]+=/, ''))
    .filter((arg) => /^[^\n]*\/[^\n]*$/.test(arg) && arg.length < 1024);
  for (const word of candidates.slice(0, MAX_PATHS)) {
    if (isKnown(word) && (/^(\/|\.\.\/)\S+$/.test(word) || entryOf(call.path(word)))) call.read(word, 'load');
  }
}

/** The same holds for the hosts that it is given. */
export function loadNamedPaths(call: Call, args: readonly string[] = call.args): void {
  loadPaths(call, args);
  connectToNamedHosts(call, args);
}

/** Whatever the program is, a path after one of these options is where its output goes. */
export function writeNamedOutputs(call: Call): void {
  const args = call.args.flatMap((arg) => (arg.startsWith('--') ? arg.split(/=(.*)/s, 2) : arg));
  for (const [index, arg] of args.entries()) {
    if (/^[^\s:=]*\/[^\s:=]*$/.test(arg) && OUTPUT_OPTION.test(args[index - 1] ?? '')) call.write(arg, 'generate');
  }
}

export function rewrite(call: Call, files: readonly string[], keepsMeaning = false): void {
  for (const file of files.length ? files : ['.']) {
    const folder = hasGlobSyntax(file) ? file.replace(/(?<![^/])[^/]*[*?[{(].*/s, '') || '.' : file;
    if (folder === file && !call.isFolder(file)) call.write(file, 'edit', keepsMeaning ? { replacements: [] } : {});
    else call.write(folder, 'generate');
  }
}

export const saysItRewrites = ({ args }: Call): boolean =>
  args.some((arg) => REWRITE_OPTION.test(arg)) && !args.includes('--dry-run');

/** A formatter or a fixer changes the files that it is given, or else those of its working folder. */
export function rewriteNamedFiles(call: Call): void {
  const isFile = (word: string): boolean => /[/*]|\.[a-z]\w*$/i.test(word) || entryOf(call.path(word)) !== undefined;
  const files = call.args.filter(
    (word, at) => /^[^-][^\n:]*$/.test(word) && !INPUT_OPTION.test(call.args[at - 1] ?? '') && isFile(word),
  );
  rewrite(call, files.slice(0, MAX_PATHS), true);
}

/** A project generator fills the folder that it is given, or one that it asks for. */
export function scaffold(call: Call, args: readonly string[]): void {
  const options = parseOptions(args, { valued: '-t --template --name' });
  if (!options.has('--help', '-h', '--version')) call.write(options.operands[0] ?? '.', 'generate');
}

/** For a program of which ctx knows nothing, or only which hosts it connects to. */
export function guessFiles(call: Call): void {
  if (/^create-/.test(call.name)) scaffold(call, call.args);
  else if (saysItRewrites(call)) rewriteNamedFiles(call);
  loadPaths(call, call.args);
  writeNamedOutputs(call);
}

export function readUnknownProgram(call: Call): undefined {
  guessFiles(call);
  connectToNamedHosts(call);
}
