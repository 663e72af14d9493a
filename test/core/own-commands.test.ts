import fs from 'node:fs';
import { Config } from '@oclif/core';
import { expect, it } from 'vitest';
import { asksHelpOrVersion, OPEN_TO_AGENTS } from '../../src/core/own-commands.ts';
import { effectsOfLine } from '../support/effects.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const commands = fs.readdirSync('commands').map((file) => file.replace(/\.ts$/, ''));
const isRefused = (line) => effectsOfLine(world, line).some(({ kind }) => kind === 'bypass');

it('the hook lets an agent run the open commands, which all exist, and no other', () => {
  expect(commands.filter((command) => !isRefused(`ctx ${command}`)).sort()).toEqual([...OPEN_TO_AGENTS].sort());
});

it('every spelling of help and version that oclif is given passes', async () => {
  const { additionalHelpFlags = [], additionalVersionFlags = [] } = (await Config.load(process.cwd())).pjson.oclif;
  const lines = [
    ...['--help', ...additionalHelpFlags].flatMap((flag) => commands.map((command) => `ctx ${command} ${flag}`)),
    ...['--version', ...additionalVersionFlags].map((flag) => `ctx ${flag} switch`),
  ];
  expect(lines.filter(isRefused)).toEqual([]);
});

it.each(['version', '-v switch', 'switch -h', 'switch nowhere --help', 'switch -- -h', 'switch version', 'switch -v'])(
  'the binary and the hook agree on whether ctx %s only prints',
  (line) => {
    const args = line.split(' ');
    const onlyPrints = world.ctx(args).status === 0;
    expect([asksHelpOrVersion(args), !isRefused(`ctx ${line}`)]).toEqual([onlyPrints, onlyPrints]);
  },
);
