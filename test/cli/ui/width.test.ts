import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { shortenEnd, shortenMiddle, shortenStart, widthOf } from '../../../src/cli/ui/width.ts';

test.each([
  ['abcde', 'abcde', 'abcde', 'abcde'],
  ['abcdef', 'abcd…', '…cdef', 'ab…ef'],
  ['아크메앱', '아크…', '…메앱', '아…앱'],
  ['아크메앱'.normalize('NFD'), '아크…', '…메앱', '아…앱'],
  ['🚀🚀🚀', '🚀🚀…', '…🚀🚀', '🚀…🚀'],
])('%s in five columns', (text, ...expected) => {
  expect([shortenEnd, shortenStart, shortenMiddle].map((shorten) => shorten(text, 5))).toEqual(expected);
});

test.each([
  'plain',
  '\u001b[31mred\u001b[39m',
  '✓ ✗ • …',
  'cafe\u0301',
  '한글'.normalize('NFD'),
  '日本語・アプリ',
  '👩‍💻',
])('the width of %j agrees with a measure by graphemes', (text) => expect(widthOf(text)).toBe(stringWidth(text)));
