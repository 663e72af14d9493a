import { beforeEach, describe, expect, it } from 'vitest';
import { judgeCall } from '../../support/judge.ts';
import { verdicts } from '../../support/verdicts.ts';
import { CART, useWorld, WEB } from '../../support/world.ts';

const world = useWorld();
const COMMIT = 'git commit -q --allow-empty -m';

verdicts(
  world,
  'from a topic branch',
  { given: `${COMMIT} Two; git push -q local main:release/1` },
  {
    'branch.protected-commit': [
      'git checkout main; git commit -am Fix',
      'git checkout -q main -- && git commit -am Fix',
      'git checkout main || git checkout master; git commit -am Fix',
      'git switch - && git commit -am Fix',
      'git checkout release/1 && git commit -am Fix',
      'git checkout -t local/release/1 && git commit -am Fix',
      'git switch main && git switch -c topic && git checkout - && git commit -am Fix',
      'b=main; (git switch $b); git am fix.patch',
      'git switch main && git checkout README.md && git commit -am Fix',
      'git switch main && git checkout feat/retry -- src && git commit -am Fix',
      'git switch main && git merge --squash feat/retry && git commit -m Fix',
      'git switch main && git merge --no-ff local/main',
      'git symbolic-ref HEAD refs/heads/main && git commit -m Fix',
      'git branch -m release/9 && git commit -am Fix',
      'git switch -c "release/$(date +%F)" && git commit -am Fix',
      'git -C .worktrees/cart switch main && cd .worktrees/cart/src && git commit -am Fix',
      'git worktree add .worktrees/fix main && git -C .worktrees/fix commit -m Fix',
      'git switch main && mkdir docs && cd docs && git commit -am Fix',
      'git -c alias.co=checkout co main && git commit -am Fix',
    ],
    'branch.protected-change': [
      'git branch -f main HEAD',
      'git branch -M main',
      'git branch -m main old',
      'git checkout -B main',
      'git switch -C main feat/retry',
      'git update-ref refs/heads/main HEAD',
      'git update-ref -d refs/heads/main',
      'echo "delete refs/heads/main" | git update-ref --stdin',
      'git fetch . feat/retry:main',
      'git fetch origin feat/retry:main',
      'git switch main && git merge --ff-only -',
      'git switch main && git pull origin feat/retry',
      'git switch main && git reset --keep feat/retry',
      'git rebase feat/retry main',
    ],
    'branch.protected-push': [
      'git switch main && git push',
      'git switch main && git push origin HEAD',
      'git push . HEAD:main',
      'git switch main && git push origin "$(git branch --show-current)"',
      'for b in feat/retry main; do git push origin $b; done',
      'git -c push.default=matching push local',
      'git config remote.origin.push HEAD:refs/heads/main && git push',
      'git switch -c topic local/main && git -c push.default=upstream push',
      'git branch -u local/main && git config push.default upstream && git push',
      'git subtree push --prefix dist origin main',
      'cd "$(mktemp -d)" && git init && git push git@github.com:acme/api.git HEAD:main',
    ],
    passes: [
      'git switch main && git pull && git switch - && git rebase main && git commit -am Fix',
      'git switch main && git pull --rebase origin main && git checkout -b fix/x && git commit -am Fix',
      'git switch main && git fetch origin main && git merge --ff-only FETCH_HEAD',
      'git switch main && git merge @{u}',
      'git switch main && git rebase origin/main',
      'git checkout -B main origin/main',
      'git switch main && git reset && git reset HEAD src/app.ts && git reset src/app.ts',
      'git switch main && git cherry-pick -n feat/retry',
      'git switch main && git cherry-pick --abort',
      'git switch main && git commit --dry-run',
      'git switch main && git tag -a v1 -m "First release" && git push origin v1',
      'git switch --detach main && git commit -am Fix',
      'git checkout local/main && git commit -am Fix',
      'git checkout main src/util.ts && git commit -am Fix',
      'git -C .worktrees/cart switch main; git commit -am Fix',
      'git worktree add -b fix/x .worktrees/x main && cd .worktrees/x && git commit -m Fix && git push -u origin HEAD',
      'git switch -c topic local/main && git push -u origin HEAD && git push',
      'git switch -c topic --no-track local/main && git push',
      'git switch main && gh pr checkout 12 && git commit -am Fix',
      'git switch -c release/2',
      'git branch -u local/main main',
      'git branch --list main',
      'git branch --contains main',
      'git merge origin/main --no-edit',
      'git pull origin main',
      'git reset --soft main && git commit -m Squashed',
      'git push origin HEAD:main-fixes HEAD:refs/tags/main',
      'git init -b main fixtures/repo && cd fixtures/repo && git -c user.email=t@example.test commit -m First',
    ],
  },
);

