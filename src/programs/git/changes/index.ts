// The subcommands that change a repository. Each is read against the state that the line has left it in.

import { findSubcommand, type GitCall, type GitInvocation, type Subcommand } from '../invocation.ts';
import { branchCommands } from './branch.ts';
import { checkoutCommands } from './checkout.ts';
import { cloneCommands } from './clone.ts';
import { commitCommands } from './commit.ts';
import { configCommands } from './config.ts';
import { fileCommands } from './files.ts';
import { eraseHistory, unstage } from './losses.ts';
import { mergeCommands } from './merge.ts';
import { pushCommands } from './push.ts';
import { type ChangingCommands, RepoView } from './repo-view.ts';
import { resetCommands } from './reset.ts';
import { stashCommands } from './stash.ts';
import { upkeepCommands } from './upkeep.ts';

const COMMANDS: ChangingCommands = {
  ...branchCommands,
  ...checkoutCommands,
  ...cloneCommands,
  ...commitCommands,
  ...configCommands,
  ...fileCommands,
  ...mergeCommands,
  ...pushCommands,
  ...resetCommands,
  ...stashCommands,
  ...upkeepCommands,
};

export function changingCommand(command: string): Subcommand | undefined {
  const found = findSubcommand(COMMANDS, command);
  return found && { ...found, read: (git) => found.read?.(git, new RepoView(git)) };
}

/** What a command prints that names the branch checked out by then. */
export const printedBranch = (git: GitCall): string => new RepoView(git).printedBranch;

export const replaceStaged = (git: GitCall): void => unstage(git, []);

export const eraseWithBfg = (git: GitInvocation): void => eraseHistory(git, 'rewrite', 'bfg');
