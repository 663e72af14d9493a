// Formatters and linters, which rewrite the files that they are given.

import type { Call, Programs, Reader } from '../../shell/call.ts';
import { type Options, parseOptions } from '../../support/options.ts';
import { hasGlobSyntax } from '../../support/patterns.ts';
import { words } from '../../support/text.ts';
import { loadNamedPaths } from '../unknown-program.ts';

const VALUED = `--config --ignore-path --plugin --parser --ext --rule --format --max-warnings --line-length --select --ignore
  --exclude --edition --log-level --stdin-filepath --style --dialect`;

export function rewrite(call: Call, files: readonly string[], keepsMeaning = false): void {
  for (const file of files.length ? files : ['.']) {
    const folder = hasGlobSyntax(file) ? file.replace(/[^/]*[*?[{(].*/s, '') || '.' : file;
    if (folder === file && !call.isFolder(file))
      call.write(file, 'edit', { isRewrite: true, ...(keepsMeaning && { replacements: [] }) });
    else call.fill(folder, 'work');
  }
}

const formatter =
  (writes: (options: Options) => boolean, ownOperands = 0): Reader =>
  (call) => {
    const options = parseOptions(call.args, { valued: VALUED });
    if (writes(options)) rewrite(call, options.operands.slice(ownOperands), true);
    loadNamedPaths(call);
  };

const withFlag =
  (flags: string) =>
  (options: Options): boolean =>
    options.has(...words(flags));

const unlessChecking = (options: Options): boolean =>
  options.operands.length > 0 && !options.has('--check', '--check-only', '--diff', '-c', '--version', '--help');

export const formatterPrograms: Programs = {
  'prettier gofmt goimports gofumpt shfmt': formatter(withFlag('-w --write')),
  'eslint stylelint oxlint standard markdownlint': formatter(withFlag('--fix')),
  biome: formatter(withFlag('--write --fix --apply'), 1),
  rubocop: formatter(withFlag('-a -A --autocorrect --autocorrect-all')),
  'clang-format autopep8 yapf': formatter(withFlag('-i --in-place')),
  'black isort rustfmt swiftformat stylua': formatter(unlessChecking),
  sqlfluff: formatter(({ operands }) => operands[0] === 'fix' || operands[0] === 'format', 1),
  ruff: formatter(
    (options) => options.has('--fix') || (options.operands[0] === 'format' && unlessChecking(options)),
    1,
  ),
};
