// Built from Cursor's documentation only.
import path from 'node:path';
import { type Client, STOP_TIMEOUT_SECONDS, TIMEOUT_SECONDS } from '../client.ts';

export const cursor: Client = {
  name: 'cursor',
  title: 'Cursor',
  program: 'cursor',
  settingsFile: ({ home }) => path.join(home, '.cursor', 'hooks.json'),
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
    };
  },
  gate: 'preToolUse',
  readPayload: (session, cwd, file) => ({
    conversation_id: session,
    workspace_roots: [cwd],
    cwd,
    hook_event_name: 'preToolUse',
    tool_name: 'Read',
    tool_input: { file_path: file },
  }),
};
