// Passwords that are typed as arguments. They are found in text, since logs and scripts hold commands that no shell reads.
import { memoize, once } from '../../support/memo.ts';
import type { Span } from '../spans.ts';
import { pickerOf } from './signs.ts';

/** The other arguments of the same command, which may go on over several lines. */
const ARGUMENTS = String.raw`[ \t](?:[^\n;|&'"\\]|\\[^]|'[^'\n]{0,400}'|"[^"\n]{0,400}"){0,400}?(?<=\s)`;
/** The look-ahead keeps a word from being read again in other ways, which could take exponential time. */
const WORD = String.raw`(?=((?:'[^']{1,400}'|\\"[^"]{1,400}"|"(?:[^"\\]|\\.){1,400}"|\\.|[^\s'"\\;|&<>()\x60]){1,400}))\1`;
const LOGIN = String.raw`["']?[\w.@+\\/-]{0,64}`;

/** By program, what comes between its name and a password. `…` stands for any other arguments. */
const OPTIONS: Record<string, string> = {
  sshpass: ' +(?:-[vV] +|-P ?\\S+ +){0,3}-p *',
  'docker podman nerdctl buildah skopeo oras crane helm az oc cf': '(?: (?:auth|registry|acr))? login…-p[ =]*',
  'mysql mariadb': '[\\w-]{0,10}…-p',
  '7z 7za unrar rar': '…-p',
  'mongo cqlsh cypher-shell mycli': '(?:sh|dump|restore|export|import)?…-p +',
  'redis-cli valkey-cli keydb-cli': '…(?:-a|auth|AUTH) +',
  'sqlcmd bcp isql ipmitool mosquitto_pub mosquitto_sub unzip zip': '…-P *',
  ldap: '(?:search|add|modify|delete|passwd|whoami)…-w *',
  curl: `…(?:-[A-Za-z]{0,6}[uU] *|--(?:proxy-)?user[ =]+)${LOGIN}:`,
  'http https xh': `…(?:-a|--auth)[ =]+${LOGIN}:`,
  lftp: `…-u +${LOGIN},`,
  'smbclient rpcclient': `…-U *${LOGIN}%`,
  'sqlplus expdp impdp': '…\\w{1,64}/',
  openssl: '…(?:-k +|-pass(?:in|out|word)? +pass:)',
  'ssh-keygen': '…-[NP] *',
  security: ' (?:add-\\w+-password|unlock-keychain|create-keychain|import)…-[wpP] +',
  htpasswd: ' +-\\w{0,6}b\\w{0,6}…(?=[^\\s;|&]{1,200} *(?:$|[\\n;|&>]))',
  rabbitmqctl: ' (?:add_user|change_password) +\\S{1,64} +',
};
const programsIn = once(() => pickerOf(Object.keys(OPTIONS), (programs) => programs));

/** Whatever the program: a long option, a variable or field, SQL's clauses, a URL, and what is piped to a prompt. */
const ANYWHERE = [
  String.raw`(?<![\w-])--?(?:[a-z]{1,20}-){0,3}(?:password|passwd|passphrase|pass|pwd|storepass|keypass|secret|token|api-key)[ =]+(?!-)${WORD}`,
  `(?:password|passwd|passphrase|mysql_pwd|sshpass|[_.]pass|rediscli_auth)=${WORD}`,
  String.raw`password\\?["']: ?\\?["']([^"'\\]{1,200})`,
  String.raw`(?:identified (?:with \w+ )?by|password) +('[^']{1,200}')`,
  String.raw`://[^\s:/@"']{0,100}:([^\s/"']{1,200})@`,
  String.raw`\b(?:echo|printf)(?: +-n| +["']?%s(?:\\n)?["']?)? +${WORD} *\| *(?:sudo +-\w*S|(?:sudo +)?chpasswd|[^\n|;&]{0,200}--password-stdin)`,
  String.raw`(?:--password-stdin|sudo +-\w*S)[^\n<|;&]{0,200}<<< *${WORD}`,
];

const compiled = memoize((source: string) => new RegExp(source, 'gd'));
const caseless = memoize((source: string) => new RegExp(source, 'gid'));
const REFERENCE = /^"?\$(?:[A-Za-z_{(]|$)/;

function* spansOf(text: string, pattern: RegExp): Generator<Span> {
  for (const { 1: word = '', indices } of text.matchAll(pattern)) {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    const quote = /^(\\?["']).*\1$/s.exec(word)?.[1]?.length ?? 0;
    if (!REFERENCE.test(word)) yield { start: start + quote, end: end - quote };
  }
}

/** The passwords in the options of the programs that are known to take one. */
export function findPasswordOptions(text: string): Span[] {
  return programsIn()(text).flatMap((programs) => {
    const program = `(?<![\\w.-])(?:${programs.replaceAll(' ', '|')})`;
    return [...spansOf(text, compiled(program + OPTIONS[programs]?.replace('…', ARGUMENTS) + WORD))];
  });
}

/** All that a command line gives as a password, however weak. */
export const findTypedPasswords = (text: string): Span[] => [
  ...findPasswordOptions(text),
  ...ANYWHERE.flatMap((source) => [...spansOf(text, caseless(source))]),
];
