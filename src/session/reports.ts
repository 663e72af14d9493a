import { fileNameFor, sessionFile } from '../state/pins.ts';
import { runOf, runReports } from '../state/runs.ts';
import { statePath } from '../state/store.ts';
import type { Host } from '../support/host.ts';

/** The one part of ctx's state that the session may read. */
export function reportFolder(host: Host, session: string): string {
  const run = runOf(host);
  return run ? `${runReports(host, run.id)}/${fileNameFor(session)}` : statePath(host, sessionFile(session, 'reports'));
}

export const reportPath = (host: Host, session: string, subagent: string): string =>
  `${reportFolder(host, session)}/${fileNameFor(subagent)}.md`;

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

/**
 * What follows a heading on its line, or undefined if the line does not open that section. `## Evidence found`,
 * `**Evidence**`, `2. Evidence:` and `Evidence: the log` do; `Evidence shows that` does not.
 */
function afterHeading(line: string, heading: string): string | undefined {
  const [, marks = '', text = ''] = /^((?:[\s#>*_[【-]|\d+[.)])*)(.*)/.exec(line) ?? [];
  if (!text.startsWith(heading)) return undefined;
  const rest = text.slice(heading.length);
  const inline = /^[^:]{0,20}:(.*)|^[*_\]】\s]*[-–—](.*)|^[^*]*\*\*(.*)/.exec(rest);
  if (inline) return inline.slice(1).join('');
  return marks.includes('#') || /^[*_\]】.\s]*$/.test(rest) ? '' : undefined;
}

/** The headings that a report lacks, or has nothing under. */
export function missingSections(report: string, headings: readonly string[]): string[] {
  const filled = new Set<string>();
  let current: string | undefined;
  const nameOf = (heading: string): string => fold(heading).replace(/^[#*\s]+|[:*\s]+$/g, '');
  const longestFirst = headings.toSorted((a, b) => b.length - a.length);
  for (const line of fold(report).split(/\r?\n/)) {
    const opened = longestFirst.find((heading) => afterHeading(line, nameOf(heading)) !== undefined);
    current = opened ?? current;
    const content = opened ? afterHeading(line, nameOf(opened)) : line;
    if (current && /[^\s*_#]/.test(content ?? '')) filled.add(current);
  }
  return headings.filter((heading) => !filled.has(heading));
}
