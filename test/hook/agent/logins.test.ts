// The agent's login and home are part of a context's identity.
import { randomUUID } from 'node:crypto';
import { beforeEach, describe, expect, it } from 'vitest';
import { claudeSession, read, sendRaw } from '../../support/hook.ts';
import { LOGIN_TOKEN, signIn } from '../../support/logins.ts';
import { setUpWorld } from '../../support/verdicts.ts';
import { API, QUEUE, SHOP, useWorld } from '../../support/world.ts';

const world = useWorld();
beforeEach(() => world.reset());

const submit = (session) => session.send('UserPromptSubmit', { prompt: 'Go on' });
const prompt = (options?) => submit(claudeSession(world, options));
const given = (contexts) => setUpWorld(world, { contexts });
const lists = (claude) => ({ accounts: { claude } });
const commitsAs = (email) => ({ identity: { email } });
const homeAt = (folder) => ({ env: { CLAUDE_CONFIG_DIR: folder } });
const inHome = (folder) => ({ env: { CLAUDE_CONFIG_DIR: world.path(folder) } });
const commandIn = ({ stderr }) => /too: (ctx add .*)/.exec(stderr)[1];

it.each([
  ["another client's address", 'dana@globex.test', {}, true],
  ['that address in capitals, at a subdomain', 'D.Kim@EU.Globex.test', {}, true],
  ["another address beside a client's identity", 'kim@globex.test', { globex: { domains: [] } }, true],
  [
    'the address that only another client commits with',
    'dk.gx@gmail.com',
    { globex: commitsAs('dk.gx@gmail.com') },
    true,
  ],
  ['a login that another client lists', 'dk@gmail.com', { globex: lists(['x@y.test', 'dk@*']) }, true],
  ["one's own login, where the context lists its own", 'dana@home.test', { acme: lists('*@acme.test') }, true],
  ["a shared context's, likewise", 'dk@gmail.com', { acme: lists('*@acme.test'), personal: lists('dk@*') }, true],
  ["another client's, where any address may commit", 'dana@globex.test', { acme: commitsAs('*') }, true],
  ["the context's own", 'dana@acme.test', { globex: lists('dana@acme.test') }, false],
  ["one's own", 'dana@home.test', { globex: lists('dana@home.test') }, false],
  ['a lookalike domain', 'dana@notglobex.test', {}, false],
  ["a provider that a client's identity also has", 'dk@gmail.com', { globex: commitsAs('other@gmail.com') }, false],
  [
    'an address that two clients commit with',
    'dk@gmail.com',
    { globex: commitsAs('dk@gmail.com'), initech: commitsAs('dk@gmail.com') },
    false,
  ],
  [
    "an agency's, whose address the context commits with",
    'dana@globex.test',
    { acme: commitsAs('dana@globex.test') },
    false,
  ],
  ['one that a shared context lists', 'dana@globex.test', { personal: lists('*@globex.test') }, false],
  ['any, where another client takes any', 'dk@gmail.com', { globex: lists('*') }, false],
])('%s', async (_, login, contexts, isStopped) => {
  given(contexts);
  signIn(world, 'claude', login);
  const { status, stderr, stdout } = await prompt();
  expect({ status, isTold: stderr.includes('prompt.login'), stdout }).toEqual({
    status: isStopped ? 2 : 0,
    isTold: isStopped,
    stdout: '',
  });
});

it('gives one command that makes a login serve both, and stores no token', async () => {
  signIn(world, 'claude', 'dana@globex.test');
  const session = claudeSession(world);
  expect((await session.start()).warning).toMatch(/^(?!.*globex).*its prompts will be stopped/is);
  expect((await session.send('PreCompact', { trigger: 'manual' })).status).toBe(2);
  world.must(commandIn(await submit(session)));
  expect([(await submit(session)).status, (await prompt({ from: SHOP })).status]).toEqual([0, 0]);
  signIn(world, 'claude', 'dana@acme.test');
  expect((await submit(session)).status).toBe(0);
  expect(world.sh(`grep -r ${LOGIN_TOKEN} ~/.local/state/ctx`).status).toBe(1);
});

