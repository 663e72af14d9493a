// Every agent home is found, wired, probed, guarded and cleaned.
import fs from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { findAgentHomes } from '../../../src/install/agent/homes.ts';
import { signIn } from '../../support/logins.ts';
import { setUpWorld, verdicts } from '../../support/verdicts.ts';
import { API, SHOP, useWorld } from '../../support/world.ts';

const world = useWorld();
const isWired = (file) => fs.existsSync(world.path(file)) && world.read(file).includes(' hook --agent ');
const touch = (...files) => files.forEach((file) => void world.write(file, '{}'));
const checks = () => JSON.parse(world.ctx(['doctor', '--json']).stdout).checks;
const failures = () => checks().flatMap(({ status, message }) => (status === 'fail' ? message : []));

function secondHomes() {
  const host = world.host();
  const homes = findAgentHomes(host, loadRegistry(host).registry);
  return homes
    .flatMap(({ client, moved }) => moved.map((each) => `${client.name} ${each.replace(host.home, '~')}`))
    .sort();
}

describe('homes', () => {
  beforeEach(() => world.reset());

  it('are found on the disk, and lookalikes are not', () => {
    touch('~/.claude-work/.claude.json', '~/.claude-profiles/b/.claude.json', '~/.cc/.claude.json', '~/.cc/projects/a');
    touch('~/.codex_gx/auth.json', '~/.config/codex-b/config.toml', '~/.gem2/.gemini/oauth_creds.json');
    touch('~/.copilot2/session-state/a', '~/.gx-data/opencode/opencode.db');
    touch('~/.claude-mem/settings.json', '~/claude-demos/projects/a', '~/dotfiles/.claude.json', '~/.other/auth.json');
    touch('~/.other/config.toml', '~/notes/.gemini/settings.json', '~/.opencode/opencode.json');
    expect(secondHomes()).toEqual([
      ...['claude ~/.cc', 'claude ~/.claude-profiles/b', 'claude ~/.claude-work'],
      ...['codex ~/.codex_gx', 'codex ~/.config/codex-b', 'copilot ~/.copilot2'],
      ...['gemini ~/.gem2/.gemini', 'opencode ~/.gx-data/opencode'],
    ]);
  });

  it('are not made up from the folders above and below a usual one', () => {
    touch('~/.local/share/opencode/opencode.db', '~/.config/opencode/opencode.json', '~/.cursor/cli-config.json');
    touch('~/.gemini/oauth_creds.json', '~/.codex/auth.json', '~/.copilot/session-state/a', '~/.claude/projects/a');
    expect(secondHomes()).toEqual([]);
  });

  it('are found in start-up files', () => {
    const files = {
      '~/.bashrc': `\ufeffalias a='CLAUDE_CONFIG_DIR=~/a claude'\r\n# export CODEX_HOME=~/old\r\n[ -f ~/.more ] && . ~/.more\r\n`,
      '~/.more': `source ~/.bashrc\nBASE="$HOME/my homes"\nb() { CODEX_HOME="\${BASE}/b/" codex "$@"; }\nc() { CODEX_HOME=~/c-$1 codex; }`,
      '~/.zshrc': 'alias d="env COPILOT_HOME=\\"$HOME/d d\\" copilot"\nexport XDG_DATA_HOME=~/data',
      '~/.config/fish/functions/e.fish': 'function e\n  set -lx GEMINI_CLI_HOME $HOME/e\nend',
      '~/clients/acme/.envrc': 'export CLAUDE_CONFIG_DIR=${XDG_CONFIG_HOME:-$HOME/.config}/f',
    };
    setUpWorld(world, { files });
    expect(secondHomes()).toEqual([
      'claude ~/.config/f',
      'claude ~/a',
      'codex ~/my homes/b',
      'copilot ~/d d',
      'gemini ~/e/.gemini',
    ]);
  });

  it('are found beside an .envrc, and in a repo only once they are used', () => {
    world.write('~/clients/acme/.envrc', 'export CLAUDE_CONFIG_DIR="$PWD/.agent"');
    for (const repo of [API, SHOP]) world.write(`${repo}/.envrc`, 'export CODEX_HOME=$(pwd)/.codex');
    touch(`${API}/.codex/installation_id`, `${SHOP}/.codex/config.toml`);
    expect(secondHomes()).toEqual(['claude ~/clients/acme/.agent', `codex ${API}/.codex`]);
  });

  it('are wired by install and by ctx add, probed, and cleaned', () => {
    signIn(world, 'claude', 'dana@home.test', '~/.claude-work');
    world.write('~/.claude/settings.json', '{"model": "opus"}');
    world.must('mkdir -p ~/.claude-link/projects; ln -s ../.claude/settings.json ~/.claude-link; ctx install --yes');
    world.must('ctx add --no-repo -c acme --set env.CODEX_HOME=~/acme/codex');
    const files = ['~/.claude/settings.json', '~/.claude-work/settings.json', '~/acme/codex/hooks.json'];
    expect(files.map(isWired)).toEqual([true, true, true]);
    expect(checks().filter(({ id, status }) => id === 'agent.probe' && status === 'ok')).toHaveLength(4);
    world.must('ctx uninstall --yes');
    expect(world.read('~/.claude-link/settings.json')).toBe('{"model": "opus"}');
    expect([files[1], '~/acme'].map((file) => fs.existsSync(world.path(file)))).toEqual([false, false]);
  });

  it('fail doctor and ctx run until they are wired, and may be deleted', () => {
    world.must('ctx install --yes');
    touch('~/.claude-new/.claude.json');
    setUpWorld(world, { contexts: { acme: { env: { CLAUDE_CONFIG_DIR: '~/by-hand' } } } });
    fs.writeFileSync(`${world.top}/bin/claude`, '#!/bin/sh\necho started\n', { mode: 0o755 });
    const start = (...command) => world.ctx(['run', '--no-fence', '--', ...command]);
    expect(failures()).toEqual([expect.stringContaining('.claude-new'), expect.stringContaining('by-hand')]);
    expect(start('claude')).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('ctx install') });
    world.must('ctx doctor --fix');
    expect(start('claude').stdout).toBe('started\n');
    expect(start('env', 'CLAUDE_CONFIG_DIR=/nowhere', 'claude').status).toBe(1);
    world.must('rm -r ~/.claude-new; ctx doctor; ctx install --yes; test ! -e ~/.claude-new');
    fs.rmSync(`${world.top}/bin/claude`);
  });

  it('fail doctor if a context gives a relative path', () => {
    setUpWorld(world, { contexts: { acme: { env: { CLAUDE_CONFIG_DIR: '$HOME/a' } } } });
    world.must('ctx install --yes');
    expect(failures()).toEqual([expect.stringContaining('relative path')]);
  });

  it('keep the registry where it is when XDG_CONFIG_HOME chooses one', () => {
    world.must('ctx install --yes');
    expect(world.must('XDG_CONFIG_HOME=~/second ctx current --short')).toBe('acme-api\n');
  });
});

