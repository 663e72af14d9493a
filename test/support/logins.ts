// Made-up logins, in the files where each client keeps them.
import { madeUp } from '../../src/cli/demo/world.ts';

export const LOGIN_TOKEN = madeUp('an agent login', 40);

const jwt = (claims) =>
  [{ alg: 'none' }, claims, LOGIN_TOKEN]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');

/** A ChatGPT sign-in, as OpenCode keeps it. */
export const chatGptLogin = (email) => ({
  type: 'oauth',
  access: jwt({ 'https://api.openai.com/profile': { email } }),
  refresh: LOGIN_TOKEN,
  expires: Date.now() + 86_400_000,
});

const FILES = {
  claude: (name, home) => ({
    [`${home ?? '~'}/.claude.json`]: { oauthAccount: { emailAddress: name } },
    [`${home ?? '~/.claude'}/.credentials.json`]: {
      claudeAiOauth: { accessToken: LOGIN_TOKEN, expiresAt: Date.now() + 86_400_000, scopes: ['user:inference'] },
    },
  }),
  codex(email, home = '~/.codex') {
    const token = jwt({ email, exp: Math.floor(Date.now() / 1000) + 86_400 });
    const tokens = { id_token: token, access_token: token, refresh_token: LOGIN_TOKEN, account_id: 'account-1' };
    return { [`${home}/auth.json`]: { auth_mode: 'chatgpt', tokens, last_refresh: new Date().toISOString() } };
  },
  gemini: (active, home = '~') => ({ [`${home}/.gemini/google_accounts.json`]: { active, old: [] } }),
  opencode: (email) => ({ '~/.local/share/opencode/auth.json': { scripted: chatGptLogin(email) } }),
  copilot: (login, home = '~/.copilot') => ({
    [`${home}/config.json`]: { lastLoggedInUser: { host: 'https://github.com', login } },
  }),
};

/** `home` is the value of the client's variable. */
export function signIn(world, client, name, home?) {
  const comment = client === 'copilot' ? '// This file is managed automatically.\n' : '';
  for (const [file, content] of Object.entries(FILES[client](name, home)))
    world.write(file, comment + JSON.stringify(content));
}
