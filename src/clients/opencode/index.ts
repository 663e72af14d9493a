// OpenCode 1 and 2 run no hook lines. The plugin in plugin.ts makes these payloads, and reads the answers.
import type { Deed } from '../../core/effects/index.ts';
import { attempt } from '../../support/errors.ts';
import type { Fields } from '../../support/fields.ts';
import type { Host } from '../../support/host.ts';
import { splitToolName } from '../../support/tool-names.ts';
import type { Client } from '../client.ts';
import { commonEvent, eventName, firstText, folderOf, mcpToolName, textOf, textsOf, toolOf } from '../payload.ts';
import { jsonReply, refusal } from '../reply.ts';
import * as tools from '../tools/common.ts';
import type { AgentEvent, EventBody, ToolCall } from '../types.ts';
import { login } from './login.ts';
import { dataFolder, memory, userFolder } from './memory.ts';
import { setup } from './settings.ts';

/** JavaScript that has `fetch`. The tools that it calls are each judged by themselves. */
const execute: tools.ToolReader = ({ name, input }) => {
  const code = textOf(input.code) ?? '';
  const urls = /\bfetch\b/.test(code) ? tools.urlsIn(code) : [];
  const fetches = urls.map((url): Deed => ({ kind: 'tool', name: 'WebFetch', input: { url } }));
  return { action: code, effects: [{ kind: 'tool', name, input }, ...fetches] };
};

const TOOLS: Record<string, tools.ToolReader> = {
  bash: tools.userShell('SHELL'),
  shell: tools.userShell('SHELL'),
  read: tools.read,
  list: tools.list,
  write: tools.write,
  edit: tools.edit,
  multiedit: tools.edit,
  apply_patch: tools.applyPatch,
  patch: tools.applyPatch,
  grep: tools.grep,
  glob: tools.glob,
  webfetch: tools.webFetch,
  websearch: tools.webSearch,
  codesearch: tools.webSearch,
  execute,
};

function toolCall(payload: Fields, cwd: string, host: Host): ToolCall {
  const [sent, input] = toolOf({ tool_name: payload.tool, tool_input: payload.input });
  // Version 2's browser is named like an MCP server, and what is typed into it leaves too.
  const servers = Object.hasOwn(TOOLS, sent) ? [] : [...textsOf(payload.servers), 'browser'];
  return tools.readToolCall(TOOLS, { name: mcpToolName(sent, '_', servers) ?? sent, input, cwd, host });
}

function bodyOf(name: string, payload: Fields, tool: () => ToolCall): EventBody {
  const body = commonEvent(name, payload, tool);
  return body.type === 'prompt' ? { ...body, attached: textsOf(payload.attached) } : body;
}

const isFromServer = (event?: AgentEvent): boolean =>
  event?.type === 'post-tool' && splitToolName(attempt(event.tool)?.name ?? '').server !== undefined;

type PluginEvent = AgentEvent & { setsVariables?: boolean; hasScreen?: boolean };

export const opencode: Client = {
  name: 'opencode',
  title: 'OpenCode',
  program: 'opencode',
  npmPackage: 'opencode-ai',
  sessionVariables: ['OPENCODE_SESSION_ID'],
  credentialFiles: ['.local/share/opencode/auth.json', '.local/share/opencode/mcp-auth.json'],
  memory,
  login,
  userFolder,
  folderVariable: 'OPENCODE_CONFIG_DIR',
  dataFolder,
  otherHomeVariables: ['XDG_CONFIG_HOME', 'XDG_DATA_HOME'],
  homeSigns: { common: ['opencode.json', 'opencode.jsonc'], data: ['opencode.db', 'auth.json'] },
  hooklessVariables: ['OPENCODE_PURE', 'XDG_CONFIG_HOME'],
  projectFolder: '.opencode',
  guardedFiles: ['opencode.json', 'opencode.jsonc', 'plugins/ctx.js'],
  rootFiles: ['opencode.json', 'opencode.jsonc'],
  pluginFolders: ['plugin', 'plugins'],
  machineFolders: ['/etc/opencode', '/Library/Application Support/opencode'],
  event(payload, host): PluginEvent {
    const name = eventName(payload, 'PreToolUse');
    const cwd = folderOf(textOf(payload.cwd), host);
    const provider = firstText(payload, 'provider');
    return {
      ...bodyOf(name, payload, () => toolCall(payload, cwd, host)),
      agent: 'opencode',
      name,
      session: firstText(payload, 'sessionID'),
      parent: firstText(payload, 'parentID'),
      cwd,
      launchDir: cwd,
      ...(provider ? { provider } : { login: { name: firstText(payload, 'account') } }),
      setsVariables: payload.setsVariables === true,
      hasScreen: payload.hasScreen === true,
    };
  },
  reply: (answer, event) => ({
    ...jsonReply({ ...answer, isFromServer: answer.output === undefined ? undefined : isFromServer(event) }),
    ...(answer.denial && { status: 2, stderr: refusal(answer).stderr }),
  }),
  showsPerson: ({ hasScreen }: PluginEvent) => hasScreen === true,
  // The plugin of 0.2.0 sets none.
  variableWay: ({ setsVariables }: PluginEvent) => (setsVariables ? { by: 'answer' } : { by: 'fixed', changes: {} }),
  setup,
};
