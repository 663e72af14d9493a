// Cursor also runs the hooks in Claude Code's settings, with these payloads.
import { sessionBehind, tieToParent } from '../../state/pins.ts';
import { attempt } from '../../support/errors.ts';
import { type Fields, fieldsOf } from '../../support/fields.ts';
import { readJson } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { truncate } from '../../support/text.ts';
import { resolveArgument } from '../../support/tool-arguments.ts';
import { installedHandlers } from '../hook-line.ts';
import { eventName, firstText, folderOf, promptEvent, textOf, textsOf, toolOf } from '../payload.ts';
import { jsonReply, paragraphs, refusal } from '../reply.ts';
import type { AgentEvent, Answer, EventBody, Reply, ToolCall } from '../types.ts';
import { userFolder } from './memory.ts';
import { toolCall } from './tools.ts';

/** Cursor takes a longer context for a failure of the hook. */
const MAX_CONTEXT_LENGTH = 9900;

const isMcpCall = (payload: Fields): boolean => textOf(payload.tool_name)?.startsWith('MCP:') ?? false;

/** Only `beforeMCPExecution` names the server. A call that it will judge is not judged twice. */
const hasMcpGate = (host: Host): boolean =>
  installedHandlers(fieldsOf(readJson(`${userFolder(host)}/hooks.json`)).hooks, 'beforeMCPExecution').length > 0;

function outputOf({ tool_output: output }: Fields): unknown {
  return typeof output === 'string' ? (attempt(() => JSON.parse(output)) ?? output) : output;
}

function bodyOf(name: string, payload: Fields, root: string, host: Host): EventBody {
  const call = (toolName: string, input: Fields): ToolCall => toolCall(toolName, input, root, host);
  const tool = (): ToolCall => {
    const [toolName, input] = toolOf(payload);
    return call(toolName, toolName === 'Shell' ? { ...input, cwd: input.cwd || payload.cwd } : input);
  };
  switch (name.toLowerCase()) {
    case 'pretooluse':
      return isMcpCall(payload) && hasMcpGate(host) ? { type: 'other' } : { type: 'pre-tool', tool };
    case 'beforeshellexecution':
      return { type: 'pre-tool', tool: () => call('Shell', { command: payload.command, cwd: payload.cwd }) };
    case 'beforereadfile':
      return { type: 'pre-tool', tool: () => call('Read', { file_path: payload.file_path }) };
    case 'beforemcpexecution': {
      const prefix = `mcp__${firstText(payload, 'mcp_server_name') ?? 'server'}__`;
      return {
        type: 'pre-tool',
        tool: () =>
          call(
            toolOf(payload)[0].replace(/^(MCP:)?/, () => prefix),
            toolOf(payload)[1],
          ),
      };
    }
    case 'posttooluse':
      // A command in the background has a shell of its own.
      if (payload.tool_name === 'Shell' && 'shell_id' in fieldsOf(outputOf(payload))) return { type: 'other' };
      return { type: 'post-tool', tool, output: isMcpCall(payload) ? outputOf(payload) : undefined };
    case 'posttoolusefailure': {
      const hasRun = payload.tool_name === 'Shell' && payload.failure_type === 'error' && !payload.is_interrupt;
      return hasRun ? { type: 'post-tool', tool } : { type: 'other' };
    }
    case 'sessionstart':
      return { type: 'session-start', cause: 'launch' };
    case 'sessionend':
      return { type: 'session-end' };
    case 'beforesubmitprompt':
    case 'userpromptsubmit': {
      const attached = [payload.attachments]
        .flat()
        .flatMap((each) => firstText(fieldsOf(each), 'file_path', 'filePath') ?? []);
      return { ...promptEvent(textOf(payload.prompt)), attached };
    }
    case 'subagentstart':
      return { type: 'subagent-start' };
    case 'stop':
      return { type: payload.status === 'aborted' || payload.status === 'error' ? 'other' : 'stop' };
    default:
      return { type: 'other' };
  }
}

/** A subagent is a conversation of its own. Later events carry its id, or that of the call which started it. */
function whoseIs(payload: Fields, host: Host): Pick<AgentEvent, 'session' | 'parent'> {
  const session = firstText(payload, 'conversation_id', 'session_id');
  const child = firstText(payload, 'subagent_id');
  const starter = firstText(payload, 'parent_conversation_id') ?? session;
  if (child && starter) {
    tieToParent(host, firstText(payload, 'tool_call_id') ?? child, starter);
    return { session: child, parent: starter };
  }
  const tied = textsOf([session, payload.parent_tool_call_id]).find((id) => sessionBehind(host, id) !== id);
  return { session, parent: tied && sessionBehind(host, tied) };
}

export function event(payload: Fields, host: Host): AgentEvent {
  const name = eventName(payload, 'preToolUse');
  // A user's hooks start in ~/.cursor, so the process's folder says nothing.
  const named = firstText(payload, 'cwd');
  const root = folderOf(textsOf(payload.workspace_roots)[0] ?? named, host);
  return {
    ...bodyOf(name, payload, root, host),
    ...whoseIs(payload, host),
    agent: 'cursor',
    name,
    cwd: named ? resolveArgument(named, root, host) : root,
    launchDir: root,
    addedFolders: payload.workspace_roots ? textsOf(payload.workspace_roots) : undefined,
    cannotMask: true,
    login: { name: firstText(payload, 'user_email') },
  };
}

export function reply(answer: Answer, event?: AgentEvent): Reply {
  const { denial, warning, output } = answer;
  // The only way to keep the agent going is a message in the user's name.
  if (event?.type === 'stop' && denial) return jsonReply({ followup_message: denial });
  // A session may go on although its start is refused, so it is briefed all the same.
  if ((event?.type === 'prompt' || event?.type === 'session-start') && denial)
    return jsonReply({
      continue: false,
      user_message: paragraphs(denial, warning),
      additional_context: answer.context && truncate(answer.context, MAX_CONTEXT_LENGTH),
    });
  // With exit 2, standard output is shown as it stands.
  if (denial) return { ...refusal(answer), stdout: refusal(answer).stderr };
  // Cursor shows no message for what passes. Standard error goes to its Hooks output channel.
  const context = paragraphs(answer.context, warning && `Tell the user: ${warning}`);
  const fields = {
    additional_context: context && truncate(context, MAX_CONTEXT_LENGTH),
    updated_mcp_tool_output: output,
  };
  // It takes no output for a failure of the hook.
  return { status: 0, stdout: `${JSON.stringify(fields)}\n`, stderr: warning ? `${warning}\n` : '' };
}
