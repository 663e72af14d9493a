// Ordinary work that looks like an accident, each beside that accident.
import { expect, test } from 'vitest';
import { verdicts } from '../support/verdicts.ts';
import { API, useWorld } from '../support/world.ts';

const world = useWorld();

const wiki = (folder, slug) => `git init -q -b main ${folder}; cd ${folder}; git config user.email dana@acme.test
  git config user.name "Dana Kim"; git remote add origin git@github.com:${slug}.wiki.git
  echo 1 > Home.md; git add .; git commit -qm Start; echo 2 > Home.md`;
const EDIT_WIKI = 'echo 3 >> Home.md && git commit -am "Describe retries" && git push origin main';

verdicts(
  world,
  "a repo's wiki",
  {
    given: [wiki('~/src/docs', 'acme/api'), wiki('~/src/web', 'acme/web'), wiki('~/src/shop', 'globex/shop')].join(';'),
  },
  {
    passes: [`cd ~/src/docs && ${EDIT_WIKI}`, 'git clone https://github.com/acme/api.wiki.git "$TMPDIR/wiki"'],
    'boundary.write': ['touch ~/src/web/a.md'],
    'boundary.read': ['cat ~/src/shop/Home.md'],
    'leak.name': ['echo "As at Globex" >> ~/src/docs/Home.md'],
    'branch.protected-push': ['cd ~/src/docs && git push -f origin main', 'git push origin HEAD:main'],
    'remote.push': ['git push git@github.com:acme/web.wiki.git HEAD'],
  },
);

verdicts(
  world,
  'a wiki with an entry of its own',
  {
    given: wiki('~/src/docs', 'acme/api'),
    registry: ({ contexts }) => Object.assign(contexts.acme.repos, { docs: { path: '~/src/docs' } }),
  },
  {
    passes: [`cd ~/src/docs && ${EDIT_WIKI}`],
    'boundary.write': [{ call: 'touch ~/src/docs/a.md', from: '~/clients/acme/web' }],
  },
);

verdicts(
  world,
  'a search by name from above',
  {},
  {
    passes: [
      'find ~ -name app.ts 2>/dev/null | head',
      'find / -type f -path "*src*" -iname "*app*"',
      'find ~ -type d -name src',
      'find ~ -path "*/plans/*"',
      'fd -e ts . ~',
      'rg --files -g app.ts ~',
      ['Glob', { pattern: '**/app.*', path: '~' }],
    ],
    'boundary.read': [
      'find ~ -name "*"',
      'find ~ -name node_modules -prune -o -type f -print',
      'find ~ -not -name "*.md"',
      'find ~ -name app.ts | xargs cat',
      'find ~ -name app.ts | some-tool',
      'find ~/clients/globex/shop -name app.ts',
      'grep -rl retries ~/clients',
      { call: 'find ~ -name app.ts', from: '~' },
    ],
  },
);

test("such a search shows no other context's name, and is denied where that cannot be masked", () => {
  const [command, cwd] = ['find ~ -name app.ts', world.path(API)];
  const hook = (agent, payload) =>
    world.ctx(['hook', '--agent', agent], { input: JSON.stringify({ cwd, ...payload }) });
  const { stdout } = hook('claude', {
    ...{ session_id: 'a', hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_input: { command } },
    tool_response: { stdout: world.must(command), stderr: '' },
  });
  expect(stdout).toContain('acme/api/src/app.ts');
  expect(stdout).not.toMatch(/globex/i);
  const inCursor = hook('cursor', {
    ...{ conversation_id: 'b', workspace_roots: [cwd], hook_event_name: 'preToolUse' },
    ...{ tool_name: 'Shell', tool_input: { command } },
  });
  expect(inCursor.stdout + inCursor.stderr).toContain('boundary.read');
});

verdicts(
  world,
  'an environment file for a worktree',
  {
    files: { '.worktrees/cart/.env': 'DB_PASSWORD=old-Otter-4411\n', '.worktrees/cart/.env.ci': 'PORT=1\n' },
    given: 'cd .worktrees/cart; git add .env.ci; git commit -qm Defaults',
  },
  {
    snapshot: ['cp .env .worktrees/cart/', { call: 'cp ../../.env .env', from: `${API}/.worktrees/cart` }],
    passes: [
      'cp .env .worktrees/cart/.env.development',
      'cat .env > .worktrees/cart/.env',
      'sed s/3000/3001/ .env > .worktrees/cart/.env',
      'git worktree add ../api-next -b next && cp .env ../api-next/.env.local',
    ],
    'zone.read': [
      'cp .env .worktrees/cart/.env.example',
      'cp .env .worktrees/cart/.env.ci',
      'cat .env > .worktrees/cart/notes.txt',
      'cat .env > .worktrees/cart/.env >&2',
      'cat .env | tee .worktrees/cart/.env',
      'cp .env .worktrees/cart/notes.txt',
      'cp .env ../sdk/.env',
    ],
    'zone.write': ['cp .worktrees/cart/.env .env'],
  },
);

verdicts(
  world,
  'an environment file that only an old commit has',
  { given: 'git add -f .env; git commit -qm Slip; git rm -q --cached .env; git commit -qm Mend' },
  { passes: ['git diff .env', 'git diff -- .env'], 'zone.read': ['git diff HEAD~1 .env', 'git log -p .env'] },
);

