// Commands that remove, move and patch files.

import { move } from '../../files/basic.ts';
import { applyDiff, mayOverwriteUnder } from '../../files/patch.ts';
import { APPLY_OPTIONS, checkoutOf, isDryRun } from '../invocation.ts';
import { discard } from './losses.ts';
import { type ChangeReader, type ChangingCommands, onlyLists } from './repo-view.ts';

const remove: ChangeReader = (git) => {
  const { call, options } = git;
  if (!git.isChange || options.has('--cached')) return;
  for (const file of options.operands) call.remove(file, { recursive: options.has('-r') });
  if (options.has('--force') && options.operands.length > 0)
    discard(git, options.operands, { command: 'rm --force', resets: 'both' });
};

const apply: ChangeReader = (git) => {
  const { call, options } = git;
  const diff = call.readInputs(options.operands, 'load');
  if (!git.isChange || options.has('--cached')) return;
  if (options.has('--reverse')) mayOverwriteUnder(call, '.');
  applyDiff(
    call.in(checkoutOf(git)?.root).in(options.value('--directory')),
    diff.text(),
    Number(options.value('-p') ?? 1),
  );
};

export const fileCommands: ChangingCommands = {
  rm: {
    grammar: '-n|--dry-run -f|--force --cached --pathspec-from-file=',
    reach: 'checkout',
    changesNothing: isDryRun,
    read: remove,
  },
  mv: {
    grammar: '-n|--dry-run',
    reach: 'checkout',
    changesNothing: isDryRun,
    read: ({ call, options, isChange }) => (isChange ? move(call.with(['--', ...options.operands])) : undefined),
  },
  apply: {
    grammar: `${APPLY_OPTIONS} -R|--reverse --cached --check --stat --numstat --summary --apply --build-fake-ancestor=`,
    reach: 'checkout',
    changesNothing: (options) => options.has('--check', '--stat', '--numstat', '--summary') && !options.has('--apply'),
    read: apply,
  },
  bisect: {
    reach: 'checkout',
    changesNothing: onlyLists,
    read: ({ call, args }) => (args[0] === 'run' ? call.run(args.slice(1)) : undefined),
  },
  'sparse-checkout': { reach: 'checkout', changesNothing: onlyLists },
  mergetool: { reach: 'checkout' },
};
