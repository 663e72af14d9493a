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
  configure(world) {
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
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