it('warns once in a shared context, and names nobody', async () => {
  signIn(world, 'claude', 'dana@globex.test');
  const session = claudeSession(world, { from: QUEUE });
  expect(await submit(session)).toMatchObject({ status: 0, warning: expect.stringMatching(/^(?!.*globex).*login/is) });
  expect(await submit(session)).toMatchObject({ status: 0, stdout: '' });
});

it('keeps a session that started nowhere from taking up a client', async () => {
  signIn(world, 'claude', 'dana@globex.test');
  const session = claudeSession(world, { from: '~' });
  expect((await submit(session)).status).toBe(0);
  for (const _ of [1, 2])
    expect((await session.before(read(world.path(`${API}/README.md`)))).stderr).toMatch(
      /^(?!.*globex).*prompt\.login/is,
    );
  expect(await session.passes(read(world.path(`${SHOP}/README.md`)))).toBe(true);
});

describe('a hidden login', () => {
  it.each([
    [{ env: { ANTHROPIC_API_KEY: 'dummy' } }, {}],
    [{ env: { CLAUDE_CODE_USE_BEDROCK: '1' } }, {}],
    [{}, { [`${API}/.claude/settings.json`]: '\ufeff{"apiKeyHelper": "pass show key"}\r\n' }],
    [{}, { '~/.claude/settings.json': '{"env": {"CLAUDE_CODE_OAUTH_TOKEN": "dummy"}}' }],
    [{}, { '~/.claude.json': '{"oauthAcc' }],
  ])('with %j and %j is unknown, which is said once if the context lists one', async (options, files) => {
    signIn(world, 'claude', 'dana@globex.test');
    setUpWorld(world, { files });
    expect(await prompt(options)).toMatchObject({ status: 0, stdout: '' });
    given({ acme: lists('*@acme.test') });
    const session = claudeSession(world, options);
    expect(await submit(session)).toMatchObject({ status: 0, warning: expect.stringContaining('login is unknown') });
    expect((await submit(session)).stdout).toBe('');
  });

  it('is not hidden by a switch that is off, or by a key that the user refused', async () => {
    const state = { oauthAccount: { emailAddress: 'dana@globex.test' }, customApiKeyResponses: { rejected: ['mmy'] } };
    world.write('~/.claude.json', JSON.stringify(state));
    const env = { CLAUDE_CODE_USE_VERTEX: '0', ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_ENTRYPOINT: 'cli' };
    expect((await prompt({ env })).status).toBe(2);
  });
});

describe('a home', () => {
  it("must be the context's own, however that is spelled", async () => {
    world.must('mkdir ~/.claude-a; ln -s .claude-a ~/link');
    given({ acme: homeAt('~/.claude-a/') });
    expect((await prompt()).stderr).toContain('CLAUDE_CONFIG_DIR=~/.claude-a claude');
    expect((await prompt(inHome('~/link'))).status).toBe(0);
  });

  it("must not be another client's, until one command shares it and its login", async () => {
    given({ globex: homeAt('~/.claude-g') });
    signIn(world, 'claude', 'dana@globex.test', '~/.claude-g');
    expect((await prompt()).status).toBe(0);
    world.must(commandIn(await prompt(inHome('~/.claude-g'))));
    for (const from of [API, SHOP]) expect((await prompt({ from, ...inHome('~/.claude-g') })).status).toBe(0);
  });

  it("may be a shared context's, or nobody's", async () => {
    given({ personal: homeAt('~/.claude-p'), globex: homeAt('~/.claude') });
    for (const options of [inHome('~/.claude-p'), inHome('~/other'), {}])
      expect((await prompt(options)).status).toBe(0);
  });

  it('is taken from the transcript where the variable is hidden', async () => {
    signIn(world, 'claude', 'dana@globex.test', '~/second');
    const transcript_path = world.path('~/second/projects/-api/1.jsonl');
    expect((await claudeSession(world).send('UserPromptSubmit', { prompt: 'Hi', transcript_path })).status).toBe(2);
  });
});

