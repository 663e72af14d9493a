import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml, stringify } from 'yaml';
import { patchText } from '../../../src/registry/edit/patch.ts';

function readJson(text) {
  const errors = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  expect(errors, text).toEqual([]);
  return JSON.parse(JSON.stringify(value));
}

function patched(text, isYaml, change) {
  const before = isYaml ? parseYaml(text, { merge: true }) : readJson(text);
  const after = JSON.parse(JSON.stringify(before));
  change(after);
  return patchText(text, isYaml, before, after);
}

const addB = (data) => Object.assign(data.m, { b: { path: 'x' } });
const drop = (key) => (data) => delete data.m[key];

describe('JSON', () => {
  test.each([
    [
      'after a comment',
      '{\n  "m": {\n    "a": 1 // one, two\n  }\n}',
      addB,
      '{\n  "m": {\n    "a": 1, // one, two\n    "b": { "path": "x" }\n  }\n}',
    ],
    ['with tabs and CRLF', '{\r\n\t"m": {}\r\n}', addB, '{\r\n\t"m": {\r\n\t\t"b": { "path": "x" }\r\n\t}\r\n}'],
    ['with trailing commas', '{"m": {\n "a": 1,\n}}', addB, '{"m": {\n "a": 1,\n "b": { "path": "x" },\n}}'],
    ['on one line', '{ "m": { "a": 1 } }', addB, '{ "m": { "a": 1, "b": { "path": "x" } } }'],
    ['in a list', '{ "m": ["a" /* ] */] }', (data) => data.m.push('한'), '{ "m": ["a", /* ] */ "한"] }'],
    ['removing the last entry', '{"m": {\n  "a": 1, // a\n  "b": [\n 2]\n}}', drop('b'), '{"m": {\n  "a": 1 // a\n}}'],
    ['removing the first entry', '{"m": { "a": 1, "b": 2 }}', drop('a'), '{"m": { "b": 2 }}'],
    ['removing the first item', '{"m": ["a", "b"]}', (data) => data.m.shift(), '{"m": ["b"]}'],
    ['removing before a comment', '{"m": {\n  "a": 1, // a\n  "b": 2\n}}', drop('a'), '{"m": {\n  // a\n  "b": 2\n}}'],
    ['replacing a value', '{"m":1 /* why */}', (data) => Object.assign(data, { m: ['a'] }), '{"m":["a"] /* why */}'],
  ])('keeps the layout %s', (_, text, change, expected) => {
    expect(patched(text, false, change)).toBe(expected);
  });
});

describe('YAML', () => {
  test.each([
    [
      'around comments',
      "m:\n    a:   'q' # one\n\n# end\n",
      addB,
      "m:\n    a:   'q' # one\n    b:\n        path: x\n\n# end\n",
    ],
    ['with CRLF and no final break', 'm:\r\n  a: 1', addB, 'm:\r\n  a: 1\r\n  b:\r\n    path: x'],
    ['filling an empty map', 'm: {} # none\nz: 1\n', addB, 'm:\n  b:\n    path: x\n  # none\nz: 1\n'],
    ['after a block scalar', 'm:\n  a: |\n    text\nz: 1\n', addB, 'm:\n  a: |\n    text\n  b:\n    path: x\nz: 1\n'],
    [
      'in an unindented list',
      'm:\n- a\nz: 1\n',
      (data) => data.m.push('2024-01-01'),
      'm:\n- a\n- "2024-01-01"\nz: 1\n',
    ],
    ['in a flow list', 'm: [a, b] # c\n', (data) => data.m.push('c'), 'm: [a, b, c] # c\n'],
    ['emptying a map', 'm: # why\n  a:\n    p: 1\nz: 1\n', drop('a'), 'm:\n  # why\n  {}\nz: 1\n'],
    [
      'with mixed indentation',
      'k:\n    a:\n    - x\nm:\n  a:\n     p: 1\n',
      addB,
      'k:\n    a:\n    - x\nm:\n  a:\n     p: 1\n  b:\n     path: x\n',
    ],
    [
      'of the lines that it does not change',
      '---\nk: [\n  a,\n  b,\n]\nt: >\n  one\n  two\n\n\nm:   # why\n  a: { p: 1 }      # far\n',
      addB,
      '---\nk: [\n  a,\n  b,\n]\nt: >\n  one\n  two\n\n\nm:   # why\n  a: { p: 1 }      # far\n  b:\n    path: x\n',
    ],
    [
      'around a removed entry',
      'm:\n  a: 1\n  # above\n  b:\n    p: 1\n  # below\n  c: 1\n',
      drop('b'),
      'm:\n  a: 1\n  # above\n  # below\n  c: 1\n',
    ],
    ['of a changed value', "m:\n  a: 'x' # why\n", (data) => Object.assign(data.m, { a: 'y' }), "m:\n  a: 'y' # why\n"],
    ['emptying a list', 'm:\n  - a\n', (data) => data.m.pop(), 'm: []\n'],
    ['changing an alias', 'k: &k [a]\nm: *k\n', (data) => data.m.push('b'), 'k: &k [a]\nm:\n  - a\n  - b\n'],
    [
      'overriding a merged key',
      'k: &k {a: 1}\nm:\n  <<: *k\n',
      (data) => data.m.a++,
      'k: &k {a: 1}\nm:\n  <<: *k\n  a: 2\n',
    ],
  ])('keeps the layout %s', (_, text, change, expected) => {
    expect(patched(text, true, change)).toBe(expected);
  });
});

const word = fc.constantFrom('a', 'no', '1', 'x, y', '# z', '// z', '~/한 글', '"', '*', 'a: b', 'w'.repeat(80));
const mapOf = (values) => fc.dictionary(fc.constantFrom('a', 'b', 'c', '7'), values, { noNullPrototype: true });
const leaf = fc.oneof(word, fc.boolean(), fc.array(word, { maxLength: 3 }));
const tree = mapOf(fc.oneof(leaf, mapOf(fc.oneof(leaf, mapOf(leaf))))).map((m) => ({ version: 1, m }));

test.each([
  ['indented JSON', false, (data) => JSON.stringify(data, null, '\t').replaceAll('\n', ' // , ]\r\n')],
  ['compact JSON', false, JSON.stringify],
  ['block YAML', true, (data) => stringify(data, { lineWidth: 0 }).replaceAll('\n', ' # note\n')],
  ['flow YAML', true, (data) => stringify(data, { collectionStyle: 'flow' })],
])('any change to %s reads back as intended', (_, isYaml, write) => {
  const holds = (before, after) => {
    const text = patchText(write(before), isYaml, before, after);
    expect(isYaml ? parseYaml(text) : readJson(text), text).toEqual(after);
  };
  fc.assert(fc.property(tree, tree, holds), { seed: 7, numRuns: 150 });
});
