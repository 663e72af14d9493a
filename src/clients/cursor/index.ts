// Built from Cursor's documentation only. Cursor also runs the hooks in Claude Code's settings, with these payloads.

import { attempt } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { CLAUDE_TOOLS } from '../claude/events.ts';
import type { Client } from '../client.ts';
import { eventName, fieldsOf, firstText, folderOf, textOf, textsOf, toolOf } from '../payload.ts';
import { jsonReply, refusal } from '../reply.ts';
import * as tools from '../tools/common.ts';
import type { EventBody, Fields, ToolCall } from '../types.ts';
import { memory, userFolder } from './memory.ts';
import { setup } from './settings.ts';

const TOOLS: Record<string, tools.ToolReader> = {
  ...CLAUDE_TOOLS,
  Shell: tools.shell,
  Delete: tools.remove,
  // Edits arrive under this name too.
  Write: (request) => ('new_string' in request.input || 'edits' in request.input ? tools.edit : tools.write)(request),
  StrReplace: tools.edit,
};

/** `MCP:tool` or `MCP:server:tool`, as rules know it. */
const mcpName = (name: string): string =>
  name.replace(/^MCP:(?:([^:]+):)?/, (_, server = 'server') => `mcp__${server}__`);

function afterMcpTool({ tool_name: name, tool_output: output }: Fields): unknown {
  if (!textOf(name)?.startsWith('MCP:')) return undefined;
  return typeof output === 'string' ? (attempt(() => JSON.parse(output)) ?? output) : output;
}

function bodyOf(name: string, payload: Fields, cwd: string, host: Host): EventBody {
  const call = (toolName: string, input: Fields): ToolCall =>
    tools.readToolCall(TOOLS, { name: mcpName(toolName), input, cwd, host });
  const tool = (): ToolCall => call(...toolOf(payload));
  switch (name.toLowerCase()) {
    case 'pretooluse':
      return { type: 'pre-tool', tool };
    case 'beforeshellexecution':
      return { type: 'pre-tool', tool: () => call('Shell', { command: payload.command }) };
    case 'beforereadfile':
      return { type: 'pre-tool', tool: () => call('Read', { file_path: payload.file_path }) };
    case 'beforemcpexecution':
      return { type: 'pre-tool', tool: () => call(toolOf(payload)[0].replace(/^(MCP:)?/, 'MCP:'), toolOf(payload)[1]) };
    case 'posttooluse':
      return { type: 'post-tool', tool, output: afterMcpTool(payload) };
    case 'sessionstart':
      return { type: 'session-start', cause: 'launch' };
    case 'sessionend':
      return { type: 'session-end' };
    case 'beforesubmitprompt':
    case 'userpromptsubmit': {
      const attached = [payload.attachments]
        .flat()
        .flatMap((each) => firstText(fieldsOf(each), 'file_path', 'filePath') ?? []);
      return { type: 'prompt', text: textOf(payload.prompt) ?? '', attached };
    }
    case 'stop':
      return { type: payload.status === 'aborted' || payload.status === 'error' ? 'other' : 'stop' };
    default:
      return { type: 'other' };
  }
}

export const cursor: Client = {
  name: 'cursor',
  title: 'Cursor',
  program: 'cursor-agent',
  userFolder,
  memory,
  projectFolder: '.cursor',
  guardedFiles: ['hooks.json'],
  recognises: (payload) => 'cursor_version' in payload || 'workspace_roots' in payload,
  event(payload, host) {
    const name = eventName(payload, 'preToolUse');
    // A user's hooks start in ~/.cursor, so the process's folder says nothing.
    const [root] = textsOf(payload.workspace_roots);
    const cwd = folderOf(firstText(payload, 'cwd') ?? root, host);
    return {
      ...bodyOf(name, payload, cwd, host),
      agent: 'cursor',
      name,
      session: firstText(payload, 'conversation_id', 'session_id'),
      cwd,
      launchDir: root || cwd,
    };
  },
  reply(answer, event) {
    const { denial, warning, context, output } = answer;
    // The only way to keep the agent going is a message in the user's name.
    if (event?.type === 'stop' && denial) return jsonReply({ followup_message: denial });
    if (denial) {
      const verdict = event?.type === 'prompt' ? { continue: false } : { permission: 'deny', agent_message: denial };
      return { ...refusal(answer), stdout: jsonReply({ ...verdict, user_message: denial }).stdout };
    }
    const fields = event?.type === 'pre-tool' ? {} : { additional_context: context, updated_mcp_tool_output: output };
    // Cursor has no message for a call that passes. Standard error goes to its Hooks output channel.
    return { ...jsonReply(fields), stderr: warning ? `${warning}\n` : '' };
  },
  setup,
};
