import { isMediaFile, MAX_FILE_BYTES } from '../../support/content.ts';
import { groupBy } from '../../support/groups.ts';
import { plural } from '../../support/text.ts';
import { formatSize } from '../../support/units.ts';
import { chalk } from '../ui/colour.ts';
import { cell } from '../ui/table.ts';
import type { LeakFinding, Report, SkippedFile } from './findings.ts';

const SKIPS_NAMED = 5;

export const SKIP_REASONS: Record<SkippedFile['reason'], string> = {
  binary: 'binary',
  'invalid-text': 'in part, as it is not valid text',
  'too-large': `larger than ${formatSize(MAX_FILE_BYTES)}`,
  unreadable: 'not readable',
  'secret-zone': 'in a secret zone',
  'other-context': 'of another context',
};

export const describeFinding = ({ label, detail }: LeakFinding): string =>
  detail === label ? label : `${label}: ${detail}`;

function placeOf({ where, path, line, column, commit, pushed }: LeakFinding): string {
  const position = line ? `:${line}:${column}` : '';
  const places: Record<LeakFinding['where'], string> = {
    content: `${path}${position}`,
    'file-name': `${path} (its name)`,
    message: `message${position}`,
    identity: 'author or committer',
    ref: `ref ${path}${position}`,
    input: `input${position}`,
  };
  return commit ? `${commit.slice(0, 8)} (${pushed ? 'pushed' : 'not pushed'}) ${places[where]}` : places[where];
}

function findingLines(finding: LeakFinding): string {
  const [place, what] = [cell(placeOf(finding)), cell(describeFinding(finding))];
  return `${chalk.bold(place)}${place.length + what.length > 78 ? '\n    ' : '  '}${what}`;
}

const wrapped = (sentence: string): string => sentence.replace(/(.{1,72})(?: |$)/g, '$1\n       ').trimEnd();

function skipLines([reason, files]: [string, SkippedFile[]]): string[] {
  const more = files.length - SKIPS_NAMED;
  return [
    ...files.slice(0, SKIPS_NAMED).map(({ path }) => `Skipped, ${reason}: ${cell(path)}`),
    ...(more > 0 ? [`Skipped, ${reason}: ${more} more, which --json lists`] : []),
  ].map((line) => chalk.yellow(line));
}

/** The findings, grouped above their remedy; then what was skipped; then a count. */
export function formatReport({ findings, skipped, scanned, accepted }: Report): string {
  const covered = [
    ...(scanned.files || !scanned.commits ? [plural(scanned.files, 'file')] : []),
    ...(scanned.commits ? [plural(scanned.commits, 'commit')] : []),
  ];
  const count = findings.length ? chalk.red(plural(findings.length, 'finding')) : chalk.green('Nothing found');
  const named = skipped.filter(({ path }) => !isMediaFile(path));
  const media = skipped.length - named.length;
  return [
    ...[...groupBy(findings, ({ remedy }) => remedy)].flatMap(([remedy, group]) => [
      ...group.map(findingLines),
      `${chalk.dim(`  Fix: ${wrapped(remedy)}`)}\n`,
    ]),
    ...[...groupBy(named, ({ reason }) => SKIP_REASONS[reason])].flatMap(skipLines),
    ...(media ? [chalk.dim(`Skipped: ${plural(media, 'media file')}, which --json lists`)] : []),
    `${count} in ${covered.join(' and ')}${accepted ? `, beside ${accepted} in the baseline` : ''}.`,
  ].join('\n');
}
