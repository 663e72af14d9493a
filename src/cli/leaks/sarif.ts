// SARIF 2.1.0, which code-scanning services read.
import type { LeakFinding, Report } from './findings.ts';
import { describeFinding, SKIP_REASONS } from './print.ts';

const RULES: Record<Exclude<LeakFinding['kind'], 'copy'>, string> = {
  name: 'A name that belongs to another context',
  token: 'A token, key or password',
  'known-value': 'A value from a secret file',
  personal: 'Personal data',
  zone: 'A secret file in git',
  identity: "A commit under an address that is not the repo's",
};

const uriOf = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

function resultOf(finding: LeakFinding): object {
  const { kind, where, path, line, column, commit, pushed, remedy } = finding;
  // Services refuse a result without a file, so a message and standard input are given a name.
  const uri = uriOf(path ?? (where === 'input' ? 'stdin' : 'COMMIT_EDITMSG'));
  return {
    ruleId: kind,
    level: 'error',
    message: { text: `Found ${describeFinding(finding)}${commit ? ` in commit ${commit}` : ''}. ${remedy}` },
    locations: [
      { physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1, startColumn: column ?? 1 } } },
    ],
    properties: { where, commit, pushed },
  };
}

export function toSarif({ findings, skipped }: Report, version: string): object {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const notifications = skipped.map(({ path, reason }) => ({
    level: 'warning',
    message: { text: `Skipped, ${SKIP_REASONS[reason]}: ${path}` },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'ctx', version, rules } },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: findings.map(resultOf),
      },
    ],
  };
}
