// An import's plan. All of it is somebody else's text, so each value is shown whole, as JSON, on lines that ctx starts.
import { digestOf } from '../../state/pins.ts';
import { groupBy } from '../../support/groups.ts';
import { escapeCharacters } from '../../support/text.ts';
import { chalk } from '../ui/colour.ts';
import { printableJson } from '../ui/messages.ts';
import { cell } from '../ui/table.ts';
import type { ImportedEntry, ImportPlan } from './merge.ts';

/** Characters that take no room, and runs of spaces that could push the rest of a command out of sight. */
const UNSEEN = /(?=[\0-\uffff])[\p{Cf}\p{Zs}](?<! )| (?= {3})/gu;

const shown = (value: unknown): string => escapeCharacters(printableJson(value, 0), UNSEEN);

/** Stands for exactly these additions, so that accepting them cannot accept others. */
export const acceptanceCode = (context: string, held: readonly ImportedEntry[]): string =>
  digestOf(JSON.stringify([context, held])).slice(0, 12);

function additionLines(context: string, additions: readonly ImportedEntry[]): string[] {
  const isCloned = (group: ImportedEntry[]): boolean => group.some(({ keys }) => keys[0] === 'path');
  const isNew = (group: ImportedEntry[]): boolean => group.some(({ keys, risk }) => keys[0] === 'remotes' && !risk);
  return [...groupBy(additions, ({ repo }) => repo)].flatMap(([repo, group]) => [
    `  ${chalk.bold(cell(repo ?? context))}${isNew(group) && !isCloned(group) ? chalk.dim(' (not cloned)') : ''}`,
    ...group.map(({ keys, value, risk }) => {
      const line = `    + ${cell(keys.join('.'))}: ${shown(value)}`;
      return risk ? `${line}\n      ${chalk.yellow(`This ${risk}.`)}` : line;
    }),
  ]);
}

export function formatImport({ context, additions, ignored }: ImportPlan): string {
  const [plain, held] = [additions.filter(({ risk }) => !risk), additions.filter(({ risk }) => risk)];
  const sections: Array<[title: string, lines: string[]]> = [
    [`To add to the context ${cell(context)}:`, additionLines(context, plain)],
    ['Only if you accept them:', additionLines(context, held)],
    ['Not taken:', ignored.map((line) => `  ${cell(line)}`)],
  ];
  return sections.flatMap(([title, lines]) => (lines.length ? [title, ...lines, ''] : [])).join('\n');
}
