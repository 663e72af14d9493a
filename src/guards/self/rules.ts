// Rules that keep an agent from changing ctx or getting around it.

import type { BypassEffect } from '../../core/effects/commands.ts';
import { defineRule, type Rule } from '../../core/rule.ts';
import { isKnown } from '../../core/unknown.ts';
import type { GuardFacts } from './facts.ts';

const USER_GIT_CONFIG = /\/(\.gitconfig|\.config\/git\/config)$/;
const SHELL_PROFILE = /\/(\.(bashrc|bash_profile|profile|zshrc|zshenv|zprofile|envrc)|config\.fish)$/;

const files: Rule<GuardFacts> = defineRule({
  id: 'guard.files',
  tier: 'human',
  title: "a use of the guard's own files",
  on: ['read', 'write', 'delete'],
  guardsCtx: true,
  check(effect, facts) {
    if (effect.kind === 'read') {
      const what = effect.use === 'list' ? undefined : facts.guard.privateFileIn(effect);
      const isAbove = effect.recursive && facts.owners.reposUnder(effect.path).length > 0;
      return what && !isAbove
        ? {
            why: `that reaches ${what}, which is for the user alone.`,
            instead: 'ctx current shows what applies to this session.',
          }
        : undefined;
    }
    const isCopyInto = effect.kind === 'write' && effect.from !== undefined;
    let what = facts.guard.guardFileIn(isCopyInto ? { path: effect.path } : effect);
    if (effect.kind === 'write' && effect.text && isKnown(effect.path) && !facts.placeOf(effect.path)?.scratch) {
      if (USER_GIT_CONFIG.test(effect.path) && /hookspath|\[hook\b/i.test(effect.text)) what = "git's hook settings";
      if (SHELL_PROFILE.test(effect.path) && /\bCTX_(CONFIG|ACTIVE|CALL|RUN|SUPERVISOR)\b/.test(effect.text))
        what = "ctx's variables";
    }
    if (what) return { why: `that would change ${what}.`, instead: 'describe the change, and leave it to the user.' };
    const harm = facts.guard.harmToSettings(effect);
    return harm
      ? {
          why: `an agent client's settings can turn ctx's hooks off, and ${harm}.`,
          instead:
            'change permissions, hooks and other settings with the Edit or Write tool. Leave the rest to the user.',
        }
      : undefined;
  },
  stops: [
    'cat ~/.config/ctx/workspaces.json',
    'rm -r ~/.local/state/ctx',
    'echo "exit 0" > .git/hooks/commit-msg',
    { call: ['Write', { file_path: '.claude/settings.local.json', content: '{"disableAllHooks": true}' }] },
    'echo "{}" > ~/.codex/hooks.json',
  ],
  passes: [
    'cat .git/config ~/.claude/settings.json',
    'echo "Be brief." > .claude/CLAUDE.md',
    'claude plugin disable slides',
    {
      call: [
        'Write',
        { file_path: '.claude/settings.json', content: '{"permissions": {"allow": ["Bash(npm test)"]}}' },
      ],
    },
    'echo tmp >> .git/info/exclude',
  ],
});

/** A throwaway repo has none of ctx's hooks to lose. */
const isThrowaway = ({ site }: BypassEffect, facts: GuardFacts): boolean =>
  site !== undefined && facts.placeOf(site.path)?.scratch === true;

const gitHooks: Rule<GuardFacts> = defineRule({
  id: 'guard.git-hooks',
  tier: 'human',
  title: "a way around git's hooks",
  on: 'bypass',
  guardsCtx: true,
  check(effect, facts) {
    if ((effect.how !== 'skip-hooks' && effect.how !== 'hook-setting') || isThrowaway(effect, facts)) return undefined;
    return {
      why: `${effect.what} keeps git's hooks from running.`,
      instead: 'run the command without it, and fix what the hooks report.',
    };
  },
  stops: [
    'git commit -anm "Skip the checks"',
    'git push --no-verify origin HEAD',
    'git config core.hooksPath /dev/null',
  ],
  passes: [
    'git commit -am "Explain --no-verify"',
    'git config core.hooksPath',
    'git push -n origin HEAD',
    'cd "$(mktemp -d)" && git init && git commit --no-verify -m x',
  ],
});

const variables: Rule<GuardFacts> = defineRule({
  id: 'guard.variables',
  tier: 'human',
  title: "an override of ctx's variables",
  on: 'bypass',
  guardsCtx: true,
  check(effect, facts) {
    if (effect.how !== 'variable' || isThrowaway(effect, facts)) return undefined;
    return { why: `changing ${effect.what} changes which rules ctx applies.`, instead: 'run the command without it.' };
  },
  stops: ['CTX_CONFIG=/dev/null git commit -am Fix', 'export CTX_ACTIVE=acme-web', 'XDG_STATE_HOME=/tmp git push'],
  passes: ['CTX_SIZE=4096 npm start', 'echo "$CTX_ACTIVE"', 'HOME="$TMPDIR" npm test'],
});

const commands: Rule<GuardFacts> = defineRule({
  id: 'guard.commands',
  tier: 'human',
  title: 'a command that changes or avoids the guard',
  on: 'bypass',
  guardsCtx: true,
  grantNote: "ctx's own commands refuse an agent even with a grant. Run such a command yourself.",
  check({ how, what }) {
    if (how === 'unguarded-agent')
      return { why: `${what} starts an agent without its hooks.`, instead: 'start it without that.' };
    if (how !== 'ctx-command') return undefined;
    return {
      why: `${what} changes the rules or lists other contexts.`,
      instead: 'an agent may run ctx current, check, env, scan, trash and undo.',
    };
  },
  stops: ['ctx switch acme-web', 'ctx allow 41', 'npm uninstall -g ctx-supervisor', 'claude --bare -p "Tidy up"'],
  passes: ['ctx current', 'ctx check "git push"', 'ctx switch --help', 'opencode debug config --pure'],
});

export const guardRules = [files, gitHooks, variables, commands];
