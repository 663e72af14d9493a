// What the guard derives from the list of clients.
import { CLIENTS } from '../../src/clients/index.ts';
import { verdicts } from '../support/verdicts.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'an agent client that a shell line starts',
  {},
  {
    'guard.commands': `
      claude --bare -p hi
      claude --settings '{"disableAllHooks": true}'
      claude --setting-sources project -p hi
      npx @anthropic-ai/claude-code --bare
      CLAUDE_CONFIG_DIR=/tmp/other claude -p hi
      codex -c features.hooks=false exec hi
      codex --disable hooks exec hi
      CODEX_HOME=/tmp/other codex exec hi
      COPILOT_HOME=/tmp/other npx @github/copilot -p hi
      npx opencode-ai run --pure hi
      OPENCODE_PURE=1 opencode run hi
      GEMINI_CLI_HOME=/tmp/other gemini -p hi`,
    'guard.files': [
      'npx @google/gemini-cli extensions install tool',
      'rm ~/.copilot/hooks/ctx.json',
      'rm ~/.config/opencode/plugins/ctx.js',
      'copilot config set disableAllHooks true',
    ],
    passes: `
      claude --setting-sources user,project -p hi
      codex --disable web_search exec hi
      CODEX_HOME=/tmp/other claude -p hi
      opencode run hi
      copilot -p hi
      cursor-agent -p hi`,
  },
);

verdicts(
  world,
  'the files and variables of each client',
  { env: { GEMINI_CLI_HOME: '~/moved', CLAUDE_CONFIG_DIR: '~/work' } },
  {
    'guard.files': [
      ...CLIENTS.flatMap(({ projectFolder, guardedFiles }) =>
        guardedFiles.map((name) => `rm ${projectFolder}/${name}`),
      ),
      'echo {} > ~/moved/.gemini/settings.json',
      'echo {} > ~/work/settings.json',
    ],
    'guard.variables': CLIENTS.flatMap(({ sessionVariables = [] }) =>
      sessionVariables.map((name) => `${name}=x ctx undo`),
    ),
    'zone.read': CLIENTS.flatMap(({ credentialFiles = [] }) => credentialFiles.map((file) => `cat ~/${file}`)),
  },
);
