// Findings, as `ctx check` and `ctx explain` print them.

import { isDenial } from '../../core/judge.ts';
import type { LoadedRegistry } from '../../registry/load.ts';
import type { LoggedFinding } from '../../state/log.ts';
import { groupBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { chalk, paintTier } from '../ui/colour.ts';
import { type Field, fieldList, paragraph, shownPath } from '../ui/layout.ts';
import { cell } from '../ui/table.ts';
import { type FindingReport, findingReport } from './entry-report.ts';
import { type RegistryLine, registryLines, type Where } from './registry-lines.ts';

export interface ToldFinding extends FindingReport {
  registry: RegistryLine[];
}

export function toldToPerson(loaded: LoadedRegistry, where: Where, finding: LoggedFinding): ToldFinding {
  return { ...findingReport(finding), registry: registryLines(loaded, where, finding) };
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** One label for a list of values, each on its own line. */
export const listField = (label: string, values: readonly string[]): Field[] =>
  values.map((value, index) => [index ? '' : label, value]);

function formatRuleFindings(host: Host, findings: ToldFinding[]): string {
  const distinct = (texts: (finding: ToldFinding) => string | string[]): string[] => [
    ...new Set(findings.flatMap(texts)),
  ];
  const headings = distinct(
    ({ title, rule, tier }) => `${chalk.bold(capitalized(cell(title)))} (${cell(rule)}, ${paintTier(tier)})`,
  );
  const lines = new Map(
    findings
      .flatMap(({ registry }) => registry)
      .map(({ file, line, text }) => [`${shownPath(host, file)}:${line}`, text]),
  );
  const fields = fieldList([
    ...listField(
      'why',
      distinct(({ why, detail }) => (detail ? `${why} ${detail}` : why)),
    ),
    ...listField(
      'instead',
      distinct(({ tier, instead }) => (isDenial(tier) ? instead : [])),
    ),
    ...listField('registry', [...lines].flat()),
  ]);
  return [...headings.map((heading) => paragraph(heading)), fields].join('\n');
}

/** One section for each rule. */
export const formatFindings = (host: Host, findings: readonly ToldFinding[]): string[] =>
  [...groupBy(findings, ({ rule }) => rule).values()].map((ofRule) => formatRuleFindings(host, ofRule));

export const sections = (...parts: Array<string | false | undefined>): string => parts.filter(Boolean).join('\n\n');
