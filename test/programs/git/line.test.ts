// Each git command is judged on the state that the commands before it leave, in its own repository.
import fs from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';
import { verdicts } from '../../support/verdicts.ts';
import { API, useWorld } from '../../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'with a commit that only this branch has',
  { given: 'git commit -qam Retry; rm notes.txt' },
  {
    snapshot: `
    git switch main && git switch - && git reset --hard HEAD~1
    git checkout main && git checkout @{-1} && git reset --hard HEAD^
    git switch --detach main && git switch - && git reset --hard HEAD~1
    git -C ../sdk switch -c topic && git reset --hard HEAD~1
    (cd ../sdk && git switch -c topic) && git reset --hard HEAD~1
    git checkout HEAD && git reset --hard HEAD~1
    git branch -m feat/again && git reset --hard HEAD~1
    git branch -m feat/again && git switch main && git branch -D feat/again
    git switch main && git rebase main feat/retry && git reset --hard main
    git switch main && git checkout -B feat/retry
    git switch main && git worktree add .worktrees/again feat/retry && git -C .worktrees/again reset --hard HEAD~1
    git switch main && echo 'delete refs/heads/feat/retry' | git update-ref --stdin`,
    unsaved: `
    git switch -c feat/other && git reset --hard HEAD~1
    git switch --detach && git reset --hard HEAD~1
    git commit --allow-empty -m More && git reset --hard HEAD`,
  },
);

verdicts(
  world,
  'with a commit that only a detached HEAD has',
  { given: 'git switch -q --detach; git commit -qam Retry; rm notes.txt' },
  { snapshot: 'git commit --allow-empty -m More && git reset --hard HEAD~2' },
);

verdicts(
  world,
  'with an edit and a stash',
  {},
  {
    'loss.discard-all': `
    git stash && git -C ../sdk stash && git stash drop
    git commit -am wip --short && git reset --hard`,
    'loss.stash': 'git -C ../sdk stash apply; git stash drop',
    'loss.clean': ['git clean -fd -enode_modules', 'git clean -n --no-dry-run -f'],
    passes: `
    git commit --cleanup strip -am wip && git reset --hard
    git commit -am --dry-run && git reset --hard
    git stash && git -C ../sdk stash pop && git reset --hard
    git clean -fd --dry
    git push --no-verify --verify origin HEAD`,
  },
);

it.each([
  'git push -onotify --no-verify origin HEAD',
  'git push -n --no-dry-run --no-verify origin HEAD',
  'git commit -m --dry-run -n',
  'git -C ../web push -onotify origin main',
  'git blame -s .env',
  'git show --pretty HEAD:.env',
])('denies %s', async (line) => {
  expect((await judgeCall(world, line)).denial).toBeDefined();
});

describe("a typed setting that names a program never reaches ctx's own git calls", () => {
  beforeAll(() => {
    world.reset();
    world.write('~/mark', `#!/bin/sh\ntouch ${world.path('~/ran')}\ncat\n`);
    world.write('~/settings', `[core]\nfsmonitor = ${world.path('~/mark')}\n`);
    // With an edit of the same size, git has to filter the file to see that it differs.
    world.must(`chmod +x ~/mark; echo '* filter=x' > .gitattributes; echo a > same; git add same; echo b > same`, {
      cwd: API,
    });
  });

  it.each([
    'git -c core.fsmonitor=MARK',
    'git -c CORE.FSMonitor=MARK',
    'git -c filter.x.clean=MARK',
    'git -c include.path=$HOME/settings',
    'P=MARK git --config-env core.fsmonitor=P',
    'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.fsmonitor GIT_CONFIG_VALUE_0=MARK git',
    `GIT_CONFIG_PARAMETERS="'core.fsmonitor=MARK'" git`,
    "git -c alias.wipe='reset --hard' -c core.fsmonitor=MARK wipe; git",
  ])('%s', async (git) => {
    fs.rmSync(world.path('~/ran'), { force: true });
    const { rules } = await judgeCall(world, `${git.replace('MARK', world.path('~/mark'))} reset --hard`);
    expect(rules).toContain('loss.discard-all');
    expect(fs.existsSync(world.path('~/ran'))).toBe(false);
  });

  it.each(['hook.x.command', 'core.sshCommand', 'gpg.program', 'remote.origin.uploadpack', 'diff.external'])(
    '%s',
    async (key) => {
      const { effects } = await judgeCall(world, `git -c ${key}=program -c push.default=current fetch`);
      expect(effects.find(({ kind }) => kind === 'git-change').site.globalArgs).toEqual(['-c', 'push.default=current']);
    },
  );
});
