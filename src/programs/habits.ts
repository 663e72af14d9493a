// What the interpreter must know of a program before its words are expanded, and so before its reader is called.
import { programOf } from '../core/effects/commands.ts';
import type { Call } from '../shell/call.ts';

/** These take `$(grep KEY .env)` as a variable or a login, and do not print it. */
const TAKES_SECRETS = ['env', 'psql', 'pg_dump', 'mysql', 'mysqldump', 'mariadb', 'redis-cli', 'mongosh'];
const CREDENTIAL_OPTION = /^(-H|--header|--user|--password|--token|--api-key)$/;
/** Unlike `tee`, these send their input nowhere but down the pipe. */
const ONLY_PIPES = /^(cat|echo|printf|e?grep|cut|env|printenv|wc|docker|podman)$/;

export const hidesWord = (program: string, previous: string): boolean =>
  TAKES_SECRETS.includes(program) || CREDENTIAL_OPTION.test(previous) || (program === 'curl' && previous === '-u');

export const hidesInput = (program: string): boolean => ['wc', 'sha256sum', 'shasum', 'md5sum'].includes(program);

const QUESTION =
  /^(test|\[|[ef]?grep|rg|cmp|diff|which|type|hash|pgrep|ls|stat|id|nc|ping|expr|pg_isready|command -[vV]|kill -0|git (diff\S*|rev-parse|show-ref|merge-base|ls-files|ls-remote|grep|cat-file|describe)|\S+( \S+)? (inspect|get|describe|status|exists|info|version|--version))( |$)/;

export const isQuestion = (argv: readonly string[]): boolean => QUESTION.test(argv.slice(0, 4).join(' '));

export const isSweeping = (words: readonly string[], isInScratch: () => boolean): boolean =>
  words[0] === 'rm' || words[0] === 'find' || (/^git (reset --hard|clean )/.test(words.join(' ')) && !isInScratch());

/** For a program that prints nothing of its input, as `wc` does. */
export function swallowInput(call: Call): void {
  call.hideInput((command) => !ONLY_PIPES.test(programOf(command)));
}
