// The events that Claude Code defined. Codex sends the same.
import { startCause, textOf } from './payload.ts';
import type { EventBody, Fields, ToolCall } from './types.ts';

export function commonEvent(name: string, payload: Fields, tool: () => ToolCall): EventBody {
  switch (name) {
    case 'PreToolUse':
      return { type: 'pre-tool', tool };
    case 'PostToolUse':
      return { type: 'post-tool', tool, output: payload.tool_response };
    case 'SessionStart':
      return { type: 'session-start', cause: startCause(payload) };
    case 'UserPromptSubmit':
      return { type: 'prompt', text: textOf(payload.prompt) ?? '', attached: [] };
    case 'Stop':
      return { type: 'stop' };
    case 'SubagentStart':
      return { type: 'subagent-start' };
    case 'SubagentStop':
      // A client's own helpers, such as the one that compacts, have no type and owe no report.
      if (payload.agent_type === '') return { type: 'other' };
      return { type: 'subagent-stop', message: textOf(payload.last_assistant_message) ?? '' };
    default:
      return { type: 'other' };
  }
}
