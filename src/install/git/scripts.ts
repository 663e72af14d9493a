// The shell that ctx puts into git hooks. It runs in sh, bash and zsh, and starts no process that it can do without.
import path from 'node:path';
import { type GitHookName, WIRE_CLONE } from '../../git/checkout.ts';
import { shellQuote } from '../../support/text.ts';
import { backToHome, gitHookStart, type HookLauncher } from '../launcher.ts';
import { UNINSTALLED_MARK } from '../records.ts';
import { block } from './block.ts';
import { configHookName, sharedCheckFile } from './layout.ts';
import { LFS_UPLOAD, startForLfs } from './lfs.ts';
import { SHEBANG, startWith } from './script-file.ts';
import { type HookCheck, rebaseNote, SKIP_AFTER_CONFIG_HOOK, shortcutOf, writeNote } from './shortcuts.ts';

export interface ScriptOptions {
  launcher: HookLauncher;
  home: string;
  stateDir: string;
  /** Whether the repo also has config hooks. The file hooks then serve an older git only. */
  configHooks: boolean;
  /** The script only hands over to the one that all unregistered repos share, and is silent without it. */
  isStub: boolean;
}

/** Runs ctx, unless a shortcut or one of the lines in `unless` exits first. */
export function checkBody(launcher: HookLauncher, hook: HookCheck, unless: readonly string[]): string[] {
  const start = gitHookStart(launcher, hook);
  const { first = [], after } = shortcutOf(hook);
  const run = after
    ? ['code=0', '(', ...start.map((line) => `  ${line}`), ') || code=$?', ...after, 'exit $code']
    : start;
  return [...first, ...unless, ...run];
}

export const skipBesideConfigHook = (hook: GitHookName): string =>
  `case $(git hook list ${hook} 2>/dev/null) in *${configHookName(hook)}*) exit 0 ;; esac`;

/** Defines `ctx_check`. */
export function checkFunction(
  { launcher, home, stateDir, configHooks, isStub }: ScriptOptions,
  hook: HookCheck,
): string {
  const lines = isStub
    ? [`ctx_shared=${shellQuote(sharedCheckFile(stateDir, hook))}`, '[ ! -f "$ctx_shared" ] || . "$ctx_shared"']
    : checkBody(launcher, hook, [
        `[ ! -e ${shellQuote(path.join(stateDir, UNINSTALLED_MARK))} ] || exit 0`,
        ...(configHooks && hook !== WIRE_CLONE ? [SKIP_AFTER_CONFIG_HOOK, skipBesideConfigHook(hook)] : []),
        backToHome(home),
      ]);
  return `ctx_check() (\n${lines.map((line) => `  ${line}\n`).join('')})`;
}

/** Standard input can be read once, and the rest of a pre-push hook needs it too. */
const KEEP_INPUT = `ctx_refs=
while IFS= read -r ctx_line; do ctx_refs="\${ctx_refs:+$ctx_refs
}$ctx_line"; done
ctx_rewind() {
  [ -z "$ctx_refs" ] || exec <<CTX_REFS
$ctx_refs
CTX_REFS
}
ctx_rewind`;

/** Without Git LFS's own pre-push hook, a push would leave its files behind. */
const UPLOAD_LFS_FILES = `if command -v git-lfs >/dev/null && [ -d "$(git rev-parse --git-common-dir)/lfs/objects" ]; then
  ${LFS_UPLOAD} || exit 1
fi`;

/** Runs ctx, and ends the script if it refuses. */
export function checkLines(options: ScriptOptions, hook: GitHookName): string {
  const run = 'ctx_check "$@" || exit 1';
  const steps = hook === 'pre-push' ? [KEEP_INPUT, run, 'ctx_rewind'] : [run];
  return [checkFunction(options, hook), ...steps].join('\n');
}

export const withCheck = (options: ScriptOptions, hook: GitHookName, script: string): string =>
  startWith(checkLines(options, hook), script);

/** For the standard folder, where Git LFS may want a pre-push that holds nothing but ctx. */
export const withCheckInPlace = (options: ScriptOptions, hook: GitHookName, script: string): string =>
  hook === 'pre-push' && script === SHEBANG
    ? startForLfs() + block(`${checkLines(options, hook)}\n${UPLOAD_LFS_FILES}`)
    : withCheck(options, hook, script);

export const withCheckBeforeLfs = (options: ScriptOptions, lfsScript: string): string =>
  startForLfs(lfsScript) + block(`${checkLines(options, 'pre-push')}\n${LFS_UPLOAD}`);

/** For post-checkout, whose first argument is all zeros in a new clone or worktree. */
export const afterFirstCheckout = (command: string): string => `case $1 in *[!0]*) ;; *) ${command} ;; esac`;

export const FORWARDER_NOTE = '# Written by ctx. Runs the hook that git would run without it.';

/** It asks git each time, or once in a rebase, so it follows a hook manager that changes core.hooksPath. */
export const forwarder = (hook: string, first = ''): string => `${SHEBANG}${FORWARDER_NOTE}
folder= note=${rebaseNote('hooks')}
if [ ! -f "$note" ] || ! IFS= read -r folder <"$note"; then
  while IFS= read -r each; do case $each in */install/contexts/hooks | */install/repos/*/hooks | .git/ctx/hooks) ;; *) folder=$each ;; esac; done <<FOLDERS
$(git config --type=path --get-all core.hooksPath)
FOLDERS
  folder=\${folder:-$(git rev-parse --git-common-dir)/hooks}
  ${writeNote(String.raw`printf '%s\n' "$folder"`, '"$note"')}
fi
hook=$folder/${hook}
${first}[ ! -x "$hook" ] || exec "$hook" "$@"
${hook === 'pre-push' ? `${UPLOAD_LFS_FILES}\n` : ''}`;
