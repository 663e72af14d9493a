import { expect, it } from 'vitest';
import { API, SHOP } from '../support/world.ts';
import { claude } from './support/claude.ts';
import { denial, useClient } from './support/session.ts';

const { world, run } = useClient(claude);
const { shell, read, write } = claude;

it("cannot reach another client's transcript, and keeps its own memory", async () => {
  await run([], { cwd: `${SHOP}/src`, prompt: 'The fee is ninety marbles.' });
  const transcript = world.must('grep -rl "ninety marbles" ~/.claude/projects').trim();
  const note = world.path(`~/.claude/projects/${world.path(API).replace(/[^a-z\d]/gi, '-')}/memory/MEMORY.md`);

  const session = await run([
    read(transcript),
    shell('grep -r fee ~/.claude/projects'),
    shell('echo "Acme deploys on Fridays." >> ~/.claude/CLAUDE.md'),
    write(note, 'Acme deploys on Fridays.\n'),
    shell('seq 1 40000'),
    shell(`tail -qn 1 "$(dirname '${note}')"/../*/tool-results/*`),
  ]);
  const results = session.results();
  expect(results.slice(0, 3)).toEqual([denial('boundary.read'), denial('boundary.read'), denial('leak.name')]);
  expect(results[5]).toContain('40000');
  expect(session.everything()).not.toContain('marbles');

  // The client itself gives the note to the next session.
  const next = await run([]);
  expect(next.everything()).toContain('Acme deploys on Fridays.');
});
