// Snapshots and undos, for people and for --json.

import path from 'node:path';
import { createScanner } from '../../scan/scanner.ts';
import { readPin } from '../../state/pins.ts';
import type { UndoPlan } from '../../state/snapshots/plan.ts';
import type { Snapshot } from '../../state/snapshots/store.ts';
import type { Host } from '../../support/host.ts';
import { isInside } from '../../support/paths.ts';
import { plural } from '../../support/text.ts';
import type { Workspace } from '../command.ts';
import { chalk } from '../ui/colour.ts';
import { shownPath } from '../ui/layout.ts';
import { cell, table } from '../ui/table.ts';

export interface SnapshotSummary {
  id: string;
  /** ISO 8601. */
  at: string;
  action: string;
  repo: string | null;
  session: string | null;
  /** Copied files and links, and what was moved to the trash. */
  paths: string[];
  /** Of the copied files. */
  bytes: number;
  staged: string[];
  refs: string[];
  /** The client whose session made it. */
  agent: string | null;
  /** What was at risk too, and is not in it. */
  leftOut: string[];
}

const MAX_LISTED = 30;

/** An agent may have typed another context's name, and must not read it back. */
export function summarizer(workspace: Workspace): (snapshot: Snapshot) => SnapshotSummary {
  const { host, caller } = workspace;
  const scanner = caller.kind === 'agent' ? createScanner(host, workspace, caller.scope.repo) : undefined;
  return ({ id, at, action, repo, session, entries, git, leftOut = [] }) => ({
    id,
    at,
    action: scanner?.maskNames(action, { context: caller.scope.context }) ?? action,
    repo: repo ?? null,
    session: session ?? null,
    paths: entries.filter(({ type }) => type !== 'folder').map(({ path }) => path),
    bytes: entries.reduce((sum, entry) => sum + (entry.type === 'file' ? entry.size : 0), 0),
    staged: git.flatMap(({ root, staged }) => staged.map(({ name }) => `${root}/${name}`)),
    refs: git.flatMap(({ refs }) => refs.map(({ name }) => name)),
    agent: (session && readPin(host, session)?.agent) || null,
    leftOut,
  });
}

export const nearbyPath = (host: Host, file: string, width?: number): string =>
  shownPath(
    host,
    file !== host.cwd && isInside(file, host.cwd) ? file.slice(host.cwd.length).replace(/^\//, '') : file,
    width,
  );

const shortRef = (name: string): string => name.replace(/^refs\/(heads\/)?/, '');

/** From the top of its checkout, whose name comes first unless the caller stands in it. */
export function repoPath({ host, owners }: Workspace, file: string, width?: number): string {
  const { root, repo } = owners.placeOf(file);
  if (!root || root === file) return shownPath(host, file, width);
  const name = root === repo?.path ? repo.name : path.basename(root);
  const prefix = root === owners.placeOf(host.cwd).root ? '' : `${name}:`;
  return shownPath(host, prefix + path.relative(root, file), width);
}

/** What a snapshot holds, in a few words. */
export function contentsOf(workspace: Workspace, { paths, staged, refs }: SnapshotSummary, width: number): string {
  const [first, ...others] = [...new Set([...paths, ...staged])];
  if (first === undefined && refs.length === 0) return '-';
  if (first === undefined) return cell(refs.length === 1 ? shortRef(refs[0] ?? '') : plural(refs.length, 'ref'), width);
  const more = others.length + refs.length > 0 ? ` +${others.length + refs.length}` : '';
  return repoPath(workspace, first, width - more.length) + more;
}

/** One line for each change, up to a screenful. */
export function formatPlan(host: Host, { moves, entries, overwritten, obstacles, git }: UndoPlan): string {
  const replaced = new Set(overwritten);
  const rows = [
    ...git.flatMap(({ refs }) =>
      refs.map(({ name, oid, current, subject }) => [
        current ? chalk.yellow('move back') : 'restore',
        `${cell(shortRef(name), 30)} ${chalk.dim(cell(`${oid.slice(0, 7)} ${subject}`, 36))}`,
      ]),
    ),
    ...obstacles.map((file) => [chalk.yellow('move aside'), nearbyPath(host, file, 64)]),
    ...moves.map(({ from, to }) => [
      chalk.yellow('move back'),
      `${nearbyPath(host, from, 30)} to ${nearbyPath(host, to, 30)}`,
    ]),
    ...entries
      .filter(({ type, path }) => type !== 'folder' || !entries.some((other) => other.path.startsWith(`${path}/`)))
      .map(({ path }) => [replaced.has(path) ? chalk.yellow('overwrite') : 'restore', nearbyPath(host, path, 64)]),
    ...git.flatMap(({ root, staged }) => staged.map(({ name }) => ['stage', nearbyPath(host, `${root}/${name}`, 64)])),
  ];
  const rest = rows.length > MAX_LISTED ? `\n  and ${rows.length - MAX_LISTED} more, which --json lists` : '';
  return table(rows.slice(0, MAX_LISTED).map((row) => ['', ...row])) + rest;
}
