import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { CLIENTS } from '../../clients/index.ts';
import type { FileEdit } from '../../install/edits.ts';
import { hasProblems, type InstallPlan } from '../../install/plan.ts';
import type { NamedFolder } from '../../install/repos.ts';
import type { Step } from '../../install/step.ts';
import { unwireRepo, wireRepo } from '../../install/sync.ts';
import type { Registry } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { abbreviateHome, isInside } from '../../support/paths.ts';
import { plural, printable } from '../../support/text.ts';
import { chalk } from '../ui/colour.ts';
import { SCREEN_WIDTH, shownPath, wrap } from '../ui/layout.ts';
import { cell, padded } from '../ui/table.ts';
import { shortenMiddle, widthOf } from '../ui/width.ts';

const STATUS_WIDTH = 10;

export type StepStatus = 'changed' | 'unchanged' | 'skipped' | 'failed';

const COLOURS = { changed: chalk.green, unchanged: chalk.dim, skipped: chalk.yellow, failed: chalk.red };
const VERBS = { install: { planned: 'wire', done: 'wired' }, uninstall: { planned: 'restore', done: 'restored' } };

function statusOf({ problem, skipped, edits }: Step): StepStatus {
  if (problem) return 'failed';
  if (skipped) return 'skipped';
  return edits.length > 0 ? 'changed' : 'unchanged';
}

const messagesOf = ({ problem, skipped, notes = [] }: Step): string[] => {
  const reason = problem ?? skipped;
  return reason ? [reason] : notes;
};

/** Text broken to fit beside an indent. With a `host`, paths in it start with `~` where they can. */
export function linesOf(text: string, indent: number, host?: Host): string[] {
  const short = host && host.home !== '/' ? text.replaceAll(`${host.home}/`, '~/') : text;
  return short.split('\n').flatMap((line) => wrap(cell(line).trim(), SCREEN_WIDTH - indent));
}

/** One line a client and a repo. `applied` says whether it has happened. */
export function renderPlan(host: Host, { action, steps }: InstallPlan, applied: boolean, verb?: string): string {
  const change = verb ?? VERBS[action][applied ? 'done' : 'planned'];
  const titleOf = ({ kind, name }: Step): string =>
    shortenMiddle(cell((kind === 'agent' && CLIENTS.find((client) => client.name === name)?.title) || name), 24);
  const width = Math.max(0, ...steps.map((step) => widthOf(titleOf(step))));
  return steps
    .map((step) => {
      const title = padded(titleOf(step), width);
      const place = shownPath(host, step.place, SCREEN_WIDTH - STATUS_WIDTH - width - 2);
      const messages = messagesOf(step).flatMap((message) => linesOf(message, STATUS_WIDTH, host));
      const status = statusOf(step);
      const label = COLOURS[status]((status === 'changed' ? change : status).padEnd(STATUS_WIDTH));
      return [`${label}${title}  ${chalk.dim(place)}`, ...messages].join(`\n${' '.repeat(STATUS_WIDTH)}`);
    })
    .join('\n');
}

function diffOf(host: Host, { file, before, after }: FileEdit): string {
  const name = (text?: string): string => (text === undefined ? '/dev/null' : abbreviateHome(file, host.home));
  // No context lines: the settings next to ctx's may hold keys.
  const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(name(before), name(after), before ?? '', after ?? '', undefined, undefined, options);
}

/** The changes to the user's files as a unified diff. Those in ctx's own state folder are only counted. */
export function renderDiff(host: Host, { steps }: InstallPlan): string {
  const edits = steps.flatMap((step) => step.edits);
  const shown = edits.filter(({ file }) => !isInside(file, host.stateDir));
  const own = edits.length - shown.length;
  const diff = printable(
    shown
      .map((edit) => diffOf(host, edit))
      .join('')
      .replaceAll('\r\n', '\n'),
  )
    .replace(/^\+.*/gm, (line) => chalk.green(line))
    .replace(/^-.*/gm, (line) => chalk.red(line));
  return own > 0 ? `${diff}Also ${plural(own, 'file')} in ${shownPath(host, host.stateDir)}.\n` : diff;
}

export interface PlanReport {
  applied: boolean;
  steps: Array<Pick<Step, 'kind' | 'name'> & { path: string; status: StepStatus; files: string[]; messages: string[] }>;
}

/** What `--json` prints. */
export const reportOf = ({ steps }: InstallPlan, applied: boolean): PlanReport => ({
  applied,
  steps: steps.map((step) => ({
    kind: step.kind,
    name: step.name,
    path: step.place,
    status: statusOf(step),
    files: step.edits.map(({ file }) => file),
    messages: messagesOf(step),
  })),
});

/** What became of the hooks after a change to the registry. A failure there makes the command exit with 1. */
function wiringNews(host: Host, plan: InstallPlan): string | undefined {
  if (hasProblems(plan)) process.exitCode = 1;
  const steps = plan.steps.filter(({ edits, problem, skipped }) => edits.length > 0 || problem || skipped);
  // ctx stays installed, so nothing is restored.
  const verb = plan.action === 'uninstall' ? 'updated' : undefined;
  return steps.length ? `\n${renderPlan(host, { ...plan, steps }, true, verb)}` : undefined;
}

/** Wires the repos that the registry has gained, and says what came of it. */
export function wireAdded(host: Host, registry: Registry, repos: readonly NamedFolder[]): string | undefined {
  const wired = wireRepo(host, registry, ...repos);
  return wired ? wiringNews(host, wired) : `\nNext, ${chalk.cyan('ctx install')} turns the guard on.`;
}

export function unwireRemoved(host: Host, registry: Registry, folders: readonly NamedFolder[]): string | undefined {
  const unwired = unwireRepo(host, registry, ...folders);
  return unwired && wiringNews(host, unwired);
}
