import { repoNamed } from '../../registry/lookup.ts';
import { activeScope, isOwnPlace, ownWorktree } from '../../session/choose.ts';
import { isUndecided } from '../../session/situation.ts';
import type { WorkScope } from '../../state/pins.ts';
import { CtxError } from '../../support/errors.ts';
import { isFolder } from '../../support/files.ts';
import { realPath } from '../../support/paths.ts';
import { noRepos, requireRepoOrContext, SEE_LIST, scopeOf, topFolderOf } from '../choose-repo.ts';
import type { Workspace } from '../command.ts';

function chosenScope(workspace: Workspace, name: string | undefined): WorkScope {
  const { host, registry, owners, caller } = workspace;
  if (registry.contexts.length === 0) throw new CtxError(noRepos(workspace));
  if (name !== undefined) return scopeOf(requireRepoOrContext(registry, name), 'run');
  const active = activeScope(host, registry, owners, caller);
  if (isUndecided(active)) throw new CtxError(`No repo is active here. Name one before the --. ${SEE_LIST}`);
  return { ...active, source: 'run' };
}

/** What a run is pinned to, and where it starts: here if this folder is part of that, and else at its top. */
export function runTarget(workspace: Workspace, name: string | undefined): { scope: WorkScope; folder: string } {
  const { host, registry, owners } = workspace;
  const scope = chosenScope(workspace, name);
  const here = owners.placeOf(realPath(host.cwd));
  const holdsItsRepos = !scope.repo && (here.context ? here.context === scope.context : name === undefined);
  if (isFolder(here.path) && (isOwnPlace(scope, here) || (holdsItsRepos && here.path !== host.home)))
    return { scope: { ...scope, worktree: ownWorktree(scope, here) }, folder: here.path };

  const target = repoNamed(registry, scope.repo) ?? owners.contextNamed(scope.context);
  const folder = target && topFolderOf(workspace, target);
  if (!folder) throw new CtxError(`${scope.context} has no folder to start in.`);
  return { scope: { ...scope, worktree: undefined }, folder };
}
