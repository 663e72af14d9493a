// What earlier git commands of the same line have done with the work that a later one might lose.

import type { Keeping } from '../../../core/effects/loss.ts';
import { isKnown, UNKNOWN } from '../../../core/unknown.ts';
import { textStream } from '../../../shell/stream.ts';
import { parseOptions } from '../../../support/options.ts';
import { hasGlobSyntax } from '../../../support/patterns.ts';
import type { GitCall, GitCommands, GitReader } from '../invocation.ts';

interface Line {
  kept: Keeping[];
  /** The branch that the line last switched to. */
  branch?: string;
  hasAppliedStash?: boolean;
  hasCopiedCommits?: boolean;
}

const newLine = (): Line => ({ kept: [] });

export const lineOf = ({ call }: GitCall): Line => call.state(newLine);

export const isPlainPath = (pathspec: string): boolean =>
  isKnown(pathspec) && !pathspec.startsWith(':') && !hasGlobSyntax(pathspec);

/** A pattern is taken to cover everything. A snapshot is still made, in case it does not. */
export function keep(git: GitCall, how: Keeping['how'], takes: Keeping['takes'], pathspecs: readonly string[]): void {
  const isNamed = pathspecs.length > 0 && pathspecs.every(isPlainPath);
  const paths = isNamed ? pathspecs.map((file) => git.call.entry(file)) : undefined;
  lineOf(git).kept.push({ how, takes, paths, site: git.site });
}

const add: GitReader = (git) => {
  const options = parseOptions(git.args, { flags: '--all --update --force --dry-run --intent-to-add --patch' });
  if (options.has('-n', '--dry-run', '-N', '--intent-to-add', '-p', '--patch')) return;
  if (options.operands.length === 0 && !options.has('-A', '--all', '-u', '--update')) return;
  keep(git, 'stage', options.has('-u', '--update') ? 'tracked' : 'untracked', options.operands);
};

const commit: GitReader = (git) => {
  const options = parseOptions(git.args, {
    valued: '-m -F -C -c -t --message --file --author --date --fixup --squash --trailer --reuse-message',
    attached: '-S -u',
  });
  if (options.has('--dry-run')) return;
  if (options.has('-a', '--all') || options.operands.length > 0) keep(git, 'stage', 'tracked', options.operands);
  keep(git, 'commit', 'tracked', options.operands);
};

/** `git diff > work.patch` keeps the changes as a stash does. */
const diff: GitReader = (git) => {
  const options = parseOptions(git.args);
  const isWhole = options.list.every(({ name }) => name === '--binary') && /^(HEAD)?$/.test(options.operands.join(' '));
  const onSave = (): void => keep(git, 'discard', 'tracked', []);
  return isWhole ? { ...textStream(UNKNOWN), onSave } : undefined;
};

export const keepingCommands: GitCommands = {
  diff,
  'add stage': add,
  commit,
  'merge cherry-pick': (git) => {
    lineOf(git).hasCopiedCommits = true;
  },
};
