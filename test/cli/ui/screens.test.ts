import { beforeEach, expect, test } from 'vitest';
import { formatRow } from '../../../src/cli/log/row.ts';
import { printableInColour } from '../../../src/support/text.ts';
import { claudeSession } from '../../support/hook.ts';
import { API, useWorld } from '../../support/world.ts';
import { json, logLine } from '../verdicts/support.ts';

const world = useWorld();
beforeEach(() => world.reset());

test('status and switch tell an ended session from an open one', async () => {
  const [open, ended] = ['open-one', 'over-one'].map((id) => claudeSession(world, { id }));
  await open.start();
  await ended.start();
  await ended.send('SessionEnd');
  for (const args of [['status'], ['switch', 'queue']])
    expect(world.ctx(args).stdout.match(/\w+-one/g)).toEqual(['open-one']);
  expect(world.ctx(['status', '--since', '1d']).stdout).toMatch(/open-one.* 0\n +over-one.* ended\n/);
  expect(json(world, ['status']).sessions).toMatchObject([{ ended: true }, { ended: false }]);
});

test('status says when an agent has no hook', () => {
  expect(world.ctx(['status']).stdout).toMatch(/^No agent is guarded/);
  world.must('mkdir ~/.claude; ctx install --yes');
  expect(json(world, ['status']).wiringGaps).toEqual([]);
  world.write('~/.claude/settings.json', '{}');
  expect(world.ctx(['status']).stdout).toMatch(/^Claude Code is not guarded/);
});

test("the log cuts a repo's name only where there is no room", () => {
  const repo = 'globex-storefront-checkout';
  const row = (width) => formatRow(world.host(), JSON.parse(logLine(1, { repo })), width, repo.length);
  expect([80, 120, Infinity].map((width) => row(width).includes(repo))).toEqual([false, true, true]);
});

test('the log does not call a commit passed that its message stopped', () => {
  world.must('ctx install --yes; git commit -q --allow-empty -m "For Globex" || true');
  expect(world.ctx(['log']).stdout).toMatch(/^.* started .*git commit.*\n.* denied .*leak\.name.*\n$/);
});

test("a file's name neither starts a line nor steers the terminal", async () => {
  const name = 'a\nFORGED\x1b[2J';
  for (const folder of [API, `${API}/config/prod`, `~/clients/acme/${name}`])
    world.write(`${folder}/${name}`, 'Globex\n');
  const denial = await claudeSession(world).before('cat config/prod/a*');
  const script = `exec 2>&1; git init -q ../a?F*; git add a*; ctx install --yes > /dev/null; eval "$LINE"`;
  const LINE =
    'git commit -m Add; ctx explain 1; ctx explain 2; ctx scan; ctx doctor; ctx add "$NAME.x"; ctx trash a*; ctx undo -y';
  const { stdout } = world.run('bash', ['-c', script], { env: { LINE, NAME: name } });
  const shown = denial.stderr + stdout;
  expect(shown.match(/a↵FORGED\\u001b/g).length).toBeGreaterThan(7);
  expect(shown).not.toMatch(/^\W*FORGED/m);
  expect(shown).not.toContain('\x1b');
});

test("only ctx's own colours reach the terminal", () => {
  expect(printableInColour('\x1b[31ma\x1b[39m \x1b[8m \\u001b[31m')).toBe('\x1b[31ma\x1b[39m \\u001b[8m \\u001b[31m');
});

test.each([
  ['ulimit -f 0; ctx switch queue', /switch\.json cannot be written: a file is larger than/],
  [
    'rm -r ~/.local/state; touch ~/.local/state; ctx switch queue',
    /state\S* cannot be written: a part of that path is/,
  ],
  ...(process.platform === 'linux'
    ? ['list', 'shell-init bash'].map((words) => [
        `ctx ${words} > /dev/full || exit 1`,
        /output cannot be written: the disk is full/,
      ])
    : []),
])('a system error is worded, with its file: %s', (line, message) => {
  expect(world.sh(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});
