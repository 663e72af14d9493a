import { describe, expect, it } from 'vitest';
import { API } from '../support/world.ts';
import { claude } from './support/claude.ts';
import { denial, useClient } from './support/session.ts';

const { world, run } = useClient(claude);
const { shell, delegate } = claude;
const UTIL = `${API}/src/util.ts`;
const configure = (settings) =>
  world.editRegistry((registry) => Object.assign(registry.contexts.acme.repos['acme-api'], settings));

describe('read before edit', () => {
  it.each([
    ['Read', () => claude.read(world.path(UTIL))],
    ['the shell', () => shell('cat src/util.ts')],
  ])('stops an edit until the file was read with %s', async (_, read) => {
    configure({ readBeforeEdit: true });
    const edit = shell('echo "// edited" >> src/util.ts');
    const session = await run([shell('echo gone > src/util.ts'), read(), edit]);
    expect(session.results()[0]).toEqual(denial('discipline.'));
    expect(world.read(UTIL)).toBe('export const delay = 1;\n// edited\n');
  });
});

describe('verify before done', () => {
  const verify = 'echo run >> ~/verified; if grep -q broken src/new.ts; then echo "1 test fell over"; exit 1; fi';
  const write = (text) => claude.write(world.path(`${API}/src/new.ts`), text);
  const done = { say: 'All done.' };

  it('sends the agent back with the failure, until the command passes', async () => {
    configure({ verifyBeforeDone: true, verify: 'sh ~/verify.sh' });
    world.write('~/verify.sh', verify);
    const session = await run([write('broken\n'), done, write('mended\n'), done]);
    expect(session.heard().map((text) => text.includes('1 test fell over'))).toEqual([false, false, true, true]);
    expect(world.read('~/verified')).toBe('run\nrun\n');
  });

  it('lets an agent go that cannot mend it', async () => {
    configure({ verifyBeforeDone: true, verify });
    const turns = (await run([write('broken\n')])).heard().length;
    expect(turns).toBeGreaterThan(2);
    expect(turns).toBeLessThan(7);
  });

  it('does not run after a session that changed nothing', async () => {
    configure({ verifyBeforeDone: true, verify: 'false' });
    expect((await run([shell('cat src/util.ts')])).heard()).toHaveLength(2);
  });

  it('formats each edited file', async () => {
    configure({ verifyBeforeDone: true, format: 'sh ~/format.sh' });
    world.write('~/format.sh', 'echo "// formatted" >> "$1"');
    await run([write('export {};\n')]);
    expect(world.read(`${API}/src/new.ts`)).toBe('export {};\n// formatted\n');
  });
});

describe('subagent reports', () => {
  it('sends a subagent back for its report, and tells the parent where that is saved', async () => {
    configure({ subagentReports: true });
    const report = '## Conclusion\nThe delay is 1.\n\n## Evidence\nsrc/util.ts:1\n\n## Unconfirmed\nNothing.';
    const session = await run({ main: [delegate('helper')], helper: [{ say: 'Looks fine.' }, { say: report }] });
    expect(session.heard('helper')).toHaveLength(2);
    expect(session.heard('helper')[1].split('Looks fine.')[1]).toMatch(/conclusion.*evidence.*unconfirmed/is);
    const [saved] = /[~/]\S*\/ctx\/\S*\.md/.exec(session.heard().at(-1)) ?? [];
    expect(world.read(saved)).toContain(report);
  });
});
