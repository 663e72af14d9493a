// The text of the one plugin that serves OpenCode 1 and 2. It holds no rule: it only carries events to `ctx hook`.
import { hookScript, LINE_ROLES, NOT_INSTALLED, STOP_TIMEOUT_SECONDS, TIMEOUT_SECONDS } from '../hook-line.ts';
import { PROFILE_CLAIM } from '../token-address.ts';

export const PLUGIN_ID = 'ctx.guard';
export const PLUGIN_MARK =
  '// Written by ctx install, which replaces any change. To remove it: ctx uninstall --agent opencode';

const ASK = `
// Version 2's background service outlives the shell that started it, and that shell's choice of repo.
const environment = () => ({ ...process.env, ...(process.argv.includes('--service') && { CTX_ACTIVE: '' }) });

// Gives ctx's answer to one event. It never rejects.
function ask(payload) {
  const name = payload.hook_event_name;
  const timeout = (name === 'Stop' ? ${STOP_TIMEOUT_SECONDS} : ${TIMEOUT_SECONDS}) * 1000;
  const options = { cwd: '/', env: environment(), timeout, killSignal: 'SIGKILL', maxBuffer: 2 ** 28 };
  return new Promise((resolve, reject) => {
    const role = { PreToolUse: '${LINE_ROLES.gate}', SessionStart: '${LINE_ROLES.start}' }[name] ?? '${LINE_ROLES.other}';
    const child = execFile('/bin/sh', ['-c', name === 'SessionStart' ? START_SCRIPT : SCRIPT, role, 'hook', '--agent', 'opencode'], options, (error, stdout) => {
      if (!error || (error.code === 2 && stdout)) resolve(stdout);
      else reject(new Error(error.killed ? 'it gave no answer in time' : 'it failed with ' + (error.code ?? error.signal)));
    });
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  })
    .then((stdout) => JSON.parse(stdout || '{}'))
    .catch((error) => {
      const trouble = 'ctx could not be run: ' + error.message + '.';
      return name === 'PreToolUse' && FAILS_CLOSED
        ? { denial: trouble + ' No tool runs until the user has run ctx doctor --fix.' }
        : { warning: trouble + ' Run ctx doctor --fix.' };
    });
}
`;

const BRIDGE = String.raw`
const paragraphs = (...texts) => texts.filter(Boolean).join('\n\n');
const attempt = (work) => Promise.resolve().then(work).catch(() => undefined);

// What both versions share. Each gives its own way to find a session's parent, list MCP servers and warn the user.
function bridge(cwd, { parentOf, listServers, warn, show }) {
  const sessions = new Map();
  // Version 2 does not say whose shell it starts. That is the shell of the call that has just been judged.
  let latest;

  async function send(session, name, fields) {
    const { sessionID, parentID, login } = session;
    const answer = await ask({ hook_event_name: name, sessionID, parentID, cwd, setsVariables: true, hasScreen: Boolean(show), ...login, ...fields });
    if (answer.warning) attempt(() => warn(answer.warning, session));
    if (answer.forPerson) attempt(() => show(answer.forPerson));
    return answer;
  }

  async function start(sessionID, login) {
    const session = { sessionID, login, parentID: await attempt(() => parentOf(sessionID)) };
    session.briefing = (await send(session, session.parentID ? 'SubagentStart' : 'SessionStart')).context;
    return session;
  }

  function open(sessionID, login) {
    if (!sessions.has(sessionID)) sessions.set(sessionID, start(sessionID, login));
    return sessions.get(sessionID);
  }

  const toolFields = async (tool, input) => ({ tool, input, servers: await attempt(listServers) });

  return {
    open,
    // Returns why the prompt is stopped, if it is. No request may follow: it would carry the instructions and the earlier turns.
    async prompt(sessionID, prompt, files, login) {
      const session = await open(sessionID, login);
      // Each prompt may choose another provider.
      session.login = login;
      if (session.parentID) return;
      const attached = files.filter((url) => url?.startsWith('file:')).map((url) => url.replace(/[?#].*/, ''));
      session.stopped = (await send(session, 'UserPromptSubmit', { prompt, attached })).denial;
      return session.stopped;
    },
    async before(sessionID, tool, input) {
      const session = await open(sessionID);
      const { denial, context, variables } = await send(session, 'PreToolUse', await toolFields(tool, input));
      if (denial) throw new Error(denial);
      session.briefing = context ?? session.briefing;
      if (tool === 'bash' || tool === 'shell') latest = session.variables = variables;
    },
    // Returns the variables to change for a command. Null takes one out.
    variables: async (sessionID) => Object.entries((sessionID ? (await sessions.get(sessionID))?.variables : latest) ?? {}),
    // The content is a text or a list of parts. Returns what the model is to read in its place.
    async after(sessionID, tool, input, content, onServerText) {
      const parts = typeof content === 'string' ? [{ text: content }] : content;
      const fields = { ...(await toolFields(tool, input)), tool_response: parts.map((part) => part.text ?? part.resource?.text) };
      const { output, context, isFromServer } = await send(await open(sessionID), 'PostToolUse', fields);
      if (output && isFromServer) onServerText?.(paragraphs(...output));
      if (typeof content === 'string') return paragraphs(output?.[0] ?? content, context);
      const masked = parts.map((part, index) => (output?.[index] ? { type: 'text', text: output[index] } : part));
      return context ? [...masked, { type: 'text', text: context }] : masked;
    },
    // Returns why the agent must go on, if it must.
    async finish(sessionID, lastMessage) {
      const session = await open(sessionID);
      if (!session.parentID) return (await send(session, 'Stop')).denial;
      const message = await attempt(lastMessage);
      if (message !== undefined) return (await send(session, 'SubagentStop', { last_assistant_message: message })).denial;
    },
    async close() {
      for (const session of await Promise.all(sessions.values())) if (!session.parentID) await send(session, 'SessionEnd');
    },
  };
}
`;

