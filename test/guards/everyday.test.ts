import fs from 'node:fs';
import { expect, it } from 'vitest';
import { judgeCall } from '../support/judge.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const list = fs.readFileSync(new URL('../fixtures/commands/everyday.txt', import.meta.url), 'utf8');
const commands = [...list.matchAll(/^---\n(.+?)\n\n|^[^#\n][^\n]*/gms)].map(([line, block]) => block ?? line);

it.each(commands)('passes %s', async (command) => {
  expect((await judgeCall(world, command, { session: 'everyday' })).denial).toBeUndefined();
});
