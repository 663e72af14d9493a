import { expect, test } from 'vitest';
import { useWorld } from '../support/world.ts';
import { stepsOf } from './pages.ts';

const world = useWorld({ empty: true });
const END_OF_STEP = '--- end of step ---\n';

/** `...` alone on a line stands for any lines, and within a line for any part of it. */
function patternOf(shown) {
  const literal = (text) => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = shown
    .split(/(?<=\n)/)
    .map((line) => (line === '...\n' ? '(.*\\n)*' : line.split('...').map(literal).join('.*')));
  return new RegExp(`^${lines.join('')}$`);
}

// test/package runs the page's install command, which needs the network.
test('each command of the walkthrough prints what the page shows', () => {
  const steps = stepsOf('docs/walkthrough.md');
  const script = steps.map(({ command }) => `${command}\nprintf %s '${END_OF_STEP}'`);
  const outputs = world.run('bash', ['-c', ['exec 2>&1', ...script].join('\n')]).stdout.split(END_OF_STEP);
  expect(steps.length).toBeGreaterThan(10);
  expect(outputs).toHaveLength(steps.length + 1);
  for (const [index, { command, shown }] of steps.entries()) expect(outputs[index], command).toMatch(patternOf(shown));
});