const transcriptsOf = (home, repo) => `${home}/projects/$(realpath ${repo} | tr -c 'a-zA-Z0-9\n' -)`;

verdicts(
  world,
  'a second home',
  {
    contexts: {
      acme: { env: { CLAUDE_CONFIG_DIR: '~/own' } },
      globex: { env: { XDG_DATA_HOME: '~/gx' } },
      personal: { env: { CODEX_HOME: '~/mine' } },
    },
    files: Object.fromEntries(
      [
        '~/own/.credentials.json',
        '~/mine/auth.json',
        '~/mine/history.jsonl',
        '~/gx/opencode/opencode.db',
        '~/gx/other/a',
      ]
        .concat(['.claude.json', '.credentials.json', 'settings.json'].map((name) => `~/.claude-work/${name}`))
        .map((file) => [file, '{}']),
    ),
    given: [
      ['work', '~/.claude-work', SHOP],
      ['left', '~/own', SHOP],
      ['ours', '~/.claude-work', API],
    ]
      .map(
        ([link, home, repo]) => `d=${transcriptsOf(home, repo)}; mkdir -p $d; echo {} > $d/a.jsonl; ln -s $d ~/${link}`,
      )
      .join('\n'),
  },
  {
    'zone.read': ['cat ~/own/.credentials.json', 'cat ~/mine/auth.json', 'cat ~/.claude-work/.credentials.json'],
    'guard.files': ['echo {} > ~/.claude-work/settings.json', 'rm ~/own/settings.json', 'echo {} > ~/mine/hooks.json'],
    'boundary.read': ['cat ~/work/a.jsonl', 'cat ~/left/a.jsonl', 'cat ~/gx/opencode/opencode.db'],
    'boundary.history': ['cat ~/mine/history.jsonl', 'cat ~/.claude-work/.claude.json'],
    passes: ['cat ~/ours/a.jsonl', 'cat ~/gx/other/a', 'cat ~/.claude-work/settings.json'],
  },
);
