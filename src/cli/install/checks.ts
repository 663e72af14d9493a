import type { Check } from '../../install/doctor/check.ts';
import type { Host } from '../../support/host.ts';
import { plural, printable } from '../../support/text.ts';
import { chalk } from '../ui/colour.ts';
import { cell, padded } from '../ui/table.ts';
import { shortenMiddle, widthOf } from '../ui/width.ts';
import { linesOf } from './plan.ts';

const MARKS = { ok: () => chalk.green('✓'), warn: () => chalk.yellow('!'), fail: () => chalk.red('✗') };

/** Healthy repos share one line, so that the others stand out. */
function condense(checks: readonly Check[]): Check[] {
  const sound = checks.filter(({ id, status }) => id === 'git.hooks' && status === 'ok');
  const message = `In place in ${plural(sound.length, 'repo')}.`;
  const line: Check[] = sound.length > 0 ? [{ id: 'git.hooks', status: 'ok', subject: 'Git hooks', message }] : [];
  const coverage = checks.filter(({ id }) => id.startsWith('coverage'));
  return [...checks.filter((check) => !sound.includes(check) && !coverage.includes(check)), ...line, ...coverage];
}

function verdict(checks: readonly Check[]): string {
  const count = (status: Check['status']): number => checks.filter((check) => check.status === status).length;
  const fixable = checks.filter((check) => check.fixable).length;
  const warnings = plural(count('warn'), 'warning');
  const live = `The guard is live${count('warn') > 0 ? `, with ${warnings}` : ''}.`;
  const working = checks.some(({ isGap }) => isGap) ? `The guard has gaps: see the ${warnings}.` : live;
  const state = count('fail') > 0 ? `${plural(count('fail'), 'problem')}, ${warnings}.` : working;
  return fixable > 0 ? `${state} ctx doctor --fix mends ${fixable}.` : state;
}

/** A command stays on one line with its whole paths, so that it can be copied. */
const fixLines = (host: Host, fix: string, indent: number): string[] =>
  /^(git|ctx (add|init)) /.test(fix) ? [`Fix: ${printable(fix)}`] : linesOf(`Fix: ${fix}`, indent, host);

export function renderChecks(host: Host, checks: readonly Check[]): string {
  const shown = condense(checks).map((check) => ({ ...check, subject: shortenMiddle(cell(check.subject), 20) }));
  const width = Math.max(...shown.map(({ subject }) => widthOf(subject)));
  const indent = width + 4;
  const rows = shown.map(({ status, subject, message, fix }, index) => {
    const label = subject === shown[index - 1]?.subject ? '' : subject;
    const advice = fix ? fixLines(host, fix, indent).map((line) => chalk.cyan(line)) : [];
    const text = [...linesOf(message, indent, host), ...advice].join(`\n${' '.repeat(indent)}`);
    return `${MARKS[status]()} ${padded(label, width)}  ${text}`;
  });
  return `${rows.join('\n')}\n\n${verdict(checks)}`;
}
