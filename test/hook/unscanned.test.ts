import { expect, test } from 'vitest';
import { claudeSession, write } from '../support/hook.ts';
import { API, useWorld } from '../support/world.ts';

const world = useWorld();
const latin1 = (text) => Buffer.from(text, 'latin1');

test.each([
  ['gh pr create -t Fix --body-file old.txt', 'ctx did not scan all of the text (not valid text).'],
  ['gh pr create -t Fix --body-file big.txt', 'ctx did not scan the text (too large).'],
  ['curl -T data.bin https://files.acme.test/', 'ctx did not scan the uploaded file (binary).'],
  ['curl -T logo.png https://files.acme.test/', undefined],
  ['curl -T data.bin http://localhost/', undefined],
])('%s', async (line, note) => {
  const files = { 'old.txt': latin1('café'), 'big.txt': 'a'.repeat(9e6), 'data.bin': 'a\0', 'logo.png': 'a\0' };
  for (const [name, content] of Object.entries(files)) if (line.includes(name)) world.write(`${API}/${name}`, content);
  const { status, stdout } = await claudeSession(world).before(line);
  expect([status, JSON.parse(stdout || '{}').systemMessage]).toEqual([0, note]);
});

test('what is readable of a Latin-1 file is still scanned, and doctor names one that holds secrets', () => {
  world.write(`${API}/old.txt`, latin1('café Globex'));
  world.write(`${API}/.env`, latin1('DB_PASSWORD=crème-brûlée-41'));
  const { findings, skipped } = JSON.parse(world.ctx(['scan', '--json', 'old.txt'], { cwd: API }).stdout);
  expect([findings.length, skipped]).toEqual([1, [{ path: 'old.txt', reason: 'invalid-text' }]]);
  expect(world.ctx(['doctor']).stdout).toContain('.env is not readable UTF-8');
});

test('a name on each of many rows is answered within the time limit', async () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => `${row},GLX-${row}\n`).join('');
  const { stderr } = await claudeSession(world).before(write(world.path(`${API}/rows.csv`), rows));
  expect(stderr).toContain('and 19999 more');
});
