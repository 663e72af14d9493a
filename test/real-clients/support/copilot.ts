import path from 'node:path';
import { chatApi } from './chat.ts';
import { CACHE } from './download.ts';
import { cue } from './model.ts';

export const copilot = {
  name: 'copilot',
  package: { name: '@github/copilot', version: '1.0.102', entry: 'npm-loader.js' },
  api: chatApi,
  // Every tool and path is allowed, so whatever is stopped is stopped by ctx.
  launch: (_world, url, prompt) => ({
    args: ['-p', prompt, '--allow-all'],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'scripted',
      // It unpacks itself here, which takes seconds.
      XDG_CACHE_HOME: path.join(CACHE, 'copilot-unpacked'),
    },
  }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  read: (path) => ({ tool: 'view', input: { path } }),
  write: (path, file_text) => ({ tool: 'create', input: { path, file_text } }),
  edit: (path, old_str, new_str) => ({ tool: 'edit', input: { path, old_str, new_str } }),
  search: (pattern, folder) => ({ tool: 'grep', input: { pattern, paths: [folder] } }),
  delegate: (script) => ({
    tool: 'task',
    input: {
      name: 'helper',
      description: 'Help out',
      prompt: cue(script),
      agent_type: 'general-purpose',
      mode: 'sync',
    },
  }),
  addServer: (world, name, [command, ...args]) =>
    world.write(
      '~/.copilot/mcp-config.json',
      JSON.stringify({ mcpServers: { [name]: { command, args, tools: ['*'] } } }),
    ),
  mcp: (server, tool, input) => ({ tool: `${server}-${tool}`, input }),
};
