// The report of an offboarding, as Markdown that reads well on a terminal too. It is written for the client.
import type { Context } from '../../registry/types.ts';
import { abbreviateHome } from '../../support/paths.ts';
import { escapeRegExp } from '../../support/patterns.ts';
import { plural } from '../../support/text.ts';
import type { Workspace } from '../command.ts';
import { otherNamesMask } from '../teams/outsiders.ts';
import { localDay } from '../ui/numbers.ts';
import { cell } from '../ui/table.ts';
import type { Elsewhere } from './elsewhere.ts';
import type { Held } from './purge.ts';
import type { RemainingCheckout, Remains } from './remains.ts';

export interface OffboardReport {
  context: string;
  /** ISO 8601. */
  at: string;
  /** False until the purge has run. */
  purged: boolean;
  held: Held;
  remains: Remains;
  elsewhere: Elsewhere;
}

const MAX_LISTED = 50;

/** The report with every other context's names hidden, and its paths starting at `~`. */
export function fitToHandOver(workspace: Workspace, own: Context, report: OffboardReport): OffboardReport {
  const { host, registry } = workspace;
  const hideNames = otherNamesMask(host, workspace, own.name);
  // The scanner lets a context pass that is called by a plain word. In a path, that word is its name.
  const labels = registry.contexts
    .filter(({ name, shared }) => !shared && !own.name.includes(name))
    .map(({ name }) => escapeRegExp(name));
  const label = new RegExp(`(?<![\\p{L}\\p{N}])(${labels.join('|') || '(?!)'})(?![\\p{L}\\p{N}])`, 'giu');
  const fit = (text: string): string => hideNames(abbreviateHome(text, host.home)).replace(label, '[hidden]');
  const { context, at } = report;
  const copy = JSON.parse(JSON.stringify(report), (_, value) => (typeof value === 'string' ? fit(value) : value));
  return { ...copy, context, at };
}

/** Text that Markdown shows as it is. */
function code(text: string): string {
  const line = cell(text);
  const longest = Math.max(0, ...Array.from(line.matchAll(/`+/g), ([run]) => run.length));
  return longest ? `${'`'.repeat(longest + 1)} ${line} ${'`'.repeat(longest + 1)}` : `\`${line}\``;
}

function list(title: string, items: readonly string[]): string[] {
  const more = items.length > MAX_LISTED ? [`  - and ${items.length - MAX_LISTED} more`] : [];
  return [`- ${title}: ${items.length || 'none'}`, ...items.slice(0, MAX_LISTED).map((item) => `  - ${item}`), ...more];
}

function checkoutLine({ path, isWorktree, unpushedCommits, uncommittedFiles, stashes }: RemainingCheckout): string {
  const work = [
    unpushedCommits === null ? 'git cannot read it' : unpushedCommits && plural(unpushedCommits, 'unpushed commit'),
    uncommittedFiles && plural(uncommittedFiles, 'uncommitted file'),
    stashes && `${stashes} stashed`,
  ].filter(Boolean);
  return `${code(path)}${isWorktree ? ' (a worktree)' : ''}: ${work.join(', ') || 'no unpushed work'}`;
}

export function formatOffboarding({ context, at, purged, held, remains, elsewhere }: OffboardReport): string {
  const counts = {
    Snapshots: held.snapshots,
    'Log entries': held.logEntries,
    'Agent sessions': held.sessions,
    'Refused commit messages': held.refusedMessages,
    'Other records that name it': held.records,
    Caches: held.caches,
  };
  const { searchedRepos, incompleteRepos, traces } = elsewhere;
  return [
    `# Offboarding of ${cell(context)}, ${localDay(at)}`,
    '',
    purged ? '## Deleted from ctx' : '## Held by ctx, and not yet deleted',
    '',
    ...list('Saved copies of files', held.files.map(code)),
    ...list("In ctx's trash", held.trash.map(code)),
    ...Object.entries(counts).map(([title, count]) => `- ${title}: ${count || 'none'}`),
    '',
    '## Still on this machine, outside ctx',
    '',
    ...list('Clones and worktrees', remains.checkouts.map(checkoutLine)),
    ...list('Other files', remains.looseFiles.map(code)),
    ...list("Agents' transcripts and memory", remains.transcripts.map(code)),
    ...list("Agents' histories, which may hold prompts about it", remains.histories.map(code)),
    ...list(
      'Cloud profiles, hosts and accounts',
      remains.systems.map(({ kind, name }) => `${kind} ${code(name)}`),
    ),
    '',
    '## In other repositories',
    '',
    `Files and history were searched for its names, secrets and code in ${plural(searchedRepos, 'other repo')}.`,
    ...(incompleteRepos ? [`${incompleteRepos} could not be read in full.`] : []),
    ...(remains.checkouts.length ? [] : ['No clone of it is left, so its secrets and code could not be compared.']),
    '',
    ...list(
      'Found',
      traces.map(({ what, places, pushed }) => `${code(what)}: ${plural(places, 'place')}, ${pushed || 'none'} pushed`),
    ),
    '',
    '## Kept, to go on guarding it',
    '',
    "ctx's settings keep its names, domains, hosts, remotes, deploy targets and",
    'folders, so that they stay out of other work. They hold none of its files.',
  ].join('\n');
}