verdicts(
  world,
  'from a topic branch with no commit of its own yet',
  {},
  {
    'branch.protected-change': [
      'git commit -am Fix && git switch main && git merge feat/retry',
      'git commit -am Fix && git switch main && git merge --ff-only -',
      'git switch main && git rebase feat/cart',
      'git branch -M main',
    ],
    passes: ['git switch main && git branch -M main', 'git switch main && git reset --keep main'],
  },
);

verdicts(
  world,
  'on a protected branch that has diverged',
  {
    given: `${COMMIT} Theirs; git push -q local HEAD:main; git switch -q main; git branch -qu local/main; ${COMMIT} Ours`,
  },
  {
    'branch.protected-change': [
      'git pull',
      'git pull --rebase',
      'git merge local/main',
      'git reset HEAD~1',
      'git rebase -i HEAD~1',
    ],
    'branch.protected-commit': [
      'git commit --amend --no-edit',
      'git merge --continue',
      'git checkout src/app.ts; git commit -m Fix',
    ],
    passes: [
      'git pull --ff-only',
      'git branch rescue && git reset --keep @{u} && git switch rescue',
      'git rebase --abort',
      'git fetch origin && git checkout feat/new && git commit -am Fix',
      'git stash branch topic && git commit -am Fix',
      'cd .worktrees/cart && git commit -m Fix',
      'cd ".worktrees/$(cat name)" && git commit -m Fix',
    ],
  },
);

verdicts(
  world,
  'with allowed names',
  {
    given: 'git push -q local main:legacy; git switch -qc wip',
    repo: { branches: { allowed: ['feat/*', 'fix/*'] } },
  },
  {
    'branch.name': [
      'git branch tmp',
      'git branch -m tmp',
      'git worktree add .worktrees/tmp',
      'git commit -am Fix',
      'git push local',
    ],
    passes: [
      'git branch -m fix/retry && git commit -am Fix',
      'git checkout legacy && git commit -am Fix && git push',
      'git switch main && git commit -am Fix',
      'git switch -c "$(cat name)"',
      'git push local wip:feat/a/b',
      'git tag v1 && git push local v1',
    ],
  },
);

verdicts(
  world,
  'a repository inside the repo',
  { given: 'git init -q -b main vendor/lib' },
  {
    passes: ['git -C vendor/lib -c user.email=t@example.test commit -m First'],
  },
);

describe('amending', () => {
  const AMEND = 'git commit --amend --no-edit';
  const asSession = (line, options = {}) => judgeCall(world, line, { session: 'one', store: true, ...options });
  const commitAsSession = async (line, options: any = {}) => {
    expect((await asSession(line, options)).denial).toBeUndefined();
    world.must(line, { cwd: options.from });
  };
  beforeEach(() => world.reset());

  it("passes for the session's own commit, again and again, and for no other session", async () => {
    await commitAsSession(`${COMMIT} Mine`, { from: CART });
    await commitAsSession('git commit -q --allow-empty --amend -m Reworded', { from: CART });
    expect((await asSession(AMEND, { from: CART })).denial).toBeUndefined();
    expect((await asSession(AMEND, { from: CART, session: 'two' })).rules).toEqual(['commit.amend']);
  });

  it('still knows the commit after a rebase and a push to a topic branch', async () => {
    await commitAsSession('git commit -qam Mine');
    world.must(`git switch -q main; ${COMMIT} Theirs; git rebase -q main feat/retry; git push -q local HEAD`);
    expect((await asSession(AMEND)).denial).toBeUndefined();
  });

  it('is denied after a commit that failed', async () => {
    world.must(`${COMMIT} Theirs`, { cwd: WEB });
    await asSession('git commit -m Mine', { from: WEB });
    expect((await asSession(AMEND, { from: WEB })).rules).toEqual(['commit.amend']);
  });

  it.each([
    ['the user has committed since', `${COMMIT} Theirs`, AMEND],
    ['the commit is on a protected branch', 'git push -q local HEAD:main', AMEND],
    ['the line first steps back', 'true', `git reset --soft HEAD~1 && ${AMEND}`],
    ['the line first changes branch', 'true', `git switch --detach main && ${AMEND}`],
  ])('is denied when %s', async (_, meanwhile, line) => {
    await commitAsSession(`${COMMIT} Mine`);
    world.must(meanwhile);
    expect((await asSession(line)).rules).toEqual(['commit.amend']);
  });

  it('passes where an interactive rebase has stopped for it', async () => {
    world.must('git commit -qam Theirs; GIT_SEQUENCE_EDITOR="sed -i.bak s/^pick/edit/" git rebase -qi main');
    expect((await asSession(AMEND)).denial).toBeUndefined();
  });
});
