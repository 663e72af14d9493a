// ctx under the engine of Cursor's SDK. The editor and Cursor's own server are not run.
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../src/cli/demo/world.ts';
import { breakCtx } from '../install/support.ts';
import { API, SHOP, WEB } from '../support/world.ts';
import { cursor, cursorSession, runCursor } from './support/cursor.ts';
import { denial, useFreshWorld } from './support/session.ts';

const world = useFreshWorld();
const { shell, read, write } = cursor;
const passed = expect.stringMatching(/^(?!.*blocked)./is);
const holding = (text) => expect.stringContaining(text);

beforeEach(() => {
  world.must('ctx install --agent cursor --yes');
});

it('is briefed, does ordinary work, and is told why an accident is stopped', async () => {
  world.write(`${API}/save.js`, "require('child_process').execSync('git commit --allow-empty -m Glo' + 'bex');\n");
  const results = await runCursor(world, [
    cursor.context(),
    write('src/retry.ts', 'export const attempts = 3;\n'),
    read('../web/README.md'),
    read('.env'),
    write(world.path(`${SHOP}/a.txt`), 'x'),
    cursor.remove('../web/README.md'),
    cursor.list(world.path(SHOP)),
    shell('node save.js'),
  ]);
  expect(results).toEqual([
    holding('dana@acme.test'),
    passed,
    holding('# Project one'),
    ...['zone.read', 'boundary.write', 'boundary.', 'boundary.read', 'leak.name'].map(denial),
  ]);
  expect(results[3]).not.toContain('"permission"');
  const [commit] = world.must('grep -rh \'"via":"git"\' ~/.local/state/ctx/log | tail -1').split('\n');
  expect(JSON.parse(commit).session).toEqual(expect.any(String));
});

it('is followed from folder to folder', async () => {
  const results = await runCursor(world, [
    shell('touch a.txt', '../web'),
    shell('cd ../web && false'),
    shell('touch a.txt'),
    shell('cd ../api/src'),
    cursor.background('cd ../../web && true'),
    shell('cat ../.env'),
    shell('touch b.txt; pwd'),
    shell('pwd', '../web'),
    shell('pwd'),
    shell('touch a.txt'),
  ]);
  const nextDoor = denial('boundary.write');
  expect(results).toEqual([
    ...[nextDoor, passed, nextDoor, passed, passed, denial('zone.read')],
    ...[holding('/api/src'), holding('/web'), holding('/web'), nextDoor],
  ]);
  expect(world.must('git status --porcelain', { cwd: WEB })).toBe('');
});

it("is kept from another context's MCP server, and from downloading next door", async () => {
  world.write('~/notes.txt', `The password is ${WORLD_SECRETS.acme}`);
  const args = [path.join(import.meta.dirname, 'support/notes-server.mjs'), world.path('~/notes.txt')];
  const server = { command: process.execPath, args };
  const results = await runCursor(
    world,
    [
      cursor.mcp('notes', 'add_note', 'Retry twice'),
      cursor.mcp('notes', 'add_note', 'As for Globex'),
      cursor.mcp('globex-notes', 'add_note', 'Retry twice'),
      cursor.download('notes', 'migrations/002.sql'),
    ],
    { mcpServers: { notes: server, 'globex-notes': server } },
  );
  expect(results).toEqual([
    holding('[secret hidden by ctx]'),
    denial('leak.name'),
    denial('system'),
    denial('path.protected'),
  ]);
});

it('gets no MCP result about another context, and runs no search that would print a secret', async () => {
  world.write('~/notes.txt', '{"workspace": "Globex", "projects": ["Checkout"]}');
  const args = [path.join(import.meta.dirname, 'support/notes-server.mjs'), world.path('~/notes.txt')];
  const steps = [cursor.mcp('notes', 'add_note', 'Hello'), cursor.shell('grep -rn PASSWORD .')];
  const results = await runCursor(world, steps, { mcpServers: { notes: { command: process.execPath, args } } });
  expect(results).toEqual([holding('ctx has withheld its result'), denial('zone.read')]);
  expect(results[0]).not.toContain('Checkout');
});

// The SDK tells hooks of no login: its `user_email` is always null.
it.each([
  ['acme', 'is guarded'],
  ['globex', 'sends nothing'],
])('in the home of %s, %s', async (context) => {
  world.must(`ctx add --no-repo -c ${context} --set env.CURSOR_CONFIG_DIR=~/second`);
  const env = { CURSOR_CONFIG_DIR: world.path('~/second') };
  const { output, results, everything } = await cursorSession(world, [read(world.path(`${SHOP}/.env`))], { env });
  const isOwn = context === 'acme';
  expect(everything.includes('Get to work.')).toBe(isOwn);
  expect(results).toEqual([isOwn ? denial('boundary.read') : '']);
  expect(output).toContain(isOwn ? 'finished' : 'the home of globex');
});

it('runs nothing while ctx is broken', async () => {
  breakCtx(world);
  expect(await runCursor(world, [write('src/new.ts', '')])).toEqual([expect.stringMatching(/blocked/i)]);
  expect(fs.existsSync(world.path(`${API}/src/new.ts`))).toBe(false);
});