describe('the other clients', () => {
  const PAYLOADS = {
    codex: { hook_event_name: 'UserPromptSubmit' },
    gemini: { hook_event_name: 'BeforeAgent' },
    copilot: { timestamp: 1 },
    cursor: { hook_event_name: 'beforeSubmitPrompt', cursor_version: '3', user_email: 'dana@globex.test' },
    opencode: { hook_event_name: 'UserPromptSubmit' },
  };
  async function answer(agent, env = {}, fields = {}) {
    const payload = { session_id: randomUUID(), cwd: world.path(API), prompt: 'Go on', ...PAYLOADS[agent], ...fields };
    const { status, stderr, said } = await sendRaw(world, JSON.stringify(payload), { agent, env });
    return status === 2 ? { refusal: stderr, ...said } : said;
  }
  const reason = expect.stringContaining('prompt.login');
  beforeEach(() => {
    given({ globex: { accounts: { github: 'dana-gx' }, env: { XDG_DATA_HOME: '~/gx' } } });
    for (const client of ['codex', 'gemini', 'opencode']) signIn(world, client, 'dana@globex.test');
    signIn(world, 'copilot', 'Dana-GX');
  });

  it('are each stopped in their own form', async () => {
    expect(await answer('codex', { OPENAI_API_KEY: 'dummy' })).toEqual({ refusal: reason });
    expect(await answer('gemini')).toEqual({ refusal: reason });
    expect(await answer('copilot')).toMatchObject({ decision: 'block', reason });
    expect(await answer('cursor')).toEqual({ continue: false, user_message: reason });
    expect(await answer('opencode', { XDG_DATA_HOME: world.path('~/gx') })).toMatchObject({ denial: reason });
  });

  it.each([
    ['codex', { CODEX_API_KEY: 'dummy' }, {}],
    ['codex', {}, { '~/.codex/config.toml': 'cli_auth_credentials_store = "keyring"' }],
    ['codex', {}, { '~/.codex/config.toml': 'model_provider = "proxy"' }],
    ['gemini', { GEMINI_API_KEY: 'dummy' }, {}],
    ['gemini', {}, { '~/.gemini/settings.json': '{"security": {"auth": {"selectedType": "vertex-ai"}}}' }],
    ['copilot', { GH_TOKEN: 'dummy' }, {}],
    ['opencode', {}, {}],
  ])('%s with %j and %j does not use that login', async (agent, env, files) => {
    setUpWorld(world, { files });
    expect(await answer(agent, env)).toEqual({});
  });

  it('ignore a key that the client would not use', async () => {
    world.write('~/.gemini/settings.json', '{"security": {"auth": {"selectedType": "oauth-personal"}}}');
    expect((await answer('gemini', { GEMINI_API_KEY: 'dummy' })).refusal).toEqual(reason);
    world.write('~/rollout.jsonl', '{"type":"session_meta","payload":{"source":"cli"}}\n');
    const fields = { transcript_path: world.path('~/rollout.jsonl') };
    expect((await answer('codex', { CODEX_API_KEY: 'dummy' }, fields)).refusal).toEqual(reason);
  });

  it.each([
    [{ provider: 'scripted' }, {}, true],
    [{ provider: 'anthropic' }, {}, false],
    [{ provider: 'scripted' }, { OPENCODE_AUTH_CONTENT: '{"scripted": {"type": "api", "key": "dummy"}}' }, false],
    [{ account: 'dana@globex.test' }, {}, true],
    [{ account: 'dana@acme.test' }, {}, false],
  ])("take OpenCode's login from %j with %j", async (fields, env, isStopped) => {
    expect((await answer('opencode', env, fields)).denial).toEqual(isStopped ? reason : undefined);
  });

  it("refuse the start of Cursor's session too, and still brief it", async () => {
    const start = (user_email) => answer('cursor', {}, { hook_event_name: 'sessionStart', user_email });
    const briefed = { additional_context: expect.stringContaining('acme-api') };
    expect(await start('dana@globex.test')).toEqual({ continue: false, user_message: reason, ...briefed });
    expect(await start('dana@acme.test')).toEqual(briefed);
  });

  it("do not take Copilot CLI's login for VS Code's", async () => {
    expect(await answer('copilot', {}, { hook_event_name: 'UserPromptSubmit' })).toEqual({});
  });
});
