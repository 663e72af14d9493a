import { expect, it } from 'vitest';
import { MAX_COMMAND_LENGTH, MAX_COMMANDS, MAX_NESTING } from '../../src/shell/limits.ts';
import { judgeCall } from '../support/judge.ts';
import { useWorld } from '../support/world.ts';
import { ask } from './support.ts';

const world = useWorld();
const prose = (megabytes) => 'The gateway drops idle connections, so retry once.\n'.repeat(megabytes * 21_000);

it('reads a 5 MB Write and a 1 MB heredoc to their ends', async () => {
  const write = (content) => judgeCall(world, ['Write', { file_path: 'docs/big.md', content }]);
  expect((await write(prose(5))).denial).toBeUndefined();
  expect((await write(`${prose(5)}As at Globex.`)).denial).toBeDefined();
  expect((await judgeCall(world, `cat > docs/big.md <<EOF\n${prose(1)}EOF\ncat .env`)).rules).toEqual(['zone.read']);
});

it.each([
  ['length', `echo ${'x'.repeat(MAX_COMMAND_LENGTH)}`],
  ['nested substitutions', `${'echo $('.repeat(MAX_NESTING + 1)}ls${')'.repeat(MAX_NESTING + 1)}`],
  ['nesting that the parser drops', `${'( '.repeat(5000)}ls${' )'.repeat(5000)}`],
  ['commands', 'ls;'.repeat(MAX_COMMANDS + 1)],
])('refuses a line past the limit on %s, and names it', (_, command) => {
  expect(ask(world, command)).toMatchObject({ status: 2, stderr: expect.stringMatching(/the limit of \d/) });
});

it.each([
  ['braces', 'touch {1..99999999}{a,b}{a,b}', 'touch ../web/{1..99999999}'],
  [
    'loops',
    'for a in {1..999}; do for b in {1..999}; do echo $a$b; done; done',
    'for a in {1..999}; do for b in {1..999}; do :; done; done; touch ../web/a',
  ],
  ['values', `x=ab; ${'x=$x$x; '.repeat(60)} echo $x`, `x=ab; ${'x=$x$x; '.repeat(60)} touch "$x" ../web/a`],
])('takes %s past their limit as unknown, and still judges the line', async (_, harmless, harmful) => {
  expect((await judgeCall(world, harmless)).denial).toBeUndefined();
  expect((await judgeCall(world, harmful)).rules).toContain('boundary.write');
});

it.each([
  ['ps WORD1', 'e'],
  ["jq -n 'WORD'", '\\"'],
  ["awk 'WORDx' README.md", ' '],
  ["awk 'WORD' README.md", '\\"'],
  ['zorp WORD', 'key'],
  ["zorp 'WORD b c'", 'a://'],
  ['curl -H WORD "https://a.test/?WORD"', 'key'],
  ['gh api xWORDy', '/'],
  ['ssh -L WORD host.example.test', 'a'],
  ["prettier --write 'WORD/*'", 'a'],
])('reads a very long word in %s, made of %j, in time', async (line, piece) => {
  const start = Date.now();
  const verdict = await judgeCall(world, `${line.replaceAll('WORD', piece.repeat(300_000 / piece.length))}; cat .env`);
  expect(verdict.rules).toContain('zone.read');
  expect(Date.now() - start).toBeLessThan(10_000);
});
