import fs from 'node:fs';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { API, isInstalled, SHOP, useWorld } from '../../support/world.ts';

const world = useWorld();
const ODD_FOLDER = `~/고객 "one"/it's $(here) \\ *`;
const ODD_VALUE = `it's "$(touch ~/ran)" \`x\` \\ 한글 !* \\\nsecond line\n`;

beforeAll(() => {
  fs.mkdirSync(world.path(ODD_FOLDER), { recursive: true });
  world.editRegistry(({ contexts }) => {
    contexts.odd = {
      env: { NOTE: ODD_VALUE, KUBECONFIG: '~/k', AWS_PROFILE: 'odd' },
      repos: { 한글: { path: ODD_FOLDER } },
    };
  });
});

const SHELLS = {
  bash: { flags: ['--norc', '-euc'], init: 'eval "$(ctx shell-init bash)"' },
  zsh: { flags: ['-feuc'], init: 'eval "$(ctx shell-init zsh)"' },
  fish: { flags: ['--no-config', '-c'], init: 'ctx shell-init fish | source' },
};

// Prints the folder and the exported variables as one line.
const SHOW = `node -p 'JSON.stringify({ ...process.env, cwd: process.cwd() })'`;

describe.each(Object.entries(SHELLS))('in %s', (shell, { flags, init }) => {
  beforeEach(({ skip }) => skip(!isInstalled(shell), `needs ${shell}`));

  function run(lines, env = {}) {
    const result = world.run(shell, [...flags, [init, ...lines].join('\n')], { env });
    const shown = result.stdout.split('\n').filter((line) => line.startsWith('{"'));
    return { ...result, shown: shown.map((line) => JSON.parse(line)) };
  }

  test('a switch changes folder and variables, and the next one restores them', () => {
    const steps = ['acme-api', '한글', 'globex-shop', '-', '--clear'].flatMap((to) => [`ctx switch ${to}`, SHOW]);
    const { shown, stderr } = run(steps, { AWS_PROFILE: "mine's" });
    const [acme, odd, globex, back, cleared] = shown;

    expect(stderr).toBe('');
    expect(acme).toMatchObject({ cwd: world.path(API), CTX_ACTIVE: 'acme-api', AWS_PROFILE: 'acme' });
    expect(odd).toMatchObject({ cwd: world.path(ODD_FOLDER), NOTE: ODD_VALUE, KUBECONFIG: world.path('~/k') });
    expect(globex).toMatchObject({
      cwd: world.path(SHOP),
      AWS_PROFILE: "mine's",
      CLOUDSDK_CORE_PROJECT: 'globex-prod',
    });
    expect(globex).not.toHaveProperty('NOTE');
    expect(back).toMatchObject({ CTX_ACTIVE: '한글', AWS_PROFILE: 'odd' });
    expect(JSON.stringify({ ...back, OLDPWD: '' })).not.toContain('globex');
    expect(cleared.AWS_PROFILE).toBe("mine's");
    expect(Object.keys(cleared).filter((name) => /^(CTX_|NOTE|CLOUDSDK)/.test(name))).toEqual([]);
    expect(fs.existsSync(world.path('~/ran'))).toBe(false);
    expect(fs.existsSync(world.path('~/.local/state/ctx/switch.json'))).toBe(false);
  });

  test('a failed switch keeps its exit status and changes nothing', () => {
    const status = shell === 'fish' ? '$status' : '$?';
    const { stdout, stderr, shown } = run([`ctx switch acme-wbe || echo "exit ${status}"`, SHOW]);
    expect(stdout).toContain('exit 1');
    expect(stderr).toContain('Did you mean acme-web?');
    expect(shown[0]).not.toHaveProperty('CTX_ACTIVE');
  });

  test('--json can be redirected', () => {
    const { shown } = run(['ctx switch acme-web --json > ~/out.json', SHOW]);
    expect(JSON.parse(world.read('~/out.json'))).toMatchObject({ source: 'shell', repo: 'acme-web' });
    expect(shown[0].CTX_ACTIVE).toBe('acme-web');
  });
});

test.runIf(isInstalled('fish'))('a shell started from a switched one restores what it inherited', () => {
  const child = `${SHELLS.fish.init}; ctx switch globex-shop >/dev/null; echo "[$AWS_PROFILE]"`;
  expect(world.must(`${SHELLS.bash.init}; ctx switch acme-api >/dev/null; fish --no-config -c '${child}'`)).toBe(
    '[]\n',
  );
});

test('the plain binary in a child process switches the machine, and says what wins', () => {
  const { stdout, stderr } = world.sh(`${SHELLS.bash.init}; ctx switch acme-api; sh -c 'ctx switch acme-web'`);
  expect(stdout).toContain('whole machine');
  expect(stderr).toContain('CTX_ACTIVE=acme-api is set here');
  expect(world.ctx(['current', '--short']).stdout).toBe('acme-web\n');
});
