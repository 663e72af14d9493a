import { LOGIN_TOKEN } from '../../support/logins.ts';

/** Google's Gemini API. */
const api = {
  path: /^\/v1beta\/models\/[^/]+:streamGenerateContent/,
  isTurn: (body) => body.tools?.length > 0,
  results: (body) =>
    body.contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse: result }) => (result ? [[/call_\w+$/.exec(result.id)[0], result.response]] : [])),
  events({ tool, input, say }, id) {
    const part = tool ? { functionCall: { id, name: tool, args: input } } : { text: say };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};

export const gemini = {
  name: 'gemini',
  package: { name: '@google/gemini-cli', version: '0.72.0', entry: 'bundle/gemini.js' },
  api,
  configure(world, selectedType = 'gemini-api-key') {
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType } },
      tools: { useRipgrep: false },
    };
    world.write('~/.gemini/settings.json', JSON.stringify(settings));
    world.write('~/.gemini/trustedFolders.json', JSON.stringify({ [world.home]: 'TRUST_FOLDER' }));
  },
  // Every tool is approved and every repo is in reach, so whatever is stopped is stopped by ctx.
  launch: (world, url, prompt) => ({
    args: [
      '-p',
      prompt,
      '--model',
      'gemini-2.5-pro',
      '--approval-mode',
      'yolo',
      '--include-directories',
      world.path('~/clients'),
    ],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy', GEMINI_CLI_NO_RELAUNCH: 'true' },
  }),
  shell: (command, dir_path?) => ({ tool: 'run_shell_command', input: { command, dir_path } }),
  read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    tool: 'replace',
    input: { file_path, old_string, new_string, instruction: 'Change the text.' },
  }),
};

/** With Google's sign-in, it talks to Code Assist, which wraps the same API. */
export const signedInGemini = {
  ...gemini,
  api: {
    path: /^\/v1internal:streamGenerateContent/,
    isTurn: ({ request }) => api.isTurn(request),
    results: ({ request }) => api.results(request),
    events: (step, id) => api.events(step, id).map((response) => ({ response })),
    fixedAnswers: {
      '/token': { access_token: LOGIN_TOKEN, expires_in: 3600 },
      '/v1internal:loadCodeAssist': { currentTier: { id: 'standard-tier' }, cloudaicompanionProject: 'scripted' },
    },
  },
  configure: (world) => gemini.configure(world, 'oauth-personal'),
  launch(world, url, prompt, env?) {
    // It checks a browser's sign-in at a fixed address of Google's. This kind names its own server.
    const stored = { type: 'external_account_authorized_user', refresh_token: LOGIN_TOKEN, token_url: `${url}/token` };
    world.write(`${env?.GEMINI_CLI_HOME ?? '~'}/.gemini/oauth_creds.json`, JSON.stringify(stored));
    return {
      args: gemini.launch(world, url, prompt).args,
      env: { CODE_ASSIST_ENDPOINT: url, NO_BROWSER: 'true', GEMINI_CLI_NO_RELAUNCH: 'true' },
    };
  },
};
