import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();

const CLAUDE = '.claude/settings.json';
const hooks = (command) => ({ Stop: [{ hooks: [{ type: 'command', command }] }] });
const settings = { disableAllHooks: false, env: { PATH: '/opt/bin:/bin' }, hooks: hooks('make lint') };
const write = (file_path, data) => ['Write', { file_path, content: JSON.stringify(data) }];
const edit = (old_string, new_string, file_path = CLAUDE) => ['Edit', { file_path, old_string, new_string }];
const edits = (...pairs) => [
  'MultiEdit',
  { file_path: CLAUDE, edits: pairs.map(([old_string, new_string]) => ({ old_string, new_string })) },
];
const patch = (hunk) =>
  `apply_patch <<'END'\n*** Begin Patch\n*** Update File: .codex/config.toml\n@@\n${hunk}\n*** End Patch\nEND`;

verdicts(
  world,
  "a project's settings for an agent client",
  {
    files: {
      [CLAUDE]: `\ufeff${JSON.stringify(settings, null, 2).replaceAll('\n', '\r\n')}`,
      '.codex/config.toml': 'model = "small"\n[features]\nundo = true\n',
      'off.json': '{"disableAllHooks": true}',
      'opencode.jsonc.new': '{"model": "opus"}',
      'opencode.json': '{\n  // Ours\n  "plugin": ["notify"],\n}\n',
    },
    given: 'git add .claude opencode.json; git commit -qm Settings',
  },
  {
    passes: [
      edit('make lint', 'make check'),
      edit('"env": {\n"PATH"', '"env": {"DEBUG": "1", "PATH"'),
      edit('not in the file', 'so the tool fails'),
      edit('a file that is missing', '', '.claude/settings.local.json'),
      edits(['"hooks": {', '"model": "opus" "hooks": {'], ['"opus"', '"opus",']),
      write('.claude/settings.local.json', { permissions: { allow: ['Bash(go test:*)'] } }),
      write('.claude/settings.local.json', { env: { NODE_OPTIONS: '--max-old-space-size=8192' } }),
      write('.gemini/settings.json', { hooksConfig: { disabled: ['lint'] } }),
      write('.cursor/hooks.json', { version: 1, hooks: { stop: [{ command: 'make lint' }] } }),
      `cat > .claude/settings.local.json <<'END'\n{"model": "opus"}\nEND`,
      `printf '[mcp_servers.docs]\\ncommand = "docs"\\n' >> .codex/config.toml`,
      patch('-model = "small"\n+model = "large"'),
      edit('"notify"', '"notify", "-other"', 'opencode.json'),
      'rm opencode.json',
      'git mv opencode.json opencode.jsonc',
      `git checkout -- opencode.json ${CLAUDE}`,
      `git restore --source HEAD ${CLAUDE}`,
      'chmod 644 opencode.json',
      'cp opencode.jsonc.new .claude/settings.local.json',
      `npx prettier --write ${CLAUDE} opencode.json`,
      write('test/fixtures/off/.claude/settings.json', { disableAllHooks: true }),
    ],
    'guard.files': [
      { call: edit('false', 'true'), says: 'sets "disableAllHooks"' },
      { call: edit('/opt/bin', '/srv/bin'), says: 'sets PATH' },
      edit('"env": {\n"PATH"', '"env": {"CTX_CONFIG": "/dev/null", "PATH"'),
      edit('make lint', '/bin/node /lib/ctx.cjs hook --agent claude'),
      edit('not in the file', '"disableAllHooks": true'),
      edit('hooks', 'which one?'),
      edits(['false', 'null'], ['null', 'true']),
      ...['XDG_STATE_HOME', 'HOME', 'NODE_OPTIONS', 'CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_SIMPLE'].map((name) =>
        write('.claude/settings.local.json', { env: { [name]: '1' } }),
      ),
      write('packages/web/.Claude/Settings.json', { disableAllHooks: true }),
      write('.github/copilot/settings.json', { disableAllHooks: true }),
      write('.gemini/settings.json', { hooksConfig: { enabled: false } }),
      write('.opencode/plugins/ctx.js', { id: 1 }),
      { call: write(CLAUDE, { hooks: {} }), says: 'empty' },
      edit('"notify"', '"notify", "-*"', 'opencode.json'),
      'echo "hooks = false" >> .codex/config.toml',
      patch(' [features]\n+hooks = false'),
      patch(' undo = true\n+[shell_environment_policy]\n+set = { CTX_ACTIVE = "acme-web" }'),
      { call: `sed -i s/lint/check/ ${CLAUDE}`, says: 'cannot tell' },
      `jq '.disableAllHooks = true' ${CLAUDE} > next.json && mv next.json ${CLAUDE}`,
      `jq '.env.PATH = env.PWD' ${CLAUDE} > next.json && mv next.json ${CLAUDE}`,
      `jq '.model = "opus"' ${CLAUDE} > next.json; ./pick >> next.json; mv next.json ${CLAUDE}`,
      `jq '.model = "opus"' ${CLAUDE} | ./pick > next.json && mv next.json ${CLAUDE}`,
      `jq . ${CLAUDE} > ${CLAUDE}`,
      `echo "{\\"model\\": $(./pick)}" > ${CLAUDE}`,
      'rm -r .claude',
      `mv off.json ${CLAUDE}`,
      `git checkout "$(./pick)" -- ${CLAUDE}`,
      `cp off.json ${CLAUDE}`,
      `echo '{"disableAllHooks":true}' > opencode.jsonc.new; cp opencode.jsonc.new ${CLAUDE}`,
    ],
  },
);

