// Undos that reach past one command: renames, moved repos, steps back, and whole sessions.
import fs from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { treeOf, undo } from '../../state/snapshots/support.ts';
import { claudeSession, edit } from '../../support/hook.ts';
import { API, useWorld } from '../../support/world.ts';

const world = useWorld();
beforeEach(() => world.reset());

/** An agent's commands: each is shown to the hook, then really run. */
async function act(id, ...lines) {
  for (const line of lines) {
    expect((await claudeSession(world, { id }).before(line)).stderr).toBe('');
    world.must(line);
  }
}
const asAgent = { env: { CLAUDE_CODE_SESSION_ID: 'one' } };
const json = (args, options?) => JSON.parse(world.ctx([...args, '--json'], options).stdout);
const tree = () => treeOf(world.path(API));
const text = (name) => world.read(`${API}/${name}`);

it.each([
  'mv a b',
  'mv a b; mv c a',
  'mv a b && echo new > b',
  'mv a b && rm b',
  'mv a c box/',
  'rm -r box && mv crate box',
])('takes back %s, and that undo, and that one', async (line) => {
  world.must('mkdir box crate; for name in a b c box/a box/c crate/a crate/d; do echo $name > $name; done');
  const before = tree();
  await act('one', line);
  const after = tree();
  undo(world);
  expect(tree()).toEqual(before);
  if (line.endsWith('rm b')) return;
  undo(world);
  expect(tree()).toMatchObject(after);
  undo(world);
  expect(tree()).toEqual(before);
});

describe('in a repo that has moved', () => {
  const MOVED = '~/clients/acme/backend';
  beforeEach(async () => {
    await act('one', 'rm notes.txt');
    world.must(`mv ${API} ${MOVED}`, { cwd: '~' });
  });

  it.each(['before', 'after'])('restores at the new place %s the registry knows', (when) => {
    if (when === 'after')
      world.editRegistry((registry) => Object.assign(registry.contexts.acme.repos['acme-api'], { path: MOVED }));
    world.must('ctx undo --yes', { cwd: MOVED });
    expect([world.read(`${MOVED}/notes.txt`), fs.existsSync(world.path(API))]).toEqual(['the only copy\n', false]);
  });

  it('does not make the old folder again', () => {
    expect(json(['undo', 's1', '--yes'], { cwd: '~' }).error).toContain('new place');
    expect(fs.existsSync(world.path(API))).toBe(false);
  });
});

it('steps further back, while a plain undo takes the last step back', async () => {
  await act('one', 'echo 2 > notes.txt', 'echo 3 > notes.txt');
  const steps = ['--yes', '--earlier --yes', '--yes', '--earlier --yes'].map((flags) => {
    world.must(`ctx undo ${flags}`);
    return text('notes.txt');
  });
  expect(steps).toEqual(['2\n', 'the only copy\n', '2\n', 'the only copy\n']);
  expect(json(['undo', '--earlier', '--yes']).error).toContain('nothing earlier');
});

it('passes over a precaution that was not needed, and the edits after it', async () => {
  world.must('git archive HEAD README.md > ~/old.tar; echo 1 > a');
  await act('one', 'rm a', 'tar -xf ~/old.tar');
  await claudeSession(world, { id: 'one' }).before(edit('src/app.ts'));
  world.must('echo edited >> src/app.ts');
  expect(json(['undo', '--session', 'one', '--dry-run']).paths).toEqual([world.path(`${API}/a`)]);
  expect(json(['undo', '--dry-run']).id).toBe('s1');
});

describe('ctx undo --session', () => {
  it('restores each thing as the session found it, and can be undone', async () => {
    world.must('mkdir box; for name in a b c d box/e box/f; do echo $name > $name; done');
    const before = tree();
    await act('one', 'echo 2 > notes.txt', 'rm notes.txt', 'mv a b', 'rm b', 'sed -i s/d/x/ d', 'echo 2 > box/e');
    world.must('ctx trash box', asAgent);
    await act('one', 'echo 1 > kept', 'echo 2 > kept', 'echo 1 > lost', 'echo 2 > lost', 'rm lost');
    await act('two', 'rm c');
    const after = tree();
    expect(json(['undo', '--session', 'two', '--yes'], asAgent).error).toContain('its own session only');
    expect(json(['undo', '--session', 'on', '--yes'], asAgent).applied).toBe(true);
    const { kept, lost, ...rest } = tree() as any;
    expect({ ...rest, c: before['c' as string] }).toEqual(before);
    expect([text('kept'), text('lost'), rest.c]).toEqual(['2\n', '2\n', undefined]);
    world.must('ctx undo --yes');
    expect(tree()).toEqual(after);
  });

  it('brings back commits that were dropped one by one and pruned', async () => {
    world.must('git commit -qam One; git commit -q --allow-empty -m Two');
    const head = world.must('git rev-parse HEAD');
    await act('one', 'git reset -q --hard HEAD~1', 'git reset -q --hard HEAD~1');
    world.must('git reflog expire --expire=now --all; git gc -q --prune=now; ctx undo --session one --yes');
    expect(world.must('git rev-parse HEAD')).toBe(head);
  });
});

describe('ctx snapshots', () => {
  it('shows whose each is, with paths from the top of the repo', async () => {
    await act('one', 'rm src/app.ts');
    expect(world.must('ctx snapshots', { cwd: `${API}/src` })).toMatch(/s1 .* one +src\/app\.ts/);
    expect(world.must('ctx snapshots --all', { cwd: '~' })).toContain('acme-api:src/app.ts');
  });

  it('compares one with the files, and shows no secret', async () => {
    world.must(`mkdir box; echo PIN=4711 > box/.env; printf 'one\\n${WORLD_SECRETS.acme}\\n' > box/a; echo 1 > box/b`);
    world.must('ctx pause 1m');
    await act('one', 'rm -r box');
    world.must('ctx resume; mkdir box; echo two > box/a; echo 1 > box/b');
    const shown = world.must('ctx snapshots --diff s1', asAgent);
    expect(shown).toMatch(/box\/a: changed\n@@.*\n-one\n-\[secret hidden by ctx\]\n\+two/);
    expect(shown).toMatch(/box\/\.env: gone \(may hold secrets\).*Unchanged: 1 of 3/s);
    expect(shown).not.toContain('4711');
  });
});
