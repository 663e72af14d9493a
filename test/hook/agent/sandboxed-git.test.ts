// Git's hooks run with ctx's state read-only, as in a client's own sandbox.
import fs from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { readLog } from '../../../src/state/log.ts';
import { claudeSession } from '../../support/hook.ts';
import { canFence } from '../../support/supervised.ts';
import { API, useWorld } from '../../support/world.ts';

const world = useWorld();
const session = claudeSession(world);
const wayOut = async () => /ctx allow \d+/.exec((await session.after('node save.js', { stdout: '' })).context)?.[0];

beforeEach(async () => {
  world.reset();
  await session.start();
});

test.skipIf(!canFence)('a refusal gets its number after the call, and its grant holds for one call', async () => {
  world.write('~/message', 'As for Globex\n');
  const hook = () =>
    world.sh('bwrap --ro-bind / / --dev /dev --bind "$TMPDIR" "$TMPDIR" ctx git-hook commit-msg ~/message', {
      env: { CLAUDE_CODE_SESSION_ID: session.id },
    }).status;
  expect(hook()).toBe(1);
  world.must(await wayOut());
  expect([hook(), await wayOut(), hook()]).toEqual([0, undefined, 1]);
  await wayOut();
  const outcomes = [...readLog(world.host())].flatMap(({ via, outcome }) => (via === 'git' ? outcome : []));
  expect(outcomes).toEqual(['denied', 'granted', 'denied']);
  expect(fs.readdirSync(world.env.TMPDIR)).toEqual([]);
});

test('an entry that a program has made up opens no tool call', async () => {
  expect(await session.passes('cat .env')).toBe(false);
  const [denial] = readLog(world.host());
  const harmless = denial.findings.map((finding) => ({
    ...finding,
    target: { ...finding.target, name: world.path(`${API}/README.md`) },
  }));
  const entry = { ...denial, action: 'git commit', findings: harmless };
  world.write(`${world.env.TMPDIR}/ctx-log-${session.id}`, `torn\n${JSON.stringify(entry)}\n`);
  world.must(`${await wayOut()} --similar`);
  expect(await session.passes('cat .env')).toBe(false);
});
