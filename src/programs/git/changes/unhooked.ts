// The work of git's hooks, for where git will not run them. This works out what the line will have staged and committed.
// It misses what a program writes earlier in the line, a commit or push that follows a reset, merge, rebase or amend
// there, and a commit after files were moved, stashed or restored.
import type { Push } from '../../../core/effects/history.ts';
import { isKnown } from '../../../core/unknown.ts';
import { isRebasing } from '../../../git/checkout.ts';
import { TAGS } from '../../../git/refs.ts';
import type { Picked } from '../../../git/staged.ts';
import { addedFileEffects, forecastCommit, nextCommitFiles } from '../commit-contents.ts';
import type { GitCall } from '../invocation.ts';
import { newNameEffects, pushedContents } from '../push-contents.ts';
import { MAX_FORECAST_COMMITS, withNewTags } from '../push-forecast.ts';
import type { RepoView } from './repo-view.ts';

const KEEPS_STAGED_FILES = /^(add|stage|rm|commit|push|fetch|switch|checkout|branch|config|remote|tag)$/;
const KEEPS_COMMITS = /^(add|stage|rm|mv|restore|stash|commit|push|fetch|switch|checkout|branch|config|remote|tag)$/;

function picksOf({ call, options }: GitCall, repo: RepoView, withStaged: boolean): Picked[] {
  const added = call.earlier.flatMap((effect): Picked | [] => {
    if (effect.kind !== 'stage') return [];
    const takes = effect.trackedOnly ? 'tracked' : effect.force ? 'ignored' : 'untracked';
    return { cwd: effect.site.cwd, pathspecs: effect.pathspecs, takes };
  });
  const named: Picked = {
    cwd: call.path('.'),
    pathspecs: options.has('--all') ? [':/'] : options.operands,
    // A commit may name a file that the line has only just added.
    takes: !withStaged && added.some(({ takes }) => takes !== 'tracked') ? 'untracked' : 'tracked',
  };
  return [...(withStaged ? added : []), named]
    .map((pick) => ({ ...pick, pathspecs: pick.pathspecs.filter(isKnown) }))
    .filter((pick) => pick.pathspecs.length > 0 && repo.line.treeAt(pick.cwd).root === repo.tree.root);
}

/** Scans what a commit adds. Where git's hook will do that, this only looks at the paths that are staged already. */
export function readCommittedFiles(git: GitCall, repo: RepoView, withStaged: boolean): void {
  const { call } = git;
  const { root, onDisk } = repo.tree;
  const isForeseen =
    repo.earlierCommands.every((command) => KEEPS_STAGED_FILES.test(command)) &&
    !call.earlier.some((effect) => effect.kind === 'discard');
  if (onDisk?.root !== root || !isForeseen || isRebasing(onDisk.gitDir)) return;
  const committing = { ...repo.reading, gitDir: onDisk.gitDir };
  const effects = repo.isUnhooked
    ? forecastCommit(committing, { withStaged, picks: picksOf(git, repo, withStaged) }, call.earlier)
    : addedFileEffects(committing, nextCommitFiles(committing, { withStaged, picks: [], willChange: () => false }, 0));
  for (const effect of effects) call.emit(effect);
}

/** Scans what a push sends, as far as it exists already. Where git's hook will do that, this only looks at new names. */
export function readPushedContents({ call, options }: GitCall, repo: RepoView, push: Push, news: Push): void {
  const isForeseen =
    push.urls.length > 0 &&
    repo.earlierCommands.every((command) => KEEPS_COMMITS.test(command)) &&
    !call.earlier.some((effect) => effect.kind === 'commit' && effect.amends);
  const effects =
    isForeseen && repo.isUnhooked
      ? pushedContents(asOnDisk(withNewTags(push, news, options, repo.disk), repo), repo.reading, MAX_FORECAST_COMMITS)
      : newNameEffects(news, repo.reading);
  for (const effect of effects) call.emit(effect);
}

/** A commit or tag that the line makes was read where it is made. What a commit is made on goes out with it. */
function asOnDisk(push: Push, { tree }: RepoView): Push {
  const { bases, refs } = tree.shared;
  const updates = push.updates.flatMap((update) => {
    if (update.ref.startsWith(TAGS) && refs.has(update.ref)) return { ...update, source: undefined };
    return isKnown(update.source ?? '') || bases.length === 0 ? update : bases.map((source) => ({ ...update, source }));
  });
  return { ...push, updates };
}
