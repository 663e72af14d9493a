import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { WORLD_SECRETS } from '../../src/cli/demo/world.ts';
import { TrieNode } from '../../src/scan/names/trie.ts';
import { useWorld } from '../support/world.ts';
import { found, IN_API, scannerIn } from './support.ts';

const world = useWorld();
const SEEDED = { seed: 20, numRuns: 300 };
const awkward = fc.constantFrom(
  '%41',
  '%e9',
  '\\u00e9',
  '\\n',
  '™',
  'ﬃ',
  'ß',
  'İ',
  '\u0301',
  '\u200b',
  '\ud83d',
  '한',
  '\r\n',
);
const anyText = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 6 }))).map((parts) => parts.join(''));
let scanner;
beforeAll(() => {
  scanner = scannerIn(world);
});

test('whatever surrounds a name, it is found at its place', () =>
  fc.assert(
    fc.asyncProperty(anyText, anyText, async (before, after) => {
      expect(await found(scanner, `${before} Globex ${after}`, { personalData: true })).toEqual(['Globex']);
      expect(scanner.maskNames(`${before} Globex ${after}`, IN_API)).toBe(`${before} [hidden] ${after}`);
    }),
    SEEDED,
  ));

test('whatever touches a known value, masking removes it and only it', () =>
  fc.assert(
    fc.asyncProperty(anyText, anyText, async (before, after) => {
      const masked = await scanner.maskSecrets(before + WORLD_SECRETS.globex + after);
      expect(masked).toBe(`${before}[secret hidden by ctx]${after}`);
    }),
    SEEDED,
  ));

test('the trie holds exactly its keys', () => {
  const key = fc.string({ unit: fc.constantFrom('a', 'b', '1', '한'), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(key), key, (keys, wanted) => {
      const lines = keys.map((each, position) => `${each} ${position}\n`).sort();
      const node = [...wanted].reduce(
        (at, letter) => at?.next(letter.charCodeAt(0)),
        new TrieNode(lines.join('')) as any,
      );
      const positions = keys.flatMap((each, position) => (each === wanted ? position : []));
      expect(new Set(node?.isKey ? node.values() : [])).toEqual(new Set(positions));
    }),
    SEEDED,
  );
});
