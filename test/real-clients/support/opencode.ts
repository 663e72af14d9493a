import { once } from 'node:events';
import { expect } from 'vitest';
import { chatGptLogin } from '../../support/logins.ts';
import { chatApi } from './chat.ts';
import { cue } from './model.ts';

const CONFIG = '~/.config/opencode/opencode.json';
/** The package's own `bin` is only put in place by its install script, which is not run. */
const PLATFORM = `${process.platform}-${process.arch}`;

export function configure(world, settings, env?) {
  const folder = env?.OPENCODE_CONFIG_DIR ?? (env?.XDG_CONFIG_HOME && `${env.XDG_CONFIG_HOME}/opencode`);
  const file = folder ? `${folder}/opencode.json` : CONFIG;
  world.write(file, JSON.stringify({ ...JSON.parse(world.read(file)), ...settings }));
}

const OFFLINE = { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_offline: 'true' };

const version = ({ pathKey, shellTool, flags }) => ({
  agent: 'opencode',
  api: chatApi,
  // Every tool and path is allowed, so whatever is stopped is stopped by ctx.
  configure: (world) =>
    world.write(CONFIG, JSON.stringify({ model: 'scripted/m', permission: 'allow', snapshot: false })),
  launch(world, url, prompt, env?) {
    const options = { baseURL: `${url}/v1`, apiKey: 'dummy' };
    const scripted = { npm: '@ai-sdk/openai-compatible', options, models: { m: {} } };
    configure(world, { provider: { scripted, other: scripted } }, env);
    return {
      args: ['run', prompt, ...flags],
      env: OFFLINE,
    };
  },
  shell: (command, workdir?) => ({ tool: shellTool, input: { command, workdir } }),
  read: (file) => ({ tool: 'read', input: { [pathKey]: file } }),
  write: (file, content) => ({ tool: 'write', input: { [pathKey]: file, content } }),
  edit: (file, oldString, newString) => ({ tool: 'edit', input: { [pathKey]: file, oldString, newString } }),
  search: (pattern, path) => ({ tool: 'grep', input: { pattern, path } }),
  addServer: (world, name, command) => configure(world, { mcp: { [name]: { type: 'local', command } } }),
});

export const opencode1 = {
  ...version({ pathKey: 'filePath', shellTool: 'bash', flags: [] }),
  name: 'opencode1',
  package: { name: 'opencode-ai', version: '1.19.5', entry: `../opencode-${PLATFORM}/bin/opencode` },
  delegate: (script) => ({
    tool: 'task',
    input: { description: 'Help out', prompt: cue(script), subagent_type: 'general' },
  }),
  mcp: (server, tool, input) => ({ tool: `${server}_${tool}`, input }),
};

export const opencode2 = {
  ...version({ pathKey: 'path', shellTool: 'shell', flags: ['--standalone', '--auto'] }),
  name: 'opencode2',
  package: { name: '@opencode/cli', version: '2.2.5', entry: `../cli-${PLATFORM}/bin/opencode` },
  /** Its logins are in its database. */
  async signIn(starter, email) {
    const data = JSON.stringify({
      integrationID: 'scripted',
      label: 'ChatGPT',
      value: { ...chatGptLogin(email), methodID: 'oauth' },
    });
    const child = (await starter(OFFLINE))(['api', 'post', '/api/credential', '--standalone', '--data', data]);
    child.stdin.end();
    expect(await once(child, 'exit')).toEqual([0, null]);
  },
  delegate: (script) => ({
    tool: 'subagent',
    input: { description: 'Help out', prompt: cue(script), agent: 'general' },
  }),
  mcp: (server, tool, input) => ({
    tool: 'execute',
    input: { code: `return await tools[${JSON.stringify(server)}].${tool}(${JSON.stringify(input)})` },
  }),
};
