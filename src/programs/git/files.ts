// What git commands read, write and print, apart from history.

import path from 'node:path';
import { isKnown, UNKNOWN } from '../../core/unknown.ts';
import { parseOptions } from '../../support/options.ts';
import { move } from '../files/basic.ts';
import { applyDiff, mayOverwriteUnder } from '../files/patch.ts';
import { reachOf } from './changes.ts';
import { branchByThen } from './history/read.ts';
import { CLONE_OPTIONS, checkoutOf, type GitCall, type GitCommands, type GitReader } from './invocation.ts';

const add: GitReader = (git) => {
  const { call, site, args } = git;
  const options = parseOptions(args, { flags: '--all --force --update --dry-run --intent-to-add' });
  if (options.has('-n', '--dry-run')) return;
  const everything = options.operands.length === 0 && options.has('-A', '--all', '-u', '--update');
  call.emit({
    kind: 'stage',
    site,
    pathspecs: everything ? [':/'] : options.operands,
    force: options.has('-f', '--force'),
    trackedOnly: options.has('-u', '--update'),
  });
  for (const file of options.operands) if (!file.startsWith(':') && !call.isFolder(file)) call.read(file, 'stage');
};

const remove: GitReader = ({ call, args }) => {
  const options = parseOptions(args, { flags: '--cached --dry-run --force' });
  if (options.has('--cached', '-n', '--dry-run')) return;
  for (const file of options.operands) call.remove(file, { recursive: options.has('-r') });
};

const SUMMARY_ONLY = [
  '--stat',
  '--name-only',
  '--name-status',
  '--numstat',
  '--shortstat',
  '--quiet',
  '-s',
  '--no-patch',
];

/** `git show HEAD:.env` shows a file as surely as `cat` does. */
const show: GitReader = (git) => {
  const { call, command, args } = git;
  const options = parseOptions(args, {
    valued: '-n -S -G -L --grep --author --format --pretty --since --until --output',
  });
  const isPatchless = command === 'log' ? !options.has('-p', '-u', '--patch') : options.has(...SUMMARY_ONLY);
  for (const output of options.values('--output')) call.write(output, 'replace');
  for (const operand of options.operands) {
    const inRevision = /^[^:]*:(?:\d:)?(.+)$/.exec(operand)?.[1];
    if (inRevision && !operand.startsWith(':!') && !/^:[(^]/.test(operand)) {
      call.in(inRevision.startsWith('.') && inRevision.includes('./') ? '.' : checkoutOf(git)?.root).read(inRevision);
    } else if (!inRevision && !isPatchless) {
      call.read(operand, 'show', { recursive: options.has('--no-index') });
    }
  }
};

const grep: GitReader = ({ call, args }) => {
  const options = parseOptions(args, { valued: '-e -f -A -B -C -m' });
  const paths = options.operands.slice(options.dashesAt ?? (options.has('-e', '-f') ? 0 : 1));
  for (const file of paths) if (!file.startsWith(':')) call.read(file);
};

/** Plumbing that puts a file's content into the repository. */
const store: GitReader = ({ call, command, args }) => {
  const options = parseOptions(args, { valued: '-t --path --cacheinfo' });
  if (options.has(command === 'hash-object' ? '-w' : '--add'))
    for (const file of options.operands) call.read(file, 'stage');
};

const revParse: GitReader = (git) => {
  const checkout = checkoutOf(git);
  const answers: Record<string, string | undefined> = {
    '--show-toplevel': checkout?.root,
    '--git-dir': checkout?.gitDir,
    '--absolute-git-dir': checkout?.gitDir,
    '--git-common-dir': checkout?.commonDir,
  };
  const args = git.args.filter((arg) => !arg.startsWith('--path-format'));
  if (args.join(' ') === '--abbrev-ref HEAD') return currentBranch(git);
  if (args[0] === '--git-path' && checkout) return `${checkout.commonDir}/${args[1]}\n`;
  return `${(args.length === 1 && answers[args[0] ?? '']) || UNKNOWN}\n`;
};

const currentBranch = (git: GitCall): string => `${branchByThen(git) ?? UNKNOWN}\n`;

const clone: GitReader = ({ call, args }) => {
  const [source = '', folder = path.basename(source, '.git')] = parseOptions(args, { valued: CLONE_OPTIONS }).operands;
  const local = source.replace(/^file:\/\//, '');
  if (!local.includes(':')) call.read(local, 'load');
  call.emit({ kind: 'clone', source: local.includes(':') ? source : call.path(local) });
  makeCheckout({ call }, folder);
};

function makeCheckout({ call }: Pick<GitCall, 'call'>, folder: string, worktreeOf?: string): void {
  call.write(folder, 'create', { worktreeOf });
  if (isKnown(folder)) call.files.storeFolder(call.path(folder));
}

const worktree: GitReader = (git) => {
  const [action, folder] = parseOptions(git.args, { valued: '-b -B --reason' }).operands;
  if (action === 'add' && folder) makeCheckout(git, folder, git.site.path);
};

const writesOutput: GitReader = ({ call, command, args }) => {
  const options = parseOptions(args, { valued: '-o --output --output-directory --format --prefix' });
  const output =
    command === 'bundle' && args[0] === 'create'
      ? options.operands[1]
      : options.value('-o', '--output', '--output-directory');
  if (output) call.write(output, command === 'format-patch' ? 'generate' : 'replace');
  return { text: () => UNKNOWN, files: [call.path('.git')] };
};

const apply: GitReader = (git) => {
  const options = parseOptions(git.args, { valued: '-p -C --directory --exclude --include --whitespace' });
  const diff = git.call.readInputs(options.operands, 'load');
  if (reachOf(git) && !options.has('--cached')) {
    if (options.has('-R', '--reverse')) mayOverwriteUnder(git.call, '.');
    applyDiff(
      git.call.in(checkoutOf(git)?.root).in(options.value('--directory')),
      diff.text(),
      Number(options.value('-p') ?? 1),
    );
  }
};

export const fileCommands: GitCommands = {
  'add stage': add,
  rm: remove,
  mv: ({ call, args }) => (parseOptions(args).has('-n', '--dry-run') ? undefined : move(call.with(args))),
  'show diff log blame annotate cat-file': show,
  grep,
  'hash-object update-index': store,
  config: ({ call, args }) => {
    const options = parseOptions(args, { valued: '-f --file --type' });
    const sets =
      options.operands.length > 1 && options.operands[0] !== 'get' && !args.some((arg) => arg.startsWith('--get'));
    for (const file of options.values('-f', '--file')) {
      if (sets) call.write(file, 'edit');
      else call.read(file);
    }
  },
  bisect: ({ call, args }) => (args[0] === 'run' ? call.run(args.slice(1)) : undefined),
  'rev-parse': revParse,
  branch: (git) => (git.args.includes('--show-current') ? currentBranch(git) : undefined),
  apply,
  'symbolic-ref': (git) =>
    git.args.includes('--short') && git.args.at(-1) === 'HEAD' ? currentBranch(git) : undefined,
  clone,
  init: (git) =>
    makeCheckout(git, parseOptions(git.args, { valued: '-b --initial-branch --template' }).operands[0] ?? '.'),
  worktree,
  'archive bundle format-patch': writesOutput,
};
