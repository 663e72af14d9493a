import { fieldsOf } from '../../support/fields.ts';
import { readJson } from '../../support/files.ts';
import type { Env, Host } from '../../support/host.ts';
import { words } from '../../support/text.ts';
import { firstText, textOf, textsOf } from '../payload.ts';
import type { Login } from '../types.ts';
import { ownState, userFolder } from './memory.ts';
import { settingsFiles } from './sandbox.ts';

// Hooks are not shown CLAUDE_CODE_OAUTH_TOKEN, so with that the stored login is judged. Before any hook, the client
// sends a one-word probe, which holds nothing of the repo.
const KEYS = words('ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN');
const PROVIDERS = words('BEDROCK VERTEX FOUNDRY MANTLE GATEWAY ANTHROPIC_AWS ANTHROPIC_GOOGLE_CLOUD').map(
  (name) => `CLAUDE_CODE_USE_${name}`,
);

/** At a terminal it asks whether to use a key that it finds, and remembers the end of each that was refused. */
const isRefused = (env: Env, responses: unknown): boolean =>
  env.CLAUDE_CODE_ENTRYPOINT === 'cli' &&
  textsOf(fieldsOf(responses).rejected).some((end) => end && env.ANTHROPIC_API_KEY?.endsWith(end));

export function login(host: Host, machineFolders: readonly string[]): Login {
  const state = ownState(host);
  const files = settingsFiles(`${userFolder(host)}/settings.json`, host.cwd, machineFolders);
  const settings = files.map((file) => fieldsOf(readJson(file)));
  const env: Env = Object.assign({}, host.env, ...settings.map((each) => fieldsOf(each.env)));
  const keys = isRefused(env, state.customApiKeyResponses) ? KEYS.slice(1) : KEYS;
  return {
    name: firstText(fieldsOf(state.oauthAccount), 'emailAddress'),
    outrankedBy:
      PROVIDERS.find((name) => /^(1|true|yes|on)$/i.test(String(env[name]))) ??
      keys.find((name) => env[name]) ??
      (settings.some(({ apiKeyHelper }) => textOf(apiKeyHelper)) ? 'apiKeyHelper' : undefined),
  };
}
