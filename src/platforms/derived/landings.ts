// Where each of a repo's platforms would land right now, for `ctx current` and `ctx switch`.
import path from 'node:path';
import { showUnknown } from '../../core/unknown.ts';
import type { Registry, Repo } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { PLATFORMS } from '../index.ts';
import { claimsIn, claimsOn, entriesFor, foreignClaim, matching } from './claims.ts';
import { resolveTarget } from './commands.ts';
import { foldersMarkedBy, topFolders } from './projects.ts';

export interface Landing {
  platform: string;
  /** The project's folder, from the top of the checkout. */
  folder: string;
  /** Null if it cannot be resolved, or is not for the caller to see. */
  target: string | null;
  /** The variable or file that decides it. */
  from: string | null;
  /** The registered targets. */
  expected: string[];
  ok: boolean;
  /** What is wrong, in a few words. */
  problem: string | null;
}

/** One for each project of each platform that the repo lists or its context's `env` names. */
export function deployLandings(host: Host, registry: Registry, repo: Repo, root: string, forAgent: boolean): Landing[] {
  const claims = claimsIn(registry);
  const inEnvironment = claims.filter(({ context, source }) => context === repo.context && source[2] === 'env');

  const landingIn = (folder: string, platform: string, registered: ReadonlyArray<{ target: string }>): Landing => {
    const { names, from, doubt } = resolveTarget(host, platform, { command: [], path: folder, env: {}, hints: {} });
    const foreign = foreignClaim(claimsOn(claims, platform), names, repo.context);
    const expected = registered.map(({ target }) => target);
    const isExpected = matching(registered, names).length > 0;
    const fault = foreign ? `belongs to ${forAgent ? 'another context' : foreign.context}` : doubt;
    const problem = fault || !isExpected ? `${fault ? `${fault}; ` : ''}should be ${expected.join(' or ')}` : null;
    // An unregistered target may still be another client's.
    const name = forAgent && (foreign || !isExpected) ? undefined : names[0];
    const shown = name ? { target: showUnknown(name), from } : { target: null, from: null };
    return { platform, folder: path.relative(root, folder) || '.', ...shown, expected, ok: !problem, problem };
  };

  const folders = repo.deploy.length ? topFolders(root) : [];
  return PLATFORMS.flatMap(({ name: platform, markers, sameInEveryFolder }) => {
    const listed = entriesFor(repo, platform);
    const registered = listed.length ? listed : inEnvironment.filter((claim) => claim.platform === platform);
    if (registered.length === 0) return [];
    const projects = sameInEveryFolder ? [] : foldersMarkedBy(folders, markers);
    return (projects.length ? projects : [root]).map((folder) => landingIn(folder, platform, registered));
  });
}

/** A landing as a label, a value and a fault. */
export function landingField({ platform, folder, target, from, problem }: Landing): [string, string, string?] {
  const value = [target && `${target} (from ${from})`, folder !== '.' && `in ${folder}`].filter(Boolean).join(' ');
  return [platform, value, problem ?? undefined];
}
