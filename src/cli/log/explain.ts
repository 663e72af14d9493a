// `ctx explain`: one log entry in full, with its remedies.

import { openingsOf } from '../../hook/openings.ts';
import { isProbe } from '../../install/doctor/probe.ts';
import { grantsInForce } from '../../state/grants.ts';
import type { LogEntry } from '../../state/log.ts';
import type { Host } from '../../support/host.ts';
import { printable } from '../../support/text.ts';
import type { Workspace } from '../command.ts';
import { chalk, paintOutcome } from '../ui/colour.ts';
import { fieldList, paragraph, shownPath } from '../ui/layout.ts';
import { ageOf, localTime } from '../ui/numbers.ts';
import { cell } from '../ui/table.ts';
import { type EntryReport, entryReport } from '../verdicts/entry-report.ts';
import { formatFindings, listField, sections, type ToldFinding, toldToPerson } from '../verdicts/findings.ts';
import { actionText } from './row.ts';
import { type Advice, remediesOf } from './ways-out.ts';

export interface Explanation extends EntryReport {
  findings: ToldFinding[];
  /** The grant that is in force for this action. */
  grant: { once: boolean; until: string } | null;
  /** What `ctx allow --similar` would open. */
  similar: string[];
  remedies: Advice[];
}

export function explain(workspace: Workspace, entry: LogEntry): Explanation {
  const openings = openingsOf(entry);
  const fingerprints = [entry.fingerprint, ...openings.map(({ likeness }) => likeness)];
  const grant = grantsInForce(workspace.host).find(({ fingerprint }) => fingerprints.includes(fingerprint));
  return {
    ...entryReport(entry),
    findings: entry.findings.map((finding) => toldToPerson(workspace, entry, finding)),
    grant: grant ? { once: grant.once, until: grant.until } : null,
    similar: openings.map(({ words }) => words),
    remedies: entry.outcome === 'denied' ? remediesOf(workspace.host, entry) : [],
  };
}

function whatHappened({ outcome, tier, snapshot, grantFor, via }: Explanation): string {
  return {
    passed: snapshot ? 'passed after a snapshot' : 'passed',
    denied: tier === 'human' && via !== 'git' ? 'was denied, as yours to decide' : 'was denied',
    granted: `passed because you allowed #${Number(grantFor)}`,
    paused: 'passed because the guard was paused',
    error: 'could not be judged',
    override: 'is an override of yours',
  }[outcome];
}

function whoActed({ via, tool, session, subagent, outcome }: LogEntry): string {
  if (isProbe({ session })) return `ctx doctor, to test the hook of ${via}`;
  if (outcome === 'override') return 'you';
  const agent = session && `${subagent ? 'a subagent of ' : ''}session ${session}`;
  if (via === 'git') return `${agent ?? 'you'}, seen by git's ${tool} hook`;
  if (via === 'ctx') return agent || 'you';
  return [via, agent].filter(Boolean).join(', ');
}

/** The narrowest comes first. A command is never wrapped, so that it can be copied. */
function nextSteps(entry: LogEntry, { grant, similar, remedies }: Explanation): string {
  const { id, outcome, snapshot, fingerprint } = entry;
  const isOpen = outcome === 'denied' && fingerprint !== undefined && !grant;
  const fields = fieldList([
    ['to undo', snapshot && `ctx undo ${snapshot}`],
    ['allowed', grant ? `${grant.once ? 'once, ' : ''}until ${localTime(grant.until)}` : undefined],
    ['to revoke', grant && outcome !== 'override' ? `ctx allow ${id} --revoke` : undefined],
    ['to allow', isOpen ? `ctx allow ${id}, or for a while: ctx allow ${id} --for 30m` : undefined],
    ...listField(
      'its like',
      isOpen && similar.length
        ? [`ctx allow ${id} --similar --for 30m`, ...similar.map((words) => `opens ${words}`)]
        : [],
    ),
    ['to mend', outcome === 'error' ? 'ctx doctor' : undefined],
  ]);
  const forGood = remedies.map(
    ({ command, condition }) => `${paragraph(printable(`For good, if ${condition}:`))}\n  ${printable(command)}`,
  );
  return fields && [chalk.bold('What you can do'), fields, ...forGood].join('\n');
}

export function formatExplanation(host: Host, entry: LogEntry, story: Explanation): string {
  const { id, at, outcome, repo, context, cwd, effects, findings } = story;
  const heading = chalk.bold(`#${id} ${paintOutcome(outcome, whatHappened(story))}`);
  // Each line of the command gets a bar before it, so that it cannot be mistaken for ctx's own output.
  const action = printable(actionText(host, story)).replace(/^/gm, chalk.dim('  │ '));
  const fields = fieldList([
    ['when', `${localTime(at)}, ${ageOf(at)}`],
    ['who', whoActed(entry)],
    ['repo', repo ? `${repo} (${context})` : context ? `${cell(context)}/*` : undefined],
    ['folder', shownPath(host, cwd)],
    ...listField('effects', effects),
  ]);
  return sections(
    `${paragraph(heading)}\n${action}\n${fields}`,
    ...formatFindings(host, findings),
    !isProbe(entry) && nextSteps(entry, story),
  );
}
