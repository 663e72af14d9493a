// Commands that take a branch to other commits.
import { isKnown, UNKNOWN } from '../../../core/unknown.ts';
import { configFlag, configValue } from '../../../git/config.ts';
import { fetchRemote } from '../../../git/push.ts';
import { branchIn, HEADS, parseRefspec, shortRef } from '../../../git/refs.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import type { GitCall } from '../invocation.ts';
import { createBranch, moveBranch } from './branches.ts';
import { makeCommit } from './commits.ts';
import type { HistoryReader, RepoView } from './repo-view.ts';
import { readFromRemote } from './settings.ts';
import { sign, storeMessage } from './signing.ts';

const STRATEGY_OPTIONS = '-s -X --strategy --strategy-option';
const FETCH_OPTIONS = '-j -o --jobs --depth --deepen --shallow-since --shallow-exclude --upload-pack --filter --refmap';

const merge: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: `${STRATEGY_OPTIONS} -m -F --message --file --into-name --cleanup`,
    attached: '-S',
    flags: '--abort --quit --continue --squash --ff --ff-only --no-ff --no-commit',
  });
  if (options.has('--abort', '--quit', '--squash')) return;
  storeMessage(git, repo, options, 'the merge message');
  const { branch, tip } = repo;
  const revisions = (options.operands.length ? options.operands : ['@{u}']).map((word) => repo.revision(word));
  const isForward = options.has('--ff-only');
  if (!options.has('--continue'))
    for (const to of revisions) moveBranch(repo, branch, isForward ? 'fast-forward' : 'merge', to);
  if (isForward || options.has('--no-commit')) return;
  if (options.has('--continue', '--no-ff')) makeCommit(repo);
  else if (tip && !revisions.some((to) => repo.disk.haveDiverged(tip, to))) return;
  sign(git, repo, 'author');
  sign(git, repo, 'committer');
};

/** Notes what is fetched from where, and returns the branches that were asked for. */
function fetchBranches(git: GitCall, repo: RepoView, options: Options): Array<{ to: string; name: string }> {
  const [typed, ...words] = options.operands;
  if (!typed) return [];
  readFromRemote(git, repo, typed);
  return words.map(parseRefspec).map(({ force, source, destination }) => {
    const name = shortRef(source);
    const to = typed === '.' ? repo.revision(source) : `${typed}/${name}`;
    const branch = destination?.startsWith('refs/') ? branchIn(destination) : destination;
    if (branch && !branch.includes('*')) {
      const how = force || options.has('-f', '--force') ? 'reset' : 'fast-forward';
      if (repo.hasBranch(branch)) moveBranch(repo, branch, how, to, typed === '.' ? undefined : name);
      else if (branch === name) repo.tree.shared.refs.set(HEADS + branch, true);
      else createBranch(repo, branch, to, false);
    }
    return { to, name };
  });
}

const fetch: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, { valued: FETCH_OPTIONS, flags: '--dry-run --force --multiple' });
  if (!options.has('--dry-run', '--multiple')) repo.tree.fetched = fetchBranches(git, repo, options)[0]?.to;
};

const pull: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: `${STRATEGY_OPTIONS} ${FETCH_OPTIONS} --cleanup`,
    attached: '-S -r',
    flags: '--dry-run --squash --ff --ff-only --no-ff --rebase --no-rebase --force',
  });
  if (options.has('--dry-run')) return;
  const asked = fetchBranches(git, repo, options);
  if (options.has('--squash') || !repo.tree.onDisk) return;
  const [config, { branch }] = [repo.config(), repo];
  const isForward =
    options.has('--ff-only') ||
    (configValue(config, 'pull.ff') === 'only' && !options.has('-r', '--rebase', '--no-rebase'));
  const rebases = options.has('-r', '--rebase') || configFlag(config, 'pull.rebase');
  const how = isForward ? 'fast-forward' : rebases ? 'rebase' : 'merge';
  const isLocal = (options.operands[0] ?? fetchRemote({ config, branch })) === '.';
  if (asked.length === 0) moveBranch(repo, branch, how, repo.upstreamOf(branch), isLocal ? undefined : branch);
  for (const { to, name } of asked) moveBranch(repo, branch, how, to, isLocal ? undefined : name);
};

const rebase: HistoryReader = (git, repo) => {
  const options = parseOptions(git.args, {
    valued: `${STRATEGY_OPTIONS} -x -C --exec --onto --whitespace --empty`,
    attached: '-S -r',
    flags: `--abort --quit --continue --skip --edit-todo --show-current-patch --interactive --root --autosquash
      --force-rebase --no-ff --signoff`,
  });
  if (options.has('--abort', '--quit', '--edit-todo', '--show-current-patch')) return;
  if (options.has('--continue', '--skip')) return sign(git, repo, 'committer');
  const [upstream = '@{u}', other] = options.has('--root') ? [UNKNOWN, ...options.operands] : options.operands;
  if (other && other !== 'HEAD') repo.moveHead(repo.hasBranch(other) ? { branch: other } : { revision: other });
  const rewrites = options.has(
    ...['-i', '--interactive', '--root', '--onto', '--autosquash', '-f', '--force-rebase', '--no-ff', '--signoff'],
    ...['-x', '--exec'],
  );
  const to = repo.revision(upstream);
  moveBranch(repo, repo.branch, rewrites ? 'rewrite' : 'rebase', to);
  if (rewrites || !repo.tip || repo.disk.haveDiverged(repo.tip, to)) sign(git, repo, 'committer');
  for (const command of options.values('-x', '--exec')) {
    // It runs on each commit that the rebase has just made.
    repo.tip = undefined;
    git.call.script(command, { cwd: repo.tree.root });
  }
};

const history: HistoryReader = ({ args }, repo) => {
  if (!args.includes('--dry-run')) moveBranch(repo, repo.branch, 'rewrite', UNKNOWN);
};

const reset: HistoryReader = ({ args }, repo) => {
  const options = parseOptions(args, { flags: '--soft --mixed --hard --merge --keep --patch' });
  const [word, ...paths] = options.operands;
  if (!word || word === 'HEAD' || paths.length || options.dashesAt === 0 || options.has('-p', '--patch')) return;
  const to = repo.revision(word);
  const isRevision =
    options.has('--soft', '--mixed', '--hard', '--merge', '--keep') ||
    /[~^]\d*$|@\{/.test(word) ||
    (isKnown(to) && repo.disk.commitOf(to) !== undefined);
  if (!isRevision) return;
  moveBranch(repo, repo.branch, 'reset', to);
  repo.tip = to;
};

export const moveReaders: Record<string, HistoryReader> = { merge, fetch, pull, rebase, history, reset };
