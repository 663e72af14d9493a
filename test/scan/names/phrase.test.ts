import { expect, test } from 'vitest';
import { phraseAround } from '../../../src/scan/names/phrase.ts';
import { claudeSession, write } from '../../support/hook.ts';
import { API, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();

test.each([
  ['Build for Apple silicon too', 'Apple silicon'],
  ['Add Sign in with Apple to the form', 'Sign in with Apple'],
  ['<link rel="Apple-touch-icon">', 'Apple-touch'],
  ['isAppleSilicon()', 'AppleSilicon'],
  ['Apple is slow', 'Apple is slow'],
  ['Apple 실리콘 지원', 'Apple 실리콘'],
  ['customer = "Apple";', undefined],
  ['Done. Apple. Next', undefined],
])('%s', (text, phrase) => {
  const start = text.indexOf('Apple');
  expect(phraseAround(text, { start, end: start + 5 })).toBe(phrase);
});

test('one command lets the phrase through in that repo, and nothing more', async () => {
  world.editRegistry(({ contexts }) => contexts.globex.terms.push('Zapple'));
  const passes = (text, from = API) => claudeSession(world, { from }).passes(write(world.path(`${from}/a.md`), text));
  const denied = async (text) => {
    const { stderr } = await claudeSession(world).before(write(world.path(`${API}/a.md`), text));
    expect(stderr).not.toMatch(/zapple/i);
    return /#(\d+)/.exec(stderr)?.[1] ?? '';
  };
  const mixed = world.ctx(['except', await denied('Zapple silicon, and the Zapple contract')]);
  expect(mixed).toMatchObject({ status: 1, stderr: expect.stringContaining("'Zapple contract'") });

  const id = await denied('Runs on Zapple silicon.');
  expect(world.ctx(['explain', id]).stdout).toContain(`if "Zapple silicon" is innocent:\n  ctx except ${id}`);
  expect(world.ctx(['except', id]).status).toBe(0);
  expect(await passes('Faster on Zapple Silicon, see zapple-silicon.md')).toBe(true);
  expect(await passes('The Zapple contract')).toBe(false);
  expect(await passes('Zapple silicon', WEB)).toBe(false);
  expect(await claudeSession(world).passes(`ctx except ${id} Zapple`)).toBe(false);
});
