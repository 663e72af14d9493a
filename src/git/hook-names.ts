/** The git hooks that ctx installs. Each runs `ctx git-hook NAME ARGS...` with git's standard input. */
export const GIT_HOOKS = ['prepare-commit-msg', 'commit-msg', 'applypatch-msg', 'pre-push'] as const;
export type GitHookName = (typeof GIT_HOOKS)[number];