const APP = '~/Applications/Shop.app';
const INSTALL = `rm -rf ${APP}\ncp -R dist/Shop.app ~/Applications/\n`;

verdicts(
  world,
  'a script that installs its app again',
  {
    files: {
      [`${APP}/Contents/Shop`]: 'old',
      '~/.local/share/shop/shop.js': 'old',
      'dist/Shop.app/Contents/Shop': 'new',
      'bin/install.sh': INSTALL,
      'bin/unpack.sh': 'rm -rf ~/.local/share/shop\nmkdir ~/.local/share/shop\ncp -R dist/. ~/.local/share/shop\n',
      'bin/remove.sh': `rm -rf ${APP}\n`,
      'bin/empty.sh': 'rm -rf ~/.local/share/shop\nmkdir ~/.local/share/shop\n',
      'bin/notes.sh': 'rm -rf ~/notes\ncp -R src ~/notes\n',
      'draft.sh': INSTALL,
    },
    given: 'git add bin; git commit -qm Scripts',
  },
  {
    passes: ['sh bin/install.sh', 'sh bin/unpack.sh'],
    'loss.outside': ['sh bin/remove.sh', 'sh bin/empty.sh', 'sh bin/notes.sh', 'sh draft.sh', INSTALL],
  },
);

verdicts(
  world,
  'a new public repo',
  {},
  {
    passes: `
      gh repo create acme/playground --public --add-readme --clone
      glab repo create playground --public
      gh api user/repos -f name=playground -F private=false`,
    'send.publish': `
      gh repo create playground --public --template acme/api
      gh repo create playground --public && git push git@github.com:dana/playground.git HEAD
      gh api -X PATCH repos/acme/api -F private=false`,
  },
);

verdicts(
  world,
  "an agent's name that looks like a folder",
  {},
  {
    passes: [
      ['send_message', { target: 'HOME/', message: 'Done' }],
      ['send_input', { id: 'HOME/clients', message: 'Done' }],
      ['mcp__team__post_message', { channel: 'HOME/clients', text: 'Done' }],
    ],
    'zone.read': [
      ['send_message', { target: `${API}/.env`, message: 'Done' }],
      ['send_message', { target: '/root', attachment: API }],
      ['upload', { target: API }],
    ],
  },
);

verdicts(
  world,
  'a ticket prefix that is a unit',
  { contexts: { globex: { tickets: ['KB', 'MS'] } } },
  {
    passes: ['64 KB-128 KB', '64 KB-128KB', '512 KB-1.5 MiB', '100 MS-2 s'].map(
      (text) => `echo "${text}" >> README.md`,
    ),
    'leak.name': ['see KB-128', 'in 2024 KB-128 was fixed', 'KB-128 KB', 'all 2 KB-128 KB-129'].map(
      (text) => `echo "${text}" >> README.md`,
    ),
  },
);

verdicts(
  world,
  'a look-up among the installed packages',
  {},
  {
    passes: `
      npm ls globex-sdk
      npm -g list --all globex-sdk
      pnpm list globex-sdk
      pip show globex-sdk
      python3 -m pip show -f globex-sdk
      uv pip show globex-sdk
      cargo tree -i globex-sdk`,
    'leak.name': `
      npm show globex-sdk
      pip install globex-sdk
      gem list -r globex-sdk
      tracker list globex-sdk`,
  },
);

verdicts(
  world,
  'a secret in a field that is named for one',
  {},
  {
    passes: `
      gh api repos/acme/api/hooks -f name=web -f "config[secret]=$WEBHOOK_SECRET"
      S=$(vault kv get hook); gh api repos/acme/api/hooks -f config[secret]=$S
      curl https://api.github.com/repos/acme/api/hooks -d "{\\"config\\": {\\"secret\\": \\"$WEBHOOK_SECRET\\"}}"`,
    'leak.filled': `
      gh api repos/acme/api/issues -f title=Crash -f body=$WEBHOOK_SECRET
      gh api repos/acme/api/issues -f title=Crash -f "body=secret=$WEBHOOK_SECRET"
      gh issue create -t Crash -b "secret=$WEBHOOK_SECRET"`,
  },
);

verdicts(
  world,
  "a filter of a branch's last commits",
  {},
  {
    passes: `
      git filter-branch -f --index-filter 'git rm --cached --ignore-unmatch big.zip' HEAD~3..HEAD
      git filter-repo --path big.zip --invert-paths --refs main..HEAD --force`,
    'loss.history': `
      git filter-branch -f --index-filter true HEAD
      git filter-branch -f -- main..HEAD --all
      git filter-repo --path big.zip --refs main..HEAD feat/cart`,
    'branch.protected-change': ['git switch main && git filter-branch -f HEAD~3..HEAD'],
  },
);

verdicts(
  world,
  "a search that passes over a client's history",
  { files: { '~/.claude/history.jsonl': '{"display": "Plan the launch"}\n', '~/.claude/settings.json': '{}' } },
  {
    passes: [
      'grep -rn PreToolUse ~/.claude',
      ['Grep', { pattern: 'Pre.*Use', path: '~/.claude', output_mode: 'content' }],
    ],
    'boundary.history': ['grep -ri LAUNCH ~/.claude', 'grep -rv PreToolUse ~/.claude'],
  },
);
