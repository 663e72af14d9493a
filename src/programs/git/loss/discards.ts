// Commands that throw uncommitted work away.
import type { DiscardEffect } from '../../../core/effects/loss.ts';
import { isKnown, UNKNOWN } from '../../../core/unknown.ts';
import { configValue, readGitConfig } from '../../../git/config.ts';
import { runGit } from '../../../git/run.ts';
import { entryOf, listFolder } from '../../../support/files.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import { isInside } from '../../../support/paths.ts';
import type { GitCall, GitCommands, GitReader } from '../invocation.ts';
import { checkoutOf } from '../invocation.ts';
import { isPlainPath, keep, lineOf } from './line.ts';
import { dropRef } from './refs.ts';

const EVERYTHING = /^(:\/|:\(top\))?\.?\/?\**$/;
const EXCLUSION = /^:([!^]|\(exclude)/;

/** Whether pathspecs take all there is, from the working folder or from further up. */
function coversAll(git: GitCall, pathspecs: readonly string[]): boolean {
  const included = pathspecs.filter((each) => !EXCLUSION.test(each));
  const isAbove = (each: string): boolean =>
    isPlainPath(each) && (isInside(git.site.cwd, git.call.path(each)) || git.call.path(each) === checkoutOf(git)?.root);
  if (included.length === 0 || included.some((each) => EVERYTHING.test(each) || isAbove(each))) return true;
  // The shell has already turned a bare `*` into names.
  const visible = included.length > 2 ? listFolder(git.site.cwd).filter(({ name }) => !name.startsWith('.')) : [];
  return visible.length > 2 && visible.every(({ name }) => included.includes(name));
}

const pathspecsIn = (options: Options, from = 0): string[] =>
  options.has('--pathspec-from-file') ? [UNKNOWN] : options.operands.slice(from);

type Discard = Pick<DiscardEffect, 'command' | 'resets' | 'source'> & Partial<Pick<DiscardEffect, 'breadth'>>;

export function discard(git: GitCall, pathspecs: readonly string[], details: Discard): void {
  const { call, site } = git;
  const breadth = details.breadth ?? (coversAll(git, pathspecs) ? 'whole' : 'named');
  call.emit({
    ...details,
    kind: 'discard',
    site,
    breadth,
    pathspecs: pathspecs.length > 0 && pathspecs.every(isKnown) ? [...pathspecs] : [':/'],
    earlier: [...lineOf(git).kept],
    summary: `discard ${details.resets === 'index' ? 'staged changes' : 'changes'} with git ${details.command}`,
  });
  if (breadth === 'named' && details.resets !== 'index') keep(git, 'discard', 'tracked', pathspecs);
}

/** A named file that is put back is also written, which zones and protected paths must see. */
function restorePaths(git: GitCall, options: Options, pathspecs: readonly string[], details: Discard): void {
  if (pathspecs.length === 0) return;
  const isChoosy = options.has('-p', '--patch', '--ours', '--theirs');
  const breadth = details.resets === 'index' ? 'incidental' : isChoosy ? 'named' : undefined;
  discard(git, pathspecs, { ...details, breadth });
  if (details.resets === 'index' || coversAll(git, pathspecs)) return;
  for (const file of pathspecs.filter((each) => !each.startsWith(':')))
    git.call.emit({ kind: 'write', path: git.call.entry(file), how: 'edit', recursive: git.call.isFolder(file) });
}

/** Git takes a word for a commit if it can. It is asked only if the word could be a file, too. */
function isRevision({ call, site }: GitCall, word: string): boolean {
  if (EVERYTHING.test(word) || word.includes('*') || word.startsWith(':')) return false;
  if (!isKnown(word)) return !word.startsWith('/');
  if (!entryOf(call.entry(word))) return true;
  const args = [...site.globalArgs, 'rev-parse', '--verify', '--quiet', `${word}^{commit}`];
  return runGit(call.host, site.cwd, args) !== undefined;
}

/** Splits `[COMMIT] [--] PATH...`. */
function revisionAndPaths(git: GitCall, options: Options): [source: string | undefined, pathspecs: string[]] {
  const [first] = options.operands;
  const hasSource = first !== undefined && (options.dashesAt ?? Number(isRevision(git, first))) > 0;
  return [hasSource ? first : undefined, pathspecsIn(options, Number(hasSource))];
}

function switchBranch(git: GitCall, options: Options, target: string | undefined): void {
  if (options.has('-f', '--force', '--discard-changes'))
    discard(git, [], { command: `${git.command} --force`, resets: 'both', source: target ?? 'HEAD' });
  const replaced = options.value('-B', '-C', '--force-create');
  if (replaced) dropRef(git, `refs/heads/${replaced}`, target ?? 'HEAD');
  lineOf(git).branch = replaced ?? options.value('-b', '-c', '--create', '--orphan') ?? target;
}

const checkout: GitReader = (git) => {
  const options = parseOptions(git.args, {
    valued: '-b -B --orphan --conflict --pathspec-from-file',
    flags: '--force --patch --ours --theirs',
  });
  const [source, pathspecs] = revisionAndPaths(git, options);
  // A lone unknown word may be a file as well as a branch.
  if (source && !isKnown(source) && options.list.length + pathspecs.length === 0)
    discard(git, [], { command: 'checkout', resets: 'files', breadth: 'incidental' });
  if (pathspecs.length === 0) switchBranch(git, options, source);
  else restorePaths(git, options, pathspecs, { command: 'checkout', resets: source ? 'both' : 'files', source });
};

const switchCommand: GitReader = (git) => {
  const options = parseOptions(git.args, {
    valued: '-c -C --create --force-create --orphan --conflict',
    flags: '--force --discard-changes --detach',
  });
  switchBranch(git, options, options.operands[0]);
};

const restore: GitReader = (git) => {
  const options = parseOptions(git.args, {
    valued: '-s --source --conflict --pathspec-from-file',
    flags: '--staged --worktree --patch --ours --theirs',
  });
  const isStaged = options.has('-S', '--staged');
  const resets = isStaged ? (options.has('-W', '--worktree') ? 'both' : 'index') : 'files';
  const source = options.value('-s', '--source') ?? (isStaged ? 'HEAD' : undefined);
  restorePaths(git, options, pathspecsIn(options), { command: 'restore', resets, source });
};

const reset: GitReader = (git) => {
  const options = parseOptions(git.args, { flags: '--hard --soft --mixed --merge --keep' });
  const [source] = options.operands;
  if (options.has('--hard')) discard(git, [], { command: 'reset --hard', resets: 'both', source: source ?? 'HEAD' });
  else if (options.has('--merge')) discard(git, [], { command: 'reset', resets: 'both', breadth: 'incidental' });
  else if (!options.has('--soft', '--keep'))
    discard(git, revisionAndPaths(git, options)[1], { command: 'reset', resets: 'index', breadth: 'incidental' });
  // A soft or mixed reset leaves the commits' work in the files.
  if (source && options.has('--hard', '--merge', '--keep')) dropRef(git, 'HEAD', source);
};

function cleansUnforced({ call, site }: GitCall): boolean {
  const setting = configValue(readGitConfig(call.host, site.cwd, site.globalArgs), 'clean.requireforce');
  return /^(false|no|off|0)$/i.test(setting ?? '');
}

const clean: GitReader = (git) => {
  const { call, site } = git;
  const options = parseOptions(git.args, { valued: '-e --exclude', flags: '--force --dry-run --interactive --quiet' });
  if (options.has('-n', '--dry-run')) return;
  if (!options.has('-f', '--force', '-i', '--interactive') && !cleansUnforced(git)) return;
  const flags = options.list.filter(({ name }) => /^(-[dfxX]|--force)$/.test(name)).map(({ name }) => name);
  const excluded = options.values('-e', '--exclude').map((pattern) => `--exclude=${pattern}`);
  const pathspecs = options.operands.every(isKnown) ? options.operands : ['.'];
  const breadth = coversAll(git, options.operands) ? 'whole' : 'named';
  const args = [...flags, ...excluded, '--', ...pathspecs];
  const earlier = [...lineOf(git).kept];
  call.emit({ kind: 'clean', site, command: 'clean', breadth, args, earlier, summary: 'delete untracked files' });
  if (breadth === 'named') for (const file of options.operands.filter(isPlainPath)) call.remove(file);
};

const remove: GitReader = (git) => {
  const options = parseOptions(git.args, { flags: '--force --cached --dry-run' });
  if (options.has('-f', '--force') && !options.has('--cached', '-n', '--dry-run') && options.operands.length > 0)
    discard(git, options.operands, { command: 'rm --force', resets: 'both' });
};

const readTree: GitReader = (git) => {
  const options = parseOptions(git.args);
  if (options.has('--reset') && options.has('-u') && !options.has('-n', '--dry-run'))
    discard(git, [], { command: 'read-tree --reset', resets: 'both', source: options.operands.at(-1) });
};

const checkoutIndex: GitReader = (git) => {
  const options = parseOptions(git.args);
  if (!options.has('-f', '--force') || options.has('--prefix', '--temp')) return;
  const pathspecs = options.has('-a', '--all') ? ['.'] : options.operands;
  restorePaths(git, options, pathspecs, { command: 'checkout-index --force', resets: 'files' });
};

const abandon: GitReader = (git) => {
  const option = git.args.find((arg) => arg === '--abort' || arg === '--skip');
  if (option) discard(git, [], { command: `${git.command} ${option}`, resets: 'both', breadth: 'incidental' });
};

export const discardCommands: GitCommands = {
  checkout,
  switch: switchCommand,
  restore,
  reset,
  clean,
  rm: remove,
  'read-tree': readTree,
  'checkout-index': checkoutIndex,
  'merge rebase cherry-pick revert am': abandon,
};
