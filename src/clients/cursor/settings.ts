// Built from Cursor's documentation only.
import { settingAt } from '../../support/json-text.ts';
import type { ClientSetup } from '../client.ts';
import { STOP_TIMEOUT_SECONDS, TIMEOUT_SECONDS } from '../hook-line.ts';

export const setup = (): ClientSetup => ({
  file: 'hooks.json',
  entries: {
    grouped: false,
    allowsComments: false,
    preamble: { version: 1 },
    handlers(command) {
      const handler = { command, timeout: TIMEOUT_SECONDS };
      return {
        sessionStart: handler,
        beforeSubmitPrompt: handler,
        preToolUse: handler,
        postToolUse: handler,
        stop: { ...handler, timeout: STOP_TIMEOUT_SECONDS },
        sessionEnd: handler,
      };
    },
    gate: 'preToolUse',
  },
  foundBy: 'cursor',
  serverLists: (folder, roots) => ({
    user: [settingAt(`${folder}/mcp.json`, ['mcpServers'])],
    projects: roots.map((root) => settingAt(`${root}/.cursor/mcp.json`, ['mcpServers'])),
  }),
  readPayload: (session, cwd, file) => ({
    conversation_id: session,
    workspace_roots: [cwd],
    cwd,
    hook_event_name: 'preToolUse',
    tool_name: 'Read',
    tool_input: { file_path: file },
  }),
});
