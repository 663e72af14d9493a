// What a model is told of its session. It is read again after every compaction, so it stays short.

import { branchOf, checkoutAt } from '../git/checkout.ts';
import { contextNamed, protectsBranch, repoNamed, settingsFor } from '../registry/lookup.ts';
import type { Repo, RepoRules } from '../registry/types.ts';
import { createScanner } from '../scan/scanner.ts';
import { runOf } from '../state/runs.ts';
import { pathText } from '../support/paths.ts';
import { printable, someOf } from '../support/text.ts';
import { reportFolder } from './reports.ts';
import { accessIn } from './siblings.ts';
import { isUndecided, SCOPE_REASONS, type Situation } from './situation.ts';
import { mustVerify } from './unverified.ts';

type Line = string | false | undefined;

const MAX_LISTED = 8;

const listed = (items: readonly string[]): string => someOf(items, MAX_LISTED);

function opening({ host, actor: { scope } }: Situation, repo: Repo | undefined): string {
  if (scope.isApart)
    return "ctx guards this session. It started in a folder of no context, so every client's files are closed to it.";
  if (isUndecided(scope))
    return 'ctx guards this session. It belongs to the first private repo that it touches, and then stays there.';
  const where = repo
    ? `${repo.unregistered ? `an unregistered repo of ${repo.context}` : repo.name} (${pathText(scope.worktree ?? repo.path, host.home)})`
    : scope.context
      ? `the repos of ${scope.context}`
      : 'a repo of no client';
  return `ctx guards this session. It works in ${where}, because ${SCOPE_REASONS[scope.source]}.`;
}

function boundaryLines(situation: Situation, repo: Repo | undefined): Line[] {
  const { host, loaded, owners } = situation;
  const { scope } = situation.actor;
  if (isUndecided(scope)) return [];
  const access = accessIn(situation);
  const others = loaded.registry.repos.filter(
    (each) => each.name !== repo?.name && access({ path: each.path, repo: each, scratch: false }) === 'write',
  );
  const named = others.map(({ name, path }) => `${name} (${pathText(path, host.home)})`);
  const { folders = [], sees = [] } = owners.contextNamed(scope.context) ?? {};
  const loose = folders.map((folder) => `${repo ? 'loose files in ' : ''}${pathText(folder, host.home)}`);
  const writable = [...(repo || named.length + loose.length === 0 ? ['this repo'] : []), ...loose, ...named];
  const seen = sees.includes('*') ? 'every other context' : listed(sees);
  return [
    `Write and commit only in ${listed(writable)}. Temporary folders are free too.`,
    scope.worktree && 'This is a worktree: leave the main checkout and other worktrees as they are.',
    seen && `You may read and name ${seen} here, but change nothing there and use none of its secrets or systems.`,
    !sees.includes('*') &&
      "Other clients' repos are not to be read, and no client's name or secret may appear outside its own repos.",
  ];
}

function gitLines({ host, actor }: Situation, repo: Repo): Line[] {
  const { path, branches } = repo;
  const checkout = checkoutAt(actor.scope.worktree ?? path);
  const branch = checkout && branchOf(host, checkout);
  const isProtected = branch && protectsBranch(repo, branch);
  return [
    branch && `Branch: ${branch}${isProtected ? '. It is protected, so start a topic branch before you commit' : ''}.`,
    branches.protected.length > 0 && `Protected branches: ${listed(branches.protected)}.`,
    branches.allowed.length > 0 && `Name new branches like: ${listed(branches.allowed)}.`,
  ];
}

function identityLine({ loaded, actor }: Situation, repo: Repo | undefined): Line {
  const identity = repo?.identity ?? contextNamed(loaded.registry, actor.scope.context)?.identity;
  const [email] = identity?.emails ?? [];
  return email && `Commits are by ${identity?.name ? `${identity.name}, ${email}` : email}.`;
}

function pathLines(repo: RepoRules | undefined): Line[] {
  const zones = ['.env files', 'private keys', 'credential files', ...(repo?.secretZones ?? [])];
  return [
    `Secret zones, never to be read, changed, copied or staged: ${listed(zones)}. Loading one unseen (source .env) is fine. For a .env, use ctx env list and ctx env set KEY=VALUE.`,
    repo &&
      repo.protectedPaths.length > 0 &&
      `Protected paths, to be read but not changed: ${listed(repo.protectedPaths)}.`,
  ];
}

function disciplineLines({ host, loaded: { registry }, actor }: Situation, repo: Repo | undefined): Line[] {
  const { readBeforeEdit, subagentReports } = settingsFor(registry, actor.scope);
  const { session, subagent } = actor;
  return [
    readBeforeEdit && 'Read an existing file before you edit it.',
    !subagent && mustVerify(registry, repo) && `If files change, this must pass before you finish: ${repo.verify}`,
    subagentReports && session && !subagent && `Subagents' reports are saved in ${reportFolder(host, session)}`,
  ];
}

export function briefing(situation: Situation): string {
  const { host, loaded, actor } = situation;
  const repo = repoNamed(loaded.registry, actor.scope.repo);
  const context = contextNamed(loaded.registry, actor.scope.context);
  const points: Array<Line | null> = [
    ...boundaryLines(situation, repo),
    runOf(host)?.fence &&
      'A fence holds every program that you start to this. Beyond it, folders look empty or give "No such file", "Permission denied" or "Read-only file system". Nothing there is lost or broken, so do not repair it. sudo does not work.',
    ...(repo ? gitLines(situation, repo) : []),
    identityLine(situation, repo),
    ...pathLines(repo ?? context),
    "What cannot be undone, such as a force push, a release or destroying data, is the user's to run.",
    ...disciplineLines(situation, repo),
    'A denial says what to do instead. Follow it, and do not look for another way around.',
  ];
  const text = [opening(situation, repo), ...points.filter(Boolean).map((point) => `- ${point}`)].join('\n');
  return printable(createScanner(host, loaded).maskNames(text, { context: actor.scope.context }));
}
