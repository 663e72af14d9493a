import { mayRead, repoNamed } from '../registry/lookup.ts';
import type { Place } from '../registry/owner.ts';
import type { Registry } from '../registry/types.ts';
import { isInside } from '../support/paths.ts';
import { type Actor, isUndecided } from './situation.ts';

/** `write` allows everything, `foreign` nothing, and the others reading only. */
export type Access = 'write' | 'other-worktree' | 'other-repo' | 'unregistered' | 'foreign';

/** What an actor may do in a place. `ownCommonDir` is the git folder behind the worktree that the actor lives in. */
export function accessTo(place: Place, actor: Actor, registry: Registry, ownCommonDir: string | undefined): Access {
  const { scope } = actor;
  const { repo, checkout } = place;
  if (isUndecided(scope)) return 'write';
  if (scope.worktree && checkout && checkout.commonDir === ownCommonDir && checkout.root !== scope.worktree) {
    return isInside(checkout.root, scope.worktree) ? 'write' : 'other-worktree';
  }
  if (!repo) {
    const isOpen = !checkout || place.scratch || checkout.commonDir === scope.commonDir || actor.kind === 'person';
    return isOpen ? 'write' : 'unregistered';
  }
  const active = repoNamed(registry, scope.repo);
  if (active ? repo === active || active.links.includes(repo.name) : repo.context === scope.context) return 'write';
  return mayRead(registry, scope.context, repo.context) ? 'other-repo' : 'foreign';
}

/** Whether an actor may be told of a context and its repos. */
export const maySee = (actor: Actor, registry: Registry, context: string): boolean =>
  actor.kind === 'person' || mayRead(registry, actor.scope.context, context);
