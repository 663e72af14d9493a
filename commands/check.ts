import { Args, Errors, Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import type { UsageError } from '../src/cli/ui/usage.ts';
import { type CheckReport, checkCall, formatCheck } from '../src/cli/verdicts/check.ts';
import { viewpoint, viewpointFlags } from '../src/cli/verdicts/viewpoint.ts';
import { DEFAULT_CLIENT } from '../src/clients/index.ts';
import { attempt } from '../src/support/errors.ts';
import { isFields } from '../src/support/fields.ts';
import { joinPath, realPath } from '../src/support/paths.ts';
import { readStandardInput } from '../src/support/stdio.ts';
import { shellQuote } from '../src/support/text.ts';
import { MEGABYTE } from '../src/support/units.ts';

interface Call {
  name: string;
  input: Record<string, unknown>;
  cwd?: string;
}

const MAX_INPUT_BYTES = 64 * MEGABYTE;

function jsonObject(text: string): Record<string, unknown> | undefined {
  const value = attempt(() => JSON.parse(text));
  return isFields(value) ? value : undefined;
}

/** `rest` starts at the first `--`, which belongs to the command if that has begun, as in git checkout -- FILE. */
function commandWords(operands: string[], rest: string[]): string[] {
  const [first, ...others] = operands;
  if (first === undefined) return rest.slice(1);
  // Nothing follows a line in quotes, and no command starts with a flag.
  const stray = (/\s/.test(first) ? others : [first]).find((word) => /^-./.test(word));
  if (stray) throw Object.assign(new Errors.CLIError(stray), { flags: [stray] } satisfies Partial<UsageError>);
  return [...operands, ...rest];
}

export default class Check extends CtxCommand {
  static override summary = 'Show what the hook would say to a command, without running it.';
  static override description =
    'The verdict is the one that an agent would get here and now. Nothing is run, saved or logged, and no grant is spent. Exits with 1 if the call would be denied.';
  static override examples = [
    '<%= config.bin %> check "git reset --hard && npm test"',
    '<%= config.bin %> check rm -rf build',
    {
      description: "After --, no flag is ctx's own:",
      command: '<%= config.bin %> check -- gh pr create --repo acme/api',
    },
    '<%= config.bin %> check --repo acme-api --write ~/clients/acme/web/README.md',
    `<%= config.bin %> check --tool WebFetch '{"url": "https://example.com"}'`,
    { description: 'A script, or a payload of Claude Code:', command: '<%= config.bin %> check < deploy.sh' },
  ];
  static override enableJsonFlag = true;
  static override strict = false;
  // Flags that ctx does not know belong to the command.
  static '--' = false;
  static override args = {
    command: Args.string({ description: 'A shell line. The default is standard input.', ignoreStdin: true }),
  };
  static override flags = {
    read: Flags.string({ description: 'Check a read of this file.', helpValue: 'PATH', exclusive: ['write', 'tool'] }),
    write: Flags.string({ description: 'Check a write of this file.', helpValue: 'PATH', exclusive: ['tool'] }),
    tool: Flags.string({ description: "Check a call of Claude Code's tool, with JSON input.", helpValue: 'NAME' }),
    subagent: Flags.boolean({ description: 'For a subagent, which has nobody watching.' }),
    ...viewpointFlags,
  };

  async run(): Promise<CheckReport> {
    const end = this.argv.includes('--') ? this.argv.indexOf('--') : this.argv.length;
    const rest = this.argv.slice(end);
    const { argv, flags } = await this.parse(Check, this.argv.slice(0, end));
    const call = this.callFrom(commandWords(argv as string[], rest), flags);
    const workspace = this.workspace({ ...this.host, dryRun: true });
    const view = viewpoint(workspace, flags);
    const actor = { ...view.actor, subagent: flags.subagent ? 'check' : undefined };
    const host = { ...workspace.host, cwd: call.cwd ?? view.cwd };
    const tool = () => DEFAULT_CLIENT.toolCall(call.name, call.input, host.cwd, host);
    const report = checkCall({ ...workspace, host }, actor, tool);

    this.log(formatCheck(host, actor, report));
    if (report.outcome === 'denied') process.exitCode = 1;
    return report;
  }

  private callFrom(words: string[], { read, write, tool }: { read?: string; write?: string; tool?: string }): Call {
    const file = read ?? write;
    if (file !== undefined) {
      if (words.length) this.error('Check either a file or a command.');
      const input = { file_path: /^~(\/|$)/.test(file) ? file : joinPath(this.host.cwd, file) };
      return read === undefined ? { name: 'Write', input: { ...input, content: '' } } : { name: 'Read', input };
    }
    const text = this.textFrom(words);
    const json = jsonObject(text);
    if (tool !== undefined)
      return { name: tool, input: json ?? this.error("--tool takes the tool's input as a JSON object.") };
    if (!json) return { name: 'Bash', input: { command: text } };
    if (typeof json.tool_name !== 'string') this.error('That JSON has no tool_name. Add --tool NAME.');
    const cwd = typeof json.cwd === 'string' ? realPath(joinPath(this.host.cwd, json.cwd)) : undefined;
    return { name: json.tool_name, input: Object(json.tool_input), cwd };
  }

  /** One word is a whole line. Several have been through the user's shell already, so each stays one word. */
  private textFrom(words: string[]): string {
    const [first, ...others] = words;
    if (others.length) return words.map((word) => word.replace(/^(\w+=)?(.*)$/s, quoteValue)).join(' ');
    const isPiped = first === '-' || (first === undefined && !process.stdin.isTTY);
    const text = isPiped ? readStandardInput(MAX_INPUT_BYTES).replaceAll('\r\n', '\n') : first;
    return text?.trim() ? text : this.error('Name a command to check, as in: ctx check "git push"');
  }
}

/** Quotes only the value of `NAME=value`: with the name quoted, the shell would take the word for a program. */
const quoteValue = (_word: string, name = '', value = ''): string => name + shellQuote(value);
