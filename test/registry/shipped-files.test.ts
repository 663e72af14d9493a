import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { KNOWN_NAMES } from '../../src/guards/registry.ts';
import { readRegistrySource } from '../../src/registry/parse.ts';

const schemaText = fs.readFileSync('workspaces.schema.json', 'utf8');

function objectsIn(value) {
  return typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

const fields = [...new Set(objectsIn(JSON.parse(schemaText)).flatMap((part) => Object.keys(part.properties ?? {})))];

test('the JSON Schema is current; node scripts/schema.mjs --write updates it', () => {
  expect(schemaText).toBe(execFileSync(process.execPath, ['scripts/schema.mjs'], { encoding: 'utf8' }));
});

test('the example is valid and shows every field', () => {
  const shown = objectsIn(readRegistrySource('workspaces.example.json', KNOWN_NAMES)).flatMap(Object.keys);
  expect(fields).toContain('secretZones');
  expect(fields.filter((field) => !shown.includes(field))).toEqual([]);
});
