// Commands that send commits to a remote.

import { UNKNOWN } from '../../../core/unknown.ts';
import { parseArguments } from '../../../git/grammar.ts';
import { PUSH_GRAMMAR, resolvePush } from '../../../git/push.ts';
import { branchIn, parseRefspec, REMOTES, shortRef } from '../../../git/refs.ts';
import { once } from '../../../support/memo.ts';
import { pushEffect } from '../effects.ts';
import { isDryRun } from '../invocation.ts';
import { setUpstream } from './branch.ts';
import { readFromRemote } from './config.ts';
import type { ChangeReader, ChangingCommands } from './repo-view.ts';
import { makeCommit, storeMessage } from './signing.ts';
import { readOutgoingCommits } from './unhooked.ts';

const push: ChangeReader = ({ call, options }, repo) => {
  if (isDryRun(options)) return;
  const refs = once(() => repo.refs());
  const resolved = resolvePush(options, { config: repo.config(), branch: repo.branch, refs });
  const { remote, updates } = resolved;
  const sources = options.operands.slice(1).map((word) => parseRefspec(word).source);
  const sendsBranches =
    !options.has('--delete', '--tags') &&
    updates.some(({ how }) => how !== 'delete') &&
    updates.every(({ ref }) => branchIn(ref));
  const tips = sendsBranches
    ? (sources.length ? sources : ['HEAD']).filter(Boolean).map((word) => repo.revision(word))
    : [];
  call.emit(pushEffect(repo.site, { ...resolved, tips }));

  // Only git's hook can tell which tags the remote has.
  const isNew = (ref: string): boolean =>
    branchIn(ref) === undefined
      ? options.operands.some((word) => word.endsWith(shortRef(ref)))
      : !refs().includes(`${REMOTES}${remote}/${branchIn(ref)}`);
  const names = updates.flatMap(({ ref, how }) => (how !== 'delete' && isNew(ref) ? shortRef(ref) : []));
  repo.store('the name of a new branch or tag', 'name', names.join('\n'));
  repo.store('a push option', 'message', options.values('--push-option').join('\n'));

  const [source = 'HEAD', ...others] = sources;
  if (repo.isUnhooked) readOutgoingCommits(call, repo, resolved, [source, ...others]);
  const name = updates.length === 1 ? branchIn(updates[0]?.ref ?? '') : undefined;
  if (name && options.has('--set-upstream')) setUpstream(repo, source === 'HEAD' ? repo.branch : source, remote, name);
};

const subtree: ChangeReader = (git, repo) => {
  const { options } = git;
  const [action = '', remote = '', ref] = options.operands;
  storeMessage(git, repo, 'the commit message');
  if (action === 'push' && ref) {
    const refspec = `${ref.startsWith('+') ? '+' : ''}${UNKNOWN}:${ref.replace(/^\+|^.*:/, '')}`;
    push({ ...git, options: parseArguments(['--', remote, refspec]) }, repo);
  } else if (['add', 'merge', 'pull'].includes(action)) {
    if (ref) readFromRemote(git, repo, remote);
    makeCommit(repo);
  }
};

export const pushCommands: ChangingCommands = {
  push: { grammar: PUSH_GRAMMAR, reach: 'checkout', changesNothing: isDryRun, runsHooks: true, read: push },
  'send-pack': {
    reach: 'checkout',
    read: ({ call, site }) => call.emit({ kind: 'bypass', how: 'skip-hooks', what: 'git send-pack', site }),
  },
  subtree: { grammar: '-P|--prefix= -m|--message= -b|--branch= --annotate= --onto=', reach: 'checkout', read: subtree },
};
