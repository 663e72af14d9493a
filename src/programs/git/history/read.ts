import type { GitCall } from '../invocation.ts';
import { branchReaders } from './branches.ts';
import { commitReaders } from './commits.ts';
import { moveReaders } from './moves.ts';
import { pushReaders } from './push.ts';
import { type HistoryReader, RepoView } from './repo-view.ts';
import { settingReaders } from './settings.ts';
import { switchReaders } from './switching.ts';

const READERS: Record<string, HistoryReader> = {
  ...commitReaders,
  ...branchReaders,
  ...switchReaders,
  ...moveReaders,
  ...pushReaders,
  ...settingReaders,
};

export function readHistoryCommand(git: GitCall): undefined {
  READERS[git.command]?.(git, new RepoView(git));
}

/** The branch that will be checked out when a command runs. */
export function branchByThen(git: GitCall): string | undefined {
  return new RepoView(git).branch;
}
