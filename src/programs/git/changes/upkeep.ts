// Commands that rewrite the whole history, or remove what git keeps for recovery.

import { UNKNOWN } from '../../../core/unknown.ts';
import { type GitCall, isDryRun } from '../invocation.ts';
import { moveBranch } from './branch.ts';
import { eraseHistory } from './losses.ts';
import { type ChangeReader, type ChangingCommands, onlyLists } from './repo-view.ts';

const UP_TO_HEAD = /^[\w@][\w~^@{}/.-]*\.\.(HEAD)?$/;

/** Whether a filter takes only the branch's last commits. Then it is like a rebase, and leaves the reflog alone. */
function isOfLastCommits({ call: { args }, command }: GitCall): boolean {
  const at = args.findIndex((arg) => UP_TO_HEAD.test(arg.replace(/^--refs=/, '')));
  const isRevision = command === 'filter-branch' || args[at - 1] === '--refs' || args[at]?.startsWith('--refs=');
  const takesMore = args.some((arg) => /^--(all|branches|tags|remotes|glob)\b/.test(arg));
  return at >= 0 && isRevision === true && !takesMore && (args[at + 1] ?? '--').startsWith('--');
}

const filter: ChangeReader = (git, repo) => {
  if (git.options.has('--analyze', '--dry-run', '--version', '--help')) return;
  if (isOfLastCommits(git)) moveBranch(repo, repo.branch, 'rewrite', UNKNOWN);
  else eraseHistory(git, 'rewrite', git.command);
};

const lfs: ChangeReader = (git) => {
  const { options } = git;
  if (/^migrate (import|export)\b/.test(options.operands.join(' ')) && !options.has('--no-rewrite'))
    eraseHistory(git, 'rewrite', 'lfs migrate');
};

const reflog: ChangeReader = (git) => {
  if (git.isChange && !isDryRun(git.options)) eraseHistory(git, 'expire', `reflog ${git.options.operands[0]}`);
};

/** An expiry that leaves less than a day to notice a mistake. */
const AT_ONCE = /^(now|all|0\b.*|\d+[. ]?(second|minute|hour).*)$/i;

const collect: ChangeReader = (git) => {
  const { options } = git;
  const settings = git.config.filter(([key]) => /^gc\.(prune|reflog)expire/i.test(key)).map(([, value]) => value);
  const expiries = [...options.values('--prune', '--unpack-unreachable', '--cruft-expiration'), ...settings];
  if (expiries.some((expiry) => AT_ONCE.test(expiry)))
    eraseHistory(git, 'expire', `${git.command} with immediate pruning`);
};

const prune: ChangeReader = (git) => {
  if (git.isChange && AT_ONCE.test(git.options.value('--expire') ?? 'now')) eraseHistory(git, 'expire', 'prune');
};

export const upkeepCommands: ChangingCommands = {
  'filter-branch filter-repo': { reach: 'checkout', read: filter },
  lfs: { reach: 'shared', changesNothing: onlyLists, read: lfs },
  reflog: {
    grammar: '-n|--dry-run --expire= --expire-unreachable=',
    reach: 'shared',
    changesNothing: ({ operands: [action = ''] }) => !['expire', 'delete', 'drop'].includes(action),
    isUnderstood: ({ isChange, options }) => !isChange && options.operands[0] !== 'write',
    read: reflog,
  },
  'gc maintenance': { grammar: '--prune? --max-cruft-size= --expire-to=', reach: 'shared', read: collect },
  repack: { grammar: '--unpack-unreachable= --cruft --cruft-expiration=', reach: 'shared', read: collect },
  prune: { grammar: '-n|--dry-run --expire=', reach: 'shared', changesNothing: isDryRun, read: prune },
  'pack-refs replace write-tree fast-import rerere': { reach: 'shared' },
};
