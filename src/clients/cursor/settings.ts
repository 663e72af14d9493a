import { isPowerShell } from '../../core/powershell.ts';
import { fieldsOf } from '../../support/fields.ts';
import type { TextSource } from '../../support/files.ts';
import { settingAt } from '../../support/json-text.ts';
import type { ClientSetup, Gap, Obstacle } from '../client.ts';
import { STOP_TIMEOUT_SECONDS, TIMEOUT_SECONDS } from '../hook-line.ts';

/** Cursor drops the whole file over one entry that it does not understand. */
function malformed(file: string, read?: TextSource): Obstacle[] {
  if (!Number.isInteger(settingAt(file, ['version'], read)))
    return [{ file, cause: 'has no "version"', fix: 'Add "version": 1 at the top.' }];
  const isHandler = (entry: unknown): boolean => {
    const { type = 'command', command, prompt } = fieldsOf(entry);
    return type === 'prompt' ? typeof prompt === 'string' : type === 'command' && typeof command === 'string';
  };
  const fix = 'Spell each event as Cursor does, such as preToolUse, and give each entry the form {"command": "..."}.';
  return Object.entries(fieldsOf(settingAt(file, ['hooks'], read)))
    .filter(([event, entries]) => !/^[a-z]/.test(event) || !Array.isArray(entries) || !entries.every(isHandler))
    .map(([event]) => ({ file, cause: `has a malformed ${event} entry`, fix }));
}

const POWERSHELL_GAP: Gap = {
  id: 'agent.powershell',
  status: 'warn',
  message: 'It runs commands in your shell, which is PowerShell, and ctx does not check what those do.',
  fix: 'Start it with SHELL set to bash or zsh.',
};

export const setup = (): ClientSetup => ({
  file: 'hooks.json',
  entries: {
    grouped: false,
    allowsComments: false,
    preamble: { version: 1 },
    handlers(command, failsClosed) {
      const handler = { command, timeout: TIMEOUT_SECONDS };
      const gate = failsClosed ? { ...handler, failClosed: true } : handler;
      return {
        sessionStart: handler,
        beforeSubmitPrompt: handler,
        preToolUse: gate,
        beforeMCPExecution: gate,
        postToolUse: handler,
        // A command that fails may still have moved the shell.
        postToolUseFailure: { ...handler, matcher: 'Shell' },
        subagentStart: handler,
        stop: { ...handler, timeout: STOP_TIMEOUT_SECONDS },
        sessionEnd: handler,
      };
    },
    gate: 'preToolUse',
  },
  userObstacles: malformed,
  gaps: ({ env }) => (isPowerShell(env.SHELL ?? '') ? [POWERSHELL_GAP] : []),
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
