// The repository of one jj command, and what the line has done to it so far.
// With no `.git` beside `.jj`, only messages, names, the address and named bookmarks can be checked.
import path from 'node:path';
import type { GitSite } from '../../core/effects/git.ts';
import { isKnown } from '../../core/unknown.ts';
import { Repository } from '../../git/repository.ts';
import type { Call } from '../../shell/call.ts';
import { entryOf, readText } from '../../support/files.ts';
import type { Options } from '../../support/options.ts';
import { selfAndParents } from '../../support/paths.ts';
import { forecastCommit, type Reading } from '../git/commit-contents.ts';
import { checkoutOf, type GitCall, parseInvocation } from '../git/invocation.ts';

interface LineChanges {
  /** The bookmarks that have been set, each with its revision as typed. Undefined is a deletion. */
  bookmarks: Map<string, string | undefined>;
  /** What `jj config set` has set. */
  settings: Map<string, string>;
}

const changesByRoot = (): Map<string, LineChanges> => new Map();

export interface JjRepo extends Reading, LineChanges {
  /** The same command, for what git's readers work out. */
  git: GitCall;
  root: string;
  /** Set if git shares the working copy. Its branches are then the bookmarks, and its HEAD is `@-`. */
  gitDir?: string;
}

export function repoOf(call: Call, options: Options): JjRepo {
  const git = { ...parseInvocation(call.with([])), options, isChange: true };
  const { cwd } = git.site;
  const isTop = (folder: string): boolean => ['.jj', '.git'].some((name) => entryOf(`${folder}/${name}`));
  const root = (isKnown(cwd) ? [...selfAndParents(cwd)].find(isTop) : undefined) ?? cwd;
  const checkout = checkoutOf(git);
  const gitDir = checkout?.root === root ? checkout.gitDir : undefined;
  const store = `${root}/.jj/repo/store`;
  const backing = gitDir ? undefined : readText(`${store}/git_target`);
  const globalArgs = backing ? [`--git-dir=${path.resolve(store, backing)}`] : [];
  const site: GitSite = { ...git.site, cwd: root, path: root, globalArgs };
  const line = call.state(changesByRoot);
  const changes = line.get(root) ?? { bookmarks: new Map(), settings: new Map() };
  line.set(root, changes);
  const { registry, owners } = call.surroundings;
  return { git, root, gitDir, site, repository: new Repository(call.host, site), registry, owners, ...changes };
}

/** jj has no staging: every change and every file that git does not ignore is part of `@`. */
export function readWorkingCopy(repo: JjRepo, paths: readonly string[] = []): void {
  const { gitDir, git } = repo;
  if (!gitDir) return;
  const isPlain = paths.length > 0 && paths.every((word) => entryOf(git.call.path(word)));
  const picks = [{ cwd: git.site.cwd, pathspecs: isPlain ? [...paths] : [':/'], takes: 'untracked' as const }];
  for (const effect of forecastCommit({ ...repo, gitDir }, { withStaged: false, picks }, git.call.earlier))
    git.call.emit(effect);
}