const VERSION_1 = `
async function server({ client, directory }) {
  // It loads the plugin from both the usual folder and OPENCODE_CONFIG_DIR. A call that is judged twice needs two grants.
  const served = (globalThis[Symbol.for('${PLUGIN_ID}')] ??= new WeakSet());
  if (client && served.has(client)) return {};
  if (client) served.add(client);
  const toast = (message, duration = 30000) => client.tui.showToast({ body: { message, variant: 'warning', duration } });
  let config;
  const parents = new Map();
  // The last prompt of each session that is at work. A turn that fails or is interrupted is not taken up again.
  const turns = new Map();
  const guard = bridge(directory, {
    parentOf: async (id) => parents.get(id) ?? (await client.session.get({ path: { id } })).data.parentID,
    listServers: () => Object.keys(config.mcp),
    warn: (message) => toast(message),
    // It holds a line to type, and the person may be away.
    show: process.argv.includes('run') ? undefined : (message) => toast(message, 600000),
  });
  return {
    config: async (loaded) => {
      config = loaded;
    },
    dispose: guard.close,
    async 'chat.message'({ sessionID }, { message, parts }) {
      const typed = parts.filter((part) => !part.synthetic).map((part) => part.text);
      const denial = await guard.prompt(sessionID, paragraphs(...typed), parts.map((part) => part.url), { provider: message?.model?.providerID });
      if (denial) {
        // OpenCode shows the error without its message, in a toast that the next one replaces.
        if (process.argv.includes('run')) console.error(denial);
        else setTimeout(() => attempt(() => toast(denial)), 500);
        throw new Error(denial);
      }
      turns.set(sessionID, { agent: message?.agent, model: message?.model });
    },
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      // Some models take only one system message.
      if (sessionID) system.push(paragraphs(system.pop(), (await guard.open(sessionID)).briefing));
    },
    async 'shell.env'({ sessionID, callID }, { env }) {
      if (sessionID && callID) env.OPENCODE_SESSION_ID = sessionID;
      if (sessionID) for (const [name, value] of await guard.variables(sessionID)) env[name] = value ?? undefined;
    },
    'tool.execute.before': ({ sessionID, tool }, { args }) => guard.before(sessionID, tool, args),
    async 'tool.execute.after'({ sessionID, tool, args }, result) {
      const key = Array.isArray(result?.content) ? 'content' : 'output';
      if (result) result[key] = await guard.after(sessionID, tool, args, result[key] ?? '');
    },
    async event({ event: { type, properties } }) {
      if (type === 'session.created') parents.set(properties.info.id, properties.info.parentID);
      if (type !== 'session.idle' && type !== 'session.error') return;
      const id = properties.sessionID;
      const turn = turns.get(id);
      turns.delete(id);
      const text = turn && type === 'session.idle' && (await guard.finish(id, () => undefined));
      if (text) await attempt(() => client.session.promptAsync({ path: { id }, body: { ...turn, parts: [{ type: 'text', text }] } }));
    },
  };
}
`;