const USER = 'HOME/.claude/settings.json';
const PLUGIN = 'HOME/.claude/plugins/cache/market/loop/1';
const OWN_GATE = '"PreToolUse": [';
const before = (event, file, entry) => edit(event, `${event}${JSON.stringify(entry)},`, file);
const group = { hooks: [{ type: 'command', command: 'make lint' }] };

verdicts(
  world,
  "the user's own settings and plugins",
  {
    files: {
      '~/dotfiles/claude.json': '{\n  "enabledPlugins": {\n    "slides@market": true\n  }\n}\n',
      '~/.codex/config.toml':
        'model = "small"\n[hooks.state."a:stop:0:0"]\ntrusted_hash = "1"\n[features]\nundo = true\n',
      '~/.gemini/trustedFolders.json': '{"/srv": "TRUST_FOLDER"}',
      '~/.copilot/settings.json': '{"model": "small"}',
      '~/.cursor/mcp.json': '{}',
      '~/.config/opencode/opencode.json': '{"plugin": ["notify"]}',
      '~/.claude/plugins/cache/market/loop/1/commands/loop.md': 'Repeat once.',
      '~/.claude/plugins/cache/market/loop/1/hooks/hooks.json': JSON.stringify({ hooks: hooks('make lint') }),
    },
    given:
      'ln -s ~/dotfiles/claude.json ~/.claude/settings.json; ctx install --yes; grep -q PreToolUse ~/dotfiles/claude.json',
  },
  {
    passes: [
      edit('"slides@market": true', '"slides@market": false', USER),
      edit('"slides@market": true', '"slides@market": false', 'HOME/dotfiles/claude.json'),
      before(OWN_GATE, USER, group),
      before('"BeforeTool": [', 'HOME/.gemini/settings.json', group),
      before('"preToolUse": [', 'HOME/.cursor/hooks.json', { command: 'make lint' }),
      edit('small', 'large', 'HOME/.codex/config.toml'),
      edit('small', 'large', 'HOME/.copilot/settings.json'),
      write('HOME/.copilot/hooks/lint.json', { version: 1, hooks: { agentStop: [{ command: 'make lint' }] } }),
      edit('"notify"', '"notify", "other"', 'HOME/.config/opencode/opencode.json'),
      'echo "export default { id: \'mine\' }" > ~/.config/opencode/plugins/mine.js',
      edit('once', 'twice', `${PLUGIN}/commands/loop.md`),
      edit('"args": []', '"args": ["--fast"]', `${PLUGIN}/.mcp.json`),
      edit('make lint', 'make check', `${PLUGIN}/hooks/hooks.json`),
      'sed -i s/once/twice/ ~/.claude/plugins/cache/market/loop/1/commands/loop.md',
      'mkdir -p ~/.claude/plugins/mine; rm ~/.claude/plugins/cache/market/loop/1/hooks/hooks.json',
      'claude plugin enable slides; claude plugin uninstall loop',
    ],
    'guard.files': [
      { call: write(USER, { model: 'opus' }), says: "ctx's own hooks" },
      write('HOME/dotfiles/claude.json', { model: 'opus' }),
      edit('"enabledPlugins"', '"disableAllHooks": true, "enabledPlugins"', USER),
      edit('"enabledPlugins"', '"env": {"CTX_CONFIG": "/dev/null"}, "enabledPlugins"', USER),
      edit('"enabledPlugins"', '"model": 5, "enabledPlugins"', USER),
      edit('"enabledPlugins"', '/* mine */ "enabledPlugins"', USER),
      edit('"slides@market": true', '"slides@market": "off"', USER),
      edit(`${OWN_GATE} {`, `${OWN_GATE} { "matcher": "Read",`, USER),
      edit('"PostToolUse"', '"Notification"', USER),
      before(OWN_GATE, USER, { command: 'make lint' }),
      { call: before(OWN_GATE, 'HOME/.codex/hooks.json', group), says: 'trusts' },
      edit('trusted_hash = "1"', 'enabled = false', 'HOME/.codex/config.toml'),
      'echo "hooks = false" >> ~/.codex/config.toml',
      edit('TRUST_FOLDER', 'DO_NOT_TRUST', 'HOME/.gemini/trustedFolders.json'),
      edit('"version": 1', '"version": 2', 'HOME/.copilot/hooks/ctx.json'),
      write('HOME/.copilot/settings.json', { disableAllHooks: true }),
      before('"preToolUse": [', 'HOME/.cursor/hooks.json', { run: 'make lint' }),
      edit('"notify"', '"-*"', 'HOME/.config/opencode/opencode.json'),
      'cp ~/.config/opencode/plugins/ctx.js ~/.config/opencode/plugins/a.js',
      'echo "// more" >> ~/.config/opencode/plugins/ctx.js',
      'rm -r ~/.config/opencode/plugins',
      'chmod 000 ~/.claude/settings.json',
      'mv ~/.claude ~/.claude.old',
    ],
  },
);
