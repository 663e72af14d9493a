import { isPowerShell } from '../../core/powershell.ts';
import type { Fields } from '../../support/fields.ts';
import type { Host } from '../../support/host.ts';
import { resolveArgument } from '../../support/tool-arguments.ts';
import { CLAUDE_TOOLS } from '../claude/events.ts';
import { firstText } from '../payload.ts';
import * as tools from '../tools/common.ts';
import type { ToolCall } from '../types.ts';

/** It is the user's own shell, and it stays where the last command left it. */
const shell: tools.ToolReader = (request) => {
  if (isPowerShell(request.host.env.SHELL ?? '')) return tools.powerShell(request);
  const call = tools.userShell('SHELL')(request);
  const resumes = !firstText(request.input, 'cwd', 'working_directory');
  return call?.shell && { ...call, shell: { ...call.shell, lasting: { resumes } } };
};

const fetchResource: tools.ToolReader = ({ name, input: { download_path: file, ...input }, cwd, host }) => {
  const paths = typeof file === 'string' && file ? [resolveArgument(file, cwd, host)] : [];
  return {
    action: JSON.stringify({ ...input, download_path: file }),
    effects: [
      { kind: 'tool', name, input },
      ...paths.map((path) => ({ kind: 'write', path, how: 'replace' }) as const),
    ],
  };
};

/** The hook is told only how much such a tool does. */
const unseen =
  (what: string): tools.ToolReader =>
  ({ input }) => ({ action: JSON.stringify(input), effects: [], unseen: what });

const TOOLS: Record<string, tools.ToolReader> = {
  ...CLAUDE_TOOLS,
  Shell: shell,
  Delete: tools.remove,
  // Edits arrive under this name too.
  Write: (request) => ('new_string' in request.input || 'edits' in request.input ? tools.edit : tools.write)(request),
  StrReplace: tools.edit,
  Grep: tools.grep,
  List: tools.list,
  ReadLints: tools.list,
  Fetch: tools.webFetch,
  ListMcpResources: tools.sendsOut,
  FetchMcpResource: fetchResource,
  WriteShellStdin: unseen('what the agent types into a running command'),
  ComputerUse: unseen('what the agent does with the mouse and keyboard'),
};

/** `MCP:tool` or `MCP:server:tool`, as rules know it. */
const nameForRules = (name: string): string =>
  name.replace(/^MCP:(?:([^:]+):)?/, (_, server = 'server') => `mcp__${server}__`);

export const toolCall = (name: string, input: Fields, cwd: string, host: Host): ToolCall =>
  tools.readToolCall(TOOLS, { name: nameForRules(name), input, cwd, host });
