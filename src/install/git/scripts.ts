// The shell that ctx puts into git hooks. It runs in sh, bash and zsh, and starts no process that it can do without.
import { type GitHookName, WIRE_CLONE } from '../../git/checkout.ts';
import { shellQuote } from '../../support/text.ts';
import type { HookLauncher } from '../launcher.ts';
import { configHookName } from './layout.ts';
import { SHEBANG, startWith } from './script-file.ts';
import { type HookCheck, rebaseNote, shortcutOf, writeNote } from './shortcuts.ts';

/** Defines `ctx_check`, which runs ctx from where it was installed, or else from PATH, or else warns and passes. */
function checkFunction({ node, program, env }: HookLauncher, hook: HookCheck, skip: readonly string[] = []): string {
  const start = [
    ...Object.entries(env).map(([name, value]) => `[ -n "\${${name}-}" ] || export ${name}=${shellQuote(value)}`),
    `node=${shellQuote(node)}`,
    `program=${shellQuote(program)}`,
    '[ -x "$node" ] || node=$(command -v node)',
    'if [ -n "$node" ]; then',
    `  [ ! -f "$program" ] || exec "$node" "$program" git-hook ${hook} "$@"`,
    '  PATH=$PATH:${node%/*}',
    `  ! command -v ctx >/dev/null || exec ctx git-hook ${hook} "$@"`,
    'fi',
    `echo 'ctx: ${hook} checked nothing, because ctx or Node is gone, or outside this container. Install ctx here and run ctx install.' >&2`,
  ];
  const { first = [], before = [], after } = shortcutOf(hook);
  const run = after
    ? ['code=0', '(', ...start.map((line) => `  ${line}`), ') || code=$?', ...after, 'exit $code']
    : start;
  const lines = [...first, ...skip, ...before, ...run];
  return `ctx_check() (\n${lines.map((line) => `  ${line}\n`).join('')})`;
}

/** The value of `hook.NAME.command`. Git adds the arguments. */
export const configHookCommand = (launcher: HookLauncher, hook: GitHookName): string =>
  `${checkFunction(launcher, hook)}\nctx_check`;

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

/** Git LFS installs its pre-push hook only where there is none, and without it a push would leave its files behind. */
const UPLOAD_LFS_FILES = `if command -v git-lfs >/dev/null && [ -d "$(git rev-parse --git-common-dir)/lfs/objects" ]; then
  git lfs pre-push "$@" || exit 1
fi`;

export interface ScriptOptions {
  launcher: HookLauncher;
  /** Whether the repo also has config hooks. The file hooks then serve an older git only. */
  configHooks: boolean;
}

/** Runs ctx, and ends the script if it refuses. */
export function checkLines({ launcher, configHooks }: ScriptOptions, hook: GitHookName): string {
  const skip = `case $(git hook list ${hook} 2>/dev/null) in *${configHookName(hook)}*) exit 0 ;; esac`;
  const run = 'ctx_check "$@" || exit 1';
  const steps = hook === 'pre-push' ? [KEEP_INPUT, run, 'ctx_rewind'] : [run];
  return [checkFunction(launcher, hook, configHooks ? [skip] : []), ...steps].join('\n');
}

export function withCheck(options: ScriptOptions, hook: GitHookName, script: string): string {
  const standsInForLfs = hook === 'pre-push' && script === SHEBANG;
  const lines = [checkLines(options, hook), ...(standsInForLfs ? [UPLOAD_LFS_FILES] : [])];
  return startWith(lines.join('\n'), script);
}

/** Lines for a forwarder that run ctx, unless the repo's own hook does, as in a repo that has moved. */
export const checkUnlessWired = (options: ScriptOptions, hook: GitHookName): string =>
  `if [ -x "$hook" ] && grep -qs 'git-hook ${hook}' "$hook"; then exec "$hook" "$@"; fi\n${checkLines(options, hook)}\n`;

/** Lines that hand a clone to ctx once it shows signs of a hook manager. */
export const wireIfManaged = (launcher: HookLauncher): string => `${checkFunction(launcher, WIRE_CLONE)}
for sign in .husky .githooks .pre-commit-config.yaml lefthook.* .lefthook.* .overcommit.yml "\${GIT_DIR:-.git}/lfs"; do
  [ ! -e "$sign" ] || { ctx_check </dev/null; break; }
done
`;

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
