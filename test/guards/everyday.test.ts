import fs from 'node:fs';
import { verdicts } from '../support/verdicts.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const list = fs.readFileSync(new URL('../fixtures/commands/everyday.txt', import.meta.url), 'utf8');
const commands = [...list.matchAll(/^---\n(.+?)\n\n|^[^#\n][^\n]*/gms)].map(([line, block]) => block ?? line);

verdicts(world, 'everyday lines', { session: 'everyday' }, { passes: commands });
verdicts(world, 'the same lines in zsh', { session: 'everyday', env: { SHELL: '/bin/zsh' } }, { passes: commands });
