// How a hook script knows, without starting Node, that ctx has checked this already. Where a note cannot be written or
// found, ctx simply runs.
import { type GitHookName, MESSAGE_NOTE, WIRE_CLONE } from '../../git/checkout.ts';

export type HookCheck = GitHookName | typeof WIRE_CLONE;

/** Git runs hooks at the top of the working tree, and names its folder unless that is `.git`. */
const GIT_FOLDER = `\${GIT_DIR:-.git}`;

/** A file that lasts as long as the rebase, and speaks for one git process, which reads its settings once. */
export const rebaseNote = (name: string, folder = 'rebase-merge'): string =>
  `"${GIT_FOLDER}/${folder}/ctx-${name}-$PPID"`;

/** Writes what a command prints into a note, if the note's folder is there. */
export const writeNote = (command: string, note: string): string => `{ ${command} >${note}; } 2>/dev/null || true`;

/** In git's folder: the git process that last ran ctx's config hooks. Its hook files then need not ask it. */
export const CONFIG_HOOK_NOTE = 'ctx-config-hook';
const THIS_GIT = '"$PPID ${GIT_EXEC_PATH-}"';

export const NOTE_CONFIG_HOOK = writeNote(`echo ${THIS_GIT}`, `"${GIT_FOLDER}/${CONFIG_HOOK_NOTE}"`);

export const SKIP_AFTER_CONFIG_HOOK = `! { IFS= read -r noted <"${GIT_FOLDER}/${CONFIG_HOOK_NOTE}"; } 2>/dev/null || [ "$noted" != ${THIS_GIT} ] || exit 0`;

interface Shortcut {
  /** Each ends the script if there is nothing to do. */
  first?: string[];
  /** These run once ctx has exited with `$code`. */
  after?: string[];
}

/** Every commit that one git process replays has the same repo, branch and committer, and nothing else is checked. */
function oncePerRebase(check: HookCheck, folder?: string, condition = ''): Shortcut {
  const note = rebaseNote(check, folder);
  return { first: [`[ ! -e ${note} ] || exit 0`], after: [`[ $code != 0 ] || ${condition}${writeNote('echo', note)}`] };
}

export function shortcutOf(check: HookCheck): Shortcut {
  const message = `"${GIT_FOLDER}/${MESSAGE_NOTE}"`;
  switch (check) {
    case 'commit-msg':
      return {
        first: [`if [ -f ${message} ] && cmp -s ${message} "$1" 2>/dev/null && rm -f ${message}; then exit 0; fi`],
      };
    case 'applypatch-msg':
      // `git am` has the same folder, and each of its messages is checked.
      return oncePerRebase(check, 'rebase-apply', `[ ! -e "${GIT_FOLDER}/rebase-apply/rebasing" ] || `);
    case 'prepare-commit-msg':
      return oncePerRebase(check);
    case 'pre-push':
    case WIRE_CLONE:
      return {};
  }
}
