import { expect, test } from 'vitest';
import { FORMATS } from '../../../src/scan/tokens/vendors/find.ts';
import { words } from '../../../src/support/text.ts';
import { assemble, tokens } from './support.ts';

const rows = (kind) => FORMATS.flatMap((formats) => Object.entries<string>(formats[kind]));
const examples = (shapes) => words(shapes).flatMap((shape) => [assemble(shape), assemble(shape, true)]);

test.each(rows('marked'))('%s gives itself away', async (_, shapes) => {
  for (const token of examples(shapes)) {
    for (const text of [`use ${token} for now`, `"a\\n${token}\\n"`, `\x1b[32m${token}\x1b[0m`])
      expect(await tokens(text, { form: 'message' })).toEqual([token]);
  }
});

test.each(rows('named'))('a key for %s counts beside that name', async (names, shapes) => {
  for (const key of examples(shapes)) {
    for (const name of words(names)) {
      for (const text of [
        `${name.toLowerCase()}_key = "${key}"`,
        `${name.toLowerCase()}:\n  api_key: ${key}\n`,
        `new ${name}Client('${key}')`,
      ])
        expect(await tokens(text, { form: 'message' }), text).toEqual([key]);
    }
  }
});

test.each([
  'HEROKU_APP_ID=<uuid>',
  'heroku: <uuid>',
  'github_sha = "<h40>"',
  'github: <h40>',
  'github_cache_key: <h40>',
  'uses: datadog/action@<h40>',
  'otherwise_key: "<uuid>"',
  'examples_key: "<uuid>"',
  'cache-key-<h32>',
  're_validate_thisIsAnOrdinaryLongName',
  'data:font/woff2;base64,<a60>/EAA<a120>/<a60>',
])('%s passes', async (shape) => expect(await tokens(assemble(shape))).toEqual([]));
