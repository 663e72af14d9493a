// One repo as it stands now: what `ctx current` and `ctx switch` show.

import { branchOf } from '../../git/checkout.ts';
import { enclosingRepository } from '../../install/git/checkouts.ts';
import { deployLandings, type Landing, landingField } from '../../platforms/derived/landings.ts';
import { protectsBranch } from '../../registry/lookup.ts';
import type { Context, Repo } from '../../registry/types.ts';
import { isFolder } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { vanishedFolder } from '../choose-repo.ts';
import type { Workspace } from '../command.ts';
import { chalk } from '../ui/colour.ts';
import { type Field, fieldList, shownPath } from '../ui/layout.ts';
import { type IdentityState, identityFix, identityState } from './identity.ts';
import { type PushOutlook, pushOutlook } from './push-outlook.ts';

export interface RepoState {
  repo: string;
  context: string;
  /** The checkout described: the repo's folder, or one of its worktrees. */
  path: string;
  exists: boolean;
  branch: string | null;
  protectedBranch: boolean;
  identity: IdentityState;
}

interface Push extends Omit<PushOutlook, 'mismatch'> {
  ok: boolean;
  problem: string | null;
}

export interface Overview extends RepoState {
  /** Null if there is no remote. */
  push: Push | null;
  deploy: Landing[];
}

export function repoState(host: Host, repo: Repo, root = repo.path): RepoState {
  const checkout = enclosingRepository(host, root);
  const branch = (checkout && branchOf(host, checkout)) ?? null;
  return {
    repo: repo.name,
    context: repo.context,
    path: root,
    exists: isFolder(root),
    branch,
    protectedBranch: branch !== null && protectsBranch(repo, branch),
    identity: identityState(host, repo, root),
  };
}

/** An address or a URL that the registry does not vouch for may be another client's. */
function withheldFromAgent({ identity, push, ...rest }: Overview): Overview {
  const isVouchedFor = identity.ok && identity.expected.length > 0;
  return {
    ...rest,
    identity: isVouchedFor ? identity : { ...identity, name: null, email: null },
    push: push?.problem ? { ...push, remote: '', urls: [] } : push,
  };
}

const pushOf = ({ mismatch, ...landing }: PushOutlook): Push => ({ ...landing, ok: !mismatch, problem: mismatch });

export function overviewOf(workspace: Workspace, repo: Repo, root = repo.path): Overview {
  const { host, registry, caller } = workspace;
  const state = repoState(host, repo, root);
  const outlook = pushOutlook(workspace, repo, root);
  const isAgent = caller.kind === 'agent';
  const overview = {
    ...state,
    push: outlook ? pushOf(outlook) : null,
    deploy: state.exists ? deployLandings(host, registry, repo, root, isAgent) : [],
  };
  return isAgent ? withheldFromAgent(overview) : overview;
}

function pushField({ urls, branches, problem }: Push): Field {
  const place = [branches.join(', '), urls.join(' and ')].filter(Boolean).join(' at ');
  return ['push', place, problem ?? undefined];
}

export function formatOverview(host: Host, overview: Overview, more: readonly Field[] = []): string {
  const { repo, context, path, exists, branch, protectedBranch, identity, push, deploy } = overview;
  const heading = `${chalk.bold(repo)} ${chalk.dim(`(${context})`)}`;
  if (!exists) return `${heading}\n${fieldList([['folder', shownPath(host, path), vanishedFolder(repo)]])}`;
  const fields: Field[] = [
    ['folder', shownPath(host, path)],
    ['branch', branch ? `${branch}${protectedBranch ? ' (protected)' : ''}` : 'none'],
    [
      'identity',
      identity.email ? `${identity.name ?? ''} <${identity.email}>`.trim() : undefined,
      identity.ok ? undefined : `should be ${identity.expected.join(' or ')}`,
    ],
    push ? pushField(push) : ['push', undefined],
    ...deploy.map(landingField),
  ];
  const fix = identity.ok ? undefined : identityFix(host, path, identity);
  const advice = fix ? ['To mend the identity:', `  ${chalk.cyan(fix)}`] : [];
  return [heading, fieldList([...fields, ...more]), ...advice].join('\n');
}

/** A whole context, for when no one repo of it is active. */
export function formatContext({ host, registry }: Workspace, { name, folders }: Context, more: Field[] = []): string {
  const repos = registry.repos.filter((repo) => repo.context === name).map((repo) => repo.name);
  const fields: Field[] = [
    ['repos', repos.join(', ')],
    ['folders', folders.map((each) => shownPath(host, each)).join(', ')],
    ...more,
  ];
  return `${chalk.bold(name)}, with all its repos\n${fieldList(fields)}`;
}
