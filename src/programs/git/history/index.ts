import type { GitCommands } from '../invocation.ts';
import { readHistoryCommand } from './read.ts';

const COMMANDS = [
  'commit commit-tree cherry-pick revert am tag notes',
  'branch switch checkout worktree stash symbolic-ref update-ref',
  'merge pull rebase history reset fetch',
  'push subtree submodule remote config init clone',
];

export const historyCommands: GitCommands = { [COMMANDS.join(' ')]: readHistoryCommand };
