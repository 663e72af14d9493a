// The shell line that an unknown tool runs, or amounts to.
import { UNKNOWN } from '../../core/unknown.ts';
import { type Fields, fieldsOf } from '../../support/fields.ts';
import { shellQuote } from '../../support/text.ts';
import { firstText, textsOf } from '../payload.ts';
import type { Intent } from './intent.ts';

const line = (...argv: string[]): string => argv.map(shellQuote).join(' ');

/** How each language's code is handed to its interpreter. Shell code is the line itself. */
const INTERPRETERS: ReadonlyArray<[language: RegExp, argv: string[]]> = [
  [/^(shell(script)?|sh|bash|zsh|terminal)$/, []],
  [/^(i?python[\d.]*|py)$/, ['python3', '-c']],
  [/^(javascript|js|node(\.?js)?|typescript|ts|bun|deno)$/, ['node', '-e']],
  [/^(ruby|rb)$/, ['ruby', '-e']],
  [/^(powershell|pwsh)$/, ['pwsh', '-Command']],
  [/^perl$/, ['perl', '-e']],
  [/^php$/, ['php', '-r']],
];

/** Undefined if the tool has no code, or names no language. Empty for a language that ctx does not read. */
function codeIn(input: Fields, { words }: Intent): string | undefined {
  const code = firstText(input, 'code', 'script', 'source', 'command', 'cmd');
  const stated = firstText(input, 'language', 'lang', 'languageId', 'runtime', 'interpreter')?.toLowerCase();
  const hasCode = firstText(input, 'code', 'script') !== undefined;
  const names = stated ? [stated] : hasCode ? words : [];
  const argv = INTERPRETERS.find(([language]) => names.some((name) => language.test(name)))?.[1];
  if (!code || !argv) return code && stated && hasCode ? '' : undefined;
  return argv.length > 0 ? line(...argv, code) : code;
}

function commandIn(input: Fields): string {
  const command = input.command ?? input.cmd;
  const args = line(...textsOf(input.args));
  if (command !== undefined)
    return typeof command === 'string' ? `${command} ${args}`.trim() : line(...textsOf(command));
  const batch = Array.isArray(input.commands) ? input.commands : [];
  return batch
    .map((each) => (typeof each === 'string' ? each : (firstText(fieldsOf(each), 'command') ?? '')))
    .join('\n');
}

export function commandOf(name: string, input: Fields, intent: Intent): string | undefined {
  const { verb, words, isRemote } = intent;
  if (!isRemote && words.join() === 'git,commit') return line('git', 'commit', '-m', firstText(input, 'message') ?? '');
  if (!isRemote && words.join() === 'git,add') return line('git', 'add', '--', ...textsOf(input.files));
  const runs = verb === 'run' || words.some((word) => /^(eval|evaluate|repl|interpreter)$/.test(word));
  if (!runs || words.some((word) => /^(sql|query|redis|db|database|browser|page)$/.test(word))) return undefined;
  const isForPowerShell = /powershell|pwsh/i.test(`${name} ${firstText(input, 'shell')}`);
  const command = codeIn(isForPowerShell ? { ...input, language: 'pwsh' } : input, intent) ?? commandIn(input);
  if (!command || !isRemote) return command || undefined;
  if (/ssh|remote/i.test(name)) return line('ssh', '-n', UNKNOWN, command);
  return /docker|container|pod|kube|k8s|sandbox/i.test(name)
    ? line('docker', 'exec', UNKNOWN, 'sh', '-c', command)
    : undefined;
}
