import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { RULES } from '../../../src/guards/index.ts';

test('the rule reference is current; npm run docs updates it', () => {
  const generated = execFileSync(process.execPath, ['scripts/rule-reference.mjs'], { encoding: 'utf8' });
  expect(generated.match(/(?<=^### ).*/gm)?.sort()).toEqual(RULES.map(({ id }) => id).sort());
  expect(fs.readFileSync('docs/rules.md', 'utf8')).toBe(generated);
});
