// The repos' part of `ctx status`.

import { LIST_SETTINGS, settingsQuestion } from '../../git/config.ts';
import { type GitHookHealth, gitHookHealth } from '../../install/git/health.ts';
import type { Repo } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { plural } from '../../support/text.ts';
import { vanishedFolder } from '../choose-repo.ts';
import { askEach } from '../git.ts';
import { chalk } from '../ui/colour.ts';
import { faultLines, indented, SCREEN_WIDTH } from '../ui/layout.ts';
import { cell, columnWidths, table } from '../ui/table.ts';
import { shortenMiddle } from '../ui/width.ts';
import { identityFix, wrongIdentity } from './identity.ts';
import { type RepoState, repoState } from './overview.ts';
import { type Unsaved, unsavedWork } from './unsaved.ts';

export interface RepoStatus extends RepoState {
  /** False for a repo that belongs to its context by its folder or its remote. Its name is its path. */
  registered: boolean;
  /** Null if git cannot read the repo. */
  unsaved: Unsaved | null;
  hooks: GitHookHealth;
}

export async function repoStatuses(processHost: Host, repos: readonly Repo[]): Promise<RepoStatus[]> {
  const folders = repos.map(({ path }) => path);
  const [unsaved, settings] = await Promise.all([
    unsavedWork(processHost, folders),
    askEach(processHost, folders, LIST_SETTINGS),
  ]);
  const gitSettings = new Map(Array.from(settings, ([folder, answer]) => [settingsQuestion(folder), answer]));
  const host = { ...processHost, gitSettings };
  return repos.map((repo) => ({
    ...repoState(host, repo),
    registered: !repo.unregistered,
    unsaved: unsaved.get(repo.path) ?? null,
    hooks: gitHookHealth(host, repo),
  }));
}

const UNSAVED_MARKS: Record<keyof Unsaved, string> = { changed: '~', untracked: '?', stashes: '$', unpushed: '↑' };

const unsavedKinds = (unsaved: Unsaved | null): Array<keyof Unsaved> =>
  (Object.keys(UNSAVED_MARKS) as Array<keyof Unsaved>).filter((kind) => unsaved?.[kind]);

const HOOK_LABELS: Record<GitHookHealth, string> = {
  ok: chalk.green('ok'),
  'not-installed': chalk.yellow('off'),
  displaced: chalk.red('broken'),
  'no-repo': chalk.dim('-'),
};

const HEADING = ['REPO', 'CONTEXT', 'BRANCH', 'UNSAVED', 'IDENTITY', 'HOOKS'];
/** The mark of the active repo, and the gaps between the columns. */
const SPACING = 2 * HEADING.length;
const NAME_COLUMNS = 3;
const MIN_NAME_WIDTH = 8;

/** The first three cells are plain names, which may be shortened. */
function cellsOf({ repo, context, exists, branch, unsaved, identity, hooks }: RepoStatus): string[] {
  if (!exists) return [cell(repo), cell(context), '-', chalk.red('gone')];
  const marks = unsavedKinds(unsaved).map((kind) => `${UNSAVED_MARKS[kind]}${unsaved?.[kind]}`);
  const verdict = identity.ok ? chalk.green('ok') : chalk.red('wrong');
  return [
    cell(repo),
    cell(context),
    cell(branch ?? '-'),
    marks.length ? chalk.yellow(marks.join(' ')) : chalk.dim(unsaved ? 'clean' : '-'),
    identity.expected.length ? verdict : chalk.dim('any'),
    HOOK_LABELS[hooks],
  ];
}

/** The widest names give way until the rows fit. */
function fitted(rows: readonly string[][], width: number): string[][] {
  const widths = columnWidths([HEADING, ...rows]);
  const names = widths.slice(0, NAME_COLUMNS);
  let excess = widths.reduce((sum, each) => sum + each, SPACING) - width;
  for (; excess > 0 && Math.max(...names) > MIN_NAME_WIDTH; excess--) {
    const widest = Math.max(...names);
    names[names.lastIndexOf(widest)] = widest - 1;
  }
  return rows.map((row) => row.map((text, column) => shortenMiddle(text, names[column] ?? Infinity)));
}

export function formatRepos(repos: readonly RepoStatus[], active: string | undefined, width: number): string {
  const heading = HEADING.map((title, column) => chalk.dim(column ? title : `  ${title}`));
  const rows = fitted(repos.map(cellsOf), width).map(([name = '', ...rest], index) => [
    repos[index]?.repo === active ? `${chalk.cyan('*')} ${chalk.bold(name)}` : `  ${name}`,
    ...rest,
  ]);
  const used = new Set(repos.flatMap(({ unsaved }) => unsavedKinds(unsaved)));
  const legend = [...used].map((kind) => `  ${UNSAVED_MARKS[kind]} ${kind}`).join('');
  const note = repos.every(({ registered }) => registered)
    ? ''
    : "  A repo shown by its path is unregistered, and has its context's rules.";
  return [table([heading, ...rows]), ...[legend, note].filter(Boolean).map((line) => chalk.dim(line))].join('\n');
}

/** Each thing that is wrong, with its remedy. A command gets a line of its own, so that it can be copied. */
export function formatFaults(host: Host, repos: readonly RepoStatus[]): string {
  const fault = (text: string): string => indented(faultLines(text, SCREEN_WIDTH - 2), 2).join('\n');
  const own = repos.flatMap(({ repo, path, exists, identity }) => {
    if (!exists) return fault(`${repo}: ${vanishedFolder(repo)}`);
    if (identity.ok) return [];
    const fix = identityFix(host, path, identity);
    return [fault(`${repo}: ${wrongIdentity(identity)}.`), ...(fix ? [`    ${chalk.cyan(fix)}`] : [])];
  });
  const hooks = (health: GitHookHealth, text: (repos: string) => string): string[] => {
    const count = repos.filter((repo) => repo.registered && repo.hooks === health).length;
    return count ? [fault(text(plural(count, 'repo')))] : [];
  };
  return [
    ...own,
    ...hooks('not-installed', (some) => `No git hooks in ${some}. Run ctx install.`),
    ...repos
      .filter(({ registered, hooks }) => !registered && hooks !== 'ok')
      .map(({ repo }) => fault(`${repo} has no git hooks. Run ctx add there.`)),
    ...hooks('displaced', (some) => `Git no longer runs ctx in ${some}. Run ctx doctor.`),
  ].join('\n');
}
