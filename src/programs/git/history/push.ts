import { UNKNOWN } from '../../../core/unknown.ts';
import { resolvePush } from '../../../git/push.ts';
import { branchIn, parseRefspec, REMOTES, shortRef } from '../../../git/refs.ts';
import { once } from '../../../support/memo.ts';
import { parseOptions } from '../../../support/options.ts';
import { pushEffect } from '../history-effects.ts';
import { isDryRun, parsePushOptions } from '../push-options.ts';
import { setUpstream } from './branches.ts';
import { makeCommit } from './commits.ts';
import type { HistoryReader } from './repo-view.ts';
import { readFromRemote } from './settings.ts';
import { storeMessage } from './signing.ts';
import { readOutgoingCommits } from './unhooked.ts';

const push: HistoryReader = ({ call, args }, repo) => {
  const options = parsePushOptions(args);
  if (isDryRun(options)) return;
  const refs = once(() => repo.refs());
  const resolved = resolvePush(options, { config: repo.config(), branch: repo.branch, refs });
  const { remote, updates } = resolved;
  call.emit(pushEffect(repo.site, resolved));

  // Only git's hook can tell which tags the remote has.
  const isNew = (ref: string): boolean =>
    branchIn(ref) === undefined
      ? options.operands.some((word) => word.endsWith(shortRef(ref)))
      : !refs().includes(`${REMOTES}${remote}/${branchIn(ref)}`);
  const names = updates.flatMap(({ ref, how }) => (how !== 'delete' && isNew(ref) ? shortRef(ref) : []));
  repo.store('the name of a new branch or tag', 'name', names.join('\n'));
  repo.store('a push option', 'message', options.values('-o', '--push-option').join('\n'));

  const [source = 'HEAD', ...others] = options.operands.slice(1).map((word) => parseRefspec(word).source);
  if (repo.isUnhooked) readOutgoingCommits(call, repo, resolved, [source, ...others]);
  const name = updates.length === 1 ? branchIn(updates[0]?.ref ?? '') : undefined;
  if (name && options.has('-u', '--set-upstream'))
    setUpstream(repo, source === 'HEAD' ? repo.branch : source, remote, name);
};

const subtree: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, { valued: '-P -m -b --prefix --message --branch --annotate --onto' });
  const [action = '', remote = '', ref] = options.operands;
  storeMessage(git, repo, options, 'the commit message');
  if (action === 'push' && ref) {
    const refspec = `${ref.startsWith('+') ? '+' : ''}${UNKNOWN}:${ref.replace(/^\+|^.*:/, '')}`;
    push({ ...git, args: [remote, refspec] }, repo);
  } else if (['add', 'merge', 'pull'].includes(action)) {
    if (ref) readFromRemote(git, repo, remote);
    makeCommit(repo);
  }
};

export const pushReaders: Record<string, HistoryReader> = { push, subtree };
