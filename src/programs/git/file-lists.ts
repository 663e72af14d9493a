// Git commands that print the names of files, for the rest of the line to work on.

import path from 'node:path';
import { ANY_FILES, type Selection } from '../../core/effects/files.ts';
import { isKnown } from '../../core/unknown.ts';
import { runGit } from '../../git/run.ts';
import { once } from '../../support/memo.ts';
import { parseOptions } from '../../support/options.ts';
import { selfAndParents } from '../../support/paths.ts';
import { namedFiles } from '../files/selection.ts';
import type { GitCall, GitCommands, GitReader } from './invocation.ts';
import { checkoutOf } from './invocation.ts';

/** Leaves out what git ignores, such as `.env`. Git is asked only if a rule wants to know. */
function unignored({ call, site }: GitCall, select: Selection): Selection {
  const ignored = once(() => {
    const args = [
      ...site.globalArgs,
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
      ':/',
    ];
    const names = args.every(isKnown) ? runGit(call.host, site.cwd, args)?.split('\0').filter(Boolean) : [];
    return new Set(names?.map((name) => path.resolve(site.cwd, name)));
  });
  const isIgnored = (file: string): boolean => [...selfAndParents(file)].some((each) => ignored().has(each));
  return {
    ...select,
    matches: (file, isFolder) => select.matches(file, isFolder) && !isIgnored(file),
    enters: (folder) => path.basename(folder) !== '.git' && select.enters(folder) && !isIgnored(folder),
  };
}

const someFiles = (git: GitCall): string =>
  `${git.call.memberOf(checkoutOf(git)?.root ?? '.', unignored(git, ANY_FILES))}\n`;

const withOption =
  (...names: string[]): GitReader =>
  (git) =>
    git.args.some((arg) => names.includes(arg.replace(/=.*/s, ''))) ? someFiles(git) : undefined;

const listFiles: GitReader = (git) => {
  const { call } = git;
  const options = parseOptions(git.args, { valued: '-x --exclude' });
  const listsIgnored =
    options.has('-i', '--ignored') || (options.has('-o', '--others') && !options.has('--exclude-standard'));
  const member = (spec: string): string => {
    const isFolder = call.isFolder(spec);
    const named = isFolder
      ? ANY_FILES
      : { ...namedFiles([spec]), exact: options.list.every(({ name }) => name === '-z') };
    return call.memberOf(isFolder ? spec : '.', listsIgnored ? named : unignored(git, named));
  };
  const included = options.operands.filter((spec) => !spec.startsWith(':'));
  const list = (included.length ? included : ['.']).map((spec) => `${member(spec)}\n`).join('');
  return included.length < options.operands.length ? call.narrowed(list) : list;
};

export const listCommands: GitCommands = {
  'ls-files': listFiles,
  'show diff log diff-tree ls-tree': withOption('--name-only'),
  grep: withOption('-l', '--files-with-matches', '--name-only'),
  status: withOption('-s', '--short', '--porcelain'),
};
