// Which git commands change something, and which only look.
import type { GitChangeEffect } from '../../core/effects/git.ts';
import { parseOptions } from '../../support/options.ts';
import { words } from '../../support/text.ts';
import type { GitCall } from './invocation.ts';

const ONLY_LOOKS =
  words(`status log diff show grep blame annotate shortlog describe rev-parse rev-list ls-files ls-tree ls-remote
  cat-file show-ref show-branch for-each-ref name-rev merge-base merge-tree diff-tree diff-index diff-files range-diff cherry
  whatchanged check-ignore check-attr check-ref-format count-objects fsck verify-commit verify-tag verify-pack var help version
  archive bundle format-patch difftool hash-object patch-id interpret-trailers stripspace request-pull fast-export credential
  clone init`);
const CHANGES_CHECKOUT =
  words(`add stage rm mv commit merge rebase cherry-pick revert reset restore checkout switch stash clean
  pull push send-pack am apply bisect submodule subtree sparse-checkout update-index read-tree checkout-index filter-branch
  filter-repo mergetool history`);
const CHANGES_SHARED =
  words(`fetch branch tag remote config worktree notes reflog gc prune repack pack-refs maintenance replace
  update-ref symbolic-ref commit-tree write-tree fast-import rerere lfs`);

/** An alias cannot have a built-in command's name. */
export const isBuiltIn = (command: string): boolean =>
  [ONLY_LOOKS, CHANGES_CHECKOUT, CHANGES_SHARED].some((commands) => commands.includes(command));

const LISTING_ACTIONS = words('list show status summary get get-url log view exists ls-files env version');
const LISTING_FILTERS = '--contains --no-contains --merged --no-merged --points-at';

function onlyLooks({ command, args }: GitCall): boolean {
  const options = parseOptions(args, { valued: `--sort --format --file --type ${command === 'config' ? '-f' : ''}` });
  const [action] = options.operands;
  switch (command) {
    case 'branch':
    case 'tag':
      if (options.has('-l', '--list', '--verify', ...words(LISTING_FILTERS))) return true;
      return !action && !options.has('-u', '--set-upstream-to', '--unset-upstream');
    case 'config':
      if (options.list.some(({ name }) => /^--get|^(--list|-l)$/.test(name))) return true;
      if (options.list.some(({ name }) => /^--(unset|remove|rename|edit)|^-e$/.test(name))) return false;
      return action === 'get' || (options.operands.length <= 1 && action !== 'edit');
    case 'reflog':
      return !['expire', 'delete', 'drop'].includes(action ?? '');
    case 'stash':
      return action === 'list' || action === 'show';
    case 'remote':
    case 'worktree':
    case 'notes':
    case 'submodule':
    case 'sparse-checkout':
    case 'bisect':
    case 'lfs':
      return !action || LISTING_ACTIONS.includes(action);
    case 'symbolic-ref':
      return options.operands.length < 2 && !options.has('-d', '--delete');
    case 'apply':
      return options.has('--check', '--stat', '--numstat', '--summary') && !options.has('--apply');
    case 'commit':
      return args.includes('--dry-run');
    case 'add':
    case 'rm':
    case 'mv':
    case 'clean':
    case 'push':
    case 'prune':
      return options.has('-n', '--dry-run');
    default:
      return false;
  }
}

/** Undefined if the command changes no repository. */
export function reachOf(git: GitCall): GitChangeEffect['reach'] | undefined {
  if (onlyLooks(git)) return undefined;
  if (git.command === 'config' && git.args.some((arg) => /^(--global|--system|--file|-f$)/.test(arg))) return undefined;
  if (CHANGES_CHECKOUT.includes(git.command)) return 'checkout';
  return CHANGES_SHARED.includes(git.command) ? 'shared' : undefined;
}