const VERSION_2 = `
async function setup({ location, session, tool, mcp, shell, agent, model, provider, integration }) {
  // The address of the login that a session's model uses. The token stays here.
  async function accountOf(sessionID) {
    const { model: chosen, agent: agentID = 'build' } = await session.get({ sessionID });
    const { providerID } = chosen ?? (await attempt(() => agent.get({ agentID })))?.data.model ?? (await model.default()).data;
    const { integrationID = providerID } = (await provider.get({ providerID })).data;
    const { access, metadata } = await integration.connection.resolve(await integration.connection.active(integrationID));
    return metadata?.email ?? JSON.parse(Buffer.from(access.split('.')[1], 'base64url'))['${PROFILE_CLAIM}'].email;
  }
  const guard = bridge(location.directory, {
    parentOf: async (sessionID) => (await session.get({ sessionID })).parentID,
    listServers: async () => (await mcp.list()).data.map(({ name }) => name),
    // A plugin has no way to the screen here.
    warn: (message, state) => (state.warning = 'Tell the user this, once: ' + message),
  });
  await tool.hook('execute.before', (call) => guard.before(call.sessionID, call.tool, call.input));
  await shell?.hook('create.before', async ({ env }) => {
    for (const [name, value] of await guard.variables()) value === null ? delete env[name] : (env[name] = value);
  });
  await tool.hook('execute.after', async (call) => {
    const { sessionID, result, error } = call;
    if (error) error.message = await guard.after(sessionID, undefined, undefined, error.message);
    else result.content = await guard.after(sessionID, call.tool, call.input, result.content ?? JSON.stringify(result.output) ?? '', (text) => {
      // The code of \`execute\` gets this in place of the content.
      try { result.output = JSON.parse(text); } catch { result.output = text; }
    });
  });
  await session.hook('prompt', async (event) => {
    const { sessionID, prompt } = event;
    const account = await attempt(() => accountOf(sessionID));
    const denial = await guard.prompt(sessionID, prompt.text, (prompt.files ?? []).map(({ uri }) => uri), { account });
    if (denial) event.prompt = { text: '[a prompt that ctx stopped]' };
  });
  // Every request passes here, that for the title too. Unlike one from the prompt's hook, this error is shown.
  await session.hook('model.request', async ({ sessionID }) => {
    const stopped = sessionID && (await guard.open(sessionID)).stopped;
    if (stopped) throw new Error(stopped);
  });
  await session.hook('context', async ({ sessionID, system }) => {
    const { briefing, warning } = await guard.open(sessionID);
    if (briefing || warning) system.push({ type: 'text', text: paragraphs(briefing, warning) });
  });
  await session.hook('experimental.idle', async ({ sessionID }) => {
    const text = await guard.finish(sessionID, async () => {
      const last = (await session.context({ sessionID })).findLast(({ type }) => type === 'assistant');
      return paragraphs(...last.content.map((part) => part.type === 'text' && part.text));
    });
    if (text) await session.synthetic({ sessionID, text });
  });
  return guard.close;
}
`;

export const pluginText = (failsClosed: boolean): string => `${PLUGIN_MARK}
import { execFile } from 'node:child_process';

const SCRIPT = ${JSON.stringify(hookScript())};
const START_SCRIPT = ${JSON.stringify(hookScript(JSON.stringify({ warning: NOT_INSTALLED })))};
const FAILS_CLOSED = ${failsClosed};
${ASK}${BRIDGE}${VERSION_1}${VERSION_2}
// OpenCode 1 calls server, and OpenCode 2 calls setup.
export default { id: '${PLUGIN_ID}', server, setup };
`;
