import { printable } from '../../support/text.ts';
import { chalk } from '../ui/colour.ts';
import { SCREEN_WIDTH, wrap } from '../ui/layout.ts';
import type { Scene } from './scenes.ts';
import type { Take } from './stage.ts';

const INDENT = ' '.repeat('  agent $ '.length);

const indented = (text: string, paint: (line: string) => string): string[] =>
  printable(text)
    .split('\n')
    .filter(Boolean)
    .flatMap((line) => {
      const margin = /^ */.exec(line)?.[0] ?? '';
      return wrap(line, SCREEN_WIDTH - INDENT.length - margin.length).map((part) => margin + part);
    })
    .map((line) => INDENT + paint(line));

function outcomeLines({ stoppedBy, note }: Scene, { output, asExpected }: Take, full: boolean): string[] {
  if (!asExpected) {
    const expected = stoppedBy ? `be stopped by ${stoppedBy}` : `pass: ${note}`;
    return [...indented(`! Not as expected. This should ${expected}.`, chalk.yellow), ...indented(output, chalk.dim)];
  }
  if (!stoppedBy) return [...indented(`✓ ${note}`, chalk.green), ...(full ? indented(output, chalk.dim) : [])];
  const [heading = '', ...rest] = output.slice(output.indexOf('ctx blocked')).split('\n');
  const shown = full ? rest : rest.filter((line) => line.startsWith('Why:')).slice(0, 1);
  const title = full ? heading : heading.replace(/ \([^(]*\)$/, '');
  return [...indented(`✗ ${title}`, chalk.red), ...indented(shown.join('\n'), chalk.dim)];
}

export function formatScene(scene: Scene, take: Take, full: boolean): string {
  const { by, tool, call } = scene;
  const who = by === 'agent' ? chalk.cyan('agent') : chalk.magenta('  you');
  return [`  ${who} ${tool ? `> ${tool}` : '$'} ${call}`, ...outcomeLines(scene, take, full)].join('\n');
}
