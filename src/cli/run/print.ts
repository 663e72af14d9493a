// `ctx run --print`.
import { scopeName } from '../../session/situation.ts';
import type { FenceEntry } from '../../state/runs.ts';
import type { Host } from '../../support/host.ts';
import { plural } from '../../support/text.ts';
import { fieldList, shownPath } from '../ui/layout.ts';
import { cell, table } from '../ui/table.ts';
import { findBubblewrap } from './bubblewrap.ts';
import { adaptCommand } from './fence.ts';
import type { RunRequest } from './supervise.ts';

export interface RunDescription {
  repo: string | null;
  context: string | null;
  folder: string;
  /** `bubblewrap`, or the client whose own sandbox gets the plan. */
  fence: string | null;
  /** The names of the variables that differ from this shell's. */
  sets: string[];
  unsets: string[];
  plan: FenceEntry[];
  /** How many older entries of the agents' memory are not in the plan. */
  leftOut: number;
}

export function describeRun(
  host: Host,
  { argv, scope, folder, env, plan }: RunRequest,
  leftOut: number,
): RunDescription {
  const { sandboxOf } = adaptCommand({ ...host, env, cwd: folder }, 'ID', argv, plan);
  const changed = Object.keys({ ...host.env, ...env }).filter(
    (name) => env[name] !== host.env[name] && !/^(CTX_.*|PWD|OLDPWD)$/.test(name),
  );
  return {
    repo: scope.repo ?? null,
    context: scope.context ?? null,
    folder,
    fence: sandboxOf ?? (plan && process.platform === 'linux' ? 'bubblewrap' : null),
    sets: changed.filter((name) => env[name] !== undefined),
    unsets: changed.filter((name) => env[name] === undefined),
    plan: plan ?? [],
    leftOut,
  };
}

function fenceWords(host: Host, fence: string | null): string {
  if (fence !== 'bubblewrap') return fence ? `${fence}'s own sandbox` : 'none';
  return findBubblewrap(host) ? fence : 'bubblewrap, which is not installed';
}

export function formatRun(host: Host, description: RunDescription): string {
  const { repo, context, folder, fence, sets, unsets, plan, leftOut } = description;
  const pin = scopeName({ source: 'run', repo: repo ?? undefined, context: context ?? undefined });
  const fields = fieldList([
    ['pinned to', pin ?? 'this unregistered repo'],
    ['starts in', shownPath(host, folder)],
    ['sets', sets.join(', ')],
    ['unsets', unsets.join(', ')],
    ['fence', fenceWords(host, fence)],
  ]);
  const rows = plan.map(({ access, path, what }) => ['', access, shownPath(host, path), cell(what)]);
  const rest = leftOut > 0 && `The hook alone guards ${plural(leftOut, 'older path')} of the agents' memory.`;
  return [fields, rows.length > 0 && table(rows), rest].filter(Boolean).join('\n\n');
}
