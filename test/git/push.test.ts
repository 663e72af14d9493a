// Each case is resolved by ctx and then pushed by real git, as a dry run against local bare repos.
import { beforeAll, describe, expect, it } from 'vitest';
import { branchOf } from '../../src/git/checkout.ts';
import { parseArguments } from '../../src/git/grammar.ts';
import { PUSH_GRAMMAR, resolvePush } from '../../src/git/push.ts';
import { Repository } from '../../src/git/repository.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld({ empty: true });
const cwd = '~/work';

beforeAll(() => {
  world.must(`
    git config --global user.name Dana; git config --global user.email dana@home.test
    git init -q -b main work; cd work; git commit -q --allow-empty -m One
    git branch old; git branch gone; git tag v1
    for name in origin fork spare; do git clone -q --bare . ~/$name.git; git remote add $name ~/$name.git; git fetch -q $name; done
    git branch -qD gone; git switch -qc topic; git commit -q --allow-empty -m Two; git tag v2
    cp .git/config ~/config`);
});

function resolved(args) {
  const repository = new Repository(world.host({ cwd }), { cwd: world.path(cwd), globalArgs: [] });
  return resolvePush(parseArguments(args, PUSH_GRAMMAR), {
    config: repository.config(),
    branch: branchOf(repository.host, { gitDir: world.path(`${cwd}/.git`) }),
    refs: () => [...repository.refs().keys()],
  });
}

function pushedByGit(args) {
  const { stdout, stderr } = world.run('git', ['push', '--dry-run', '--porcelain', ...args], { cwd });
  const lines = [...stdout.matchAll(/^(.)\t\S*:(\S+)\t/gm)].map(([, flag, ref]) => (flag === '-' ? `:${ref}` : ref));
  expect(lines, stderr).not.toEqual([]);
  return { urls: [...stdout.matchAll(/^To (.+)$/gm)].map(([, url]) => url), refs: [...new Set(lines)].sort() };
}

const UPSTREAM = 'branch.topic.remote=origin branch.topic.merge=refs/heads/main';

describe('a push lands where real git sends it', () => {
  it.each([
    ['', 'origin topic'],
    ['', 'origin HEAD'],
    ['', 'origin @'],
    ['', 'origin HEAD:main'],
    ['', 'origin HEAD:heads/main'],
    ['', 'origin HEAD~1:refs/heads/older'],
    ['', 'origin +topic:old main'],
    ['', 'origin heads/topic'],
    ['', 'origin v2'],
    ['', 'origin tag v2'],
    ['', 'origin v2:release'],
    ['', 'origin v2:main'],
    ['', 'origin :old'],
    ['', 'origin :v1'],
    ['', '--del origin old gone'],
    ['', 'origin :'],
    ['', 'origin refs/heads/*:refs/heads/dana/*'],
    ['', 'origin refs/heads/* ^refs/heads/main'],
    ['', '--prune origin refs/heads/*'],
    ['', '--all fork'],
    ['', '--tags fork'],
    ['', '--tags fork topic'],
    ['', '--receive-pack git-receive-pack origin topic'],
    ['', '~/spare.git HEAD:refs/for/main'],
    ['push.default=current', '--repo fork'],
    ['push.default=current', ''],
    ['push.default=matching', ''],
    ['push.autoSetupRemote=true', ''],
    ['branch.topic.remote=fork branch.topic.merge=refs/heads/topic', ''],
    [`${UPSTREAM} push.default=upstream`, ''],
    [`${UPSTREAM} push.default=tracking`, 'origin'],
    [`${UPSTREAM} push.default=upstream`, 'origin topic'],
    [`${UPSTREAM} push.default=upstream`, 'fork topic'],
    [`${UPSTREAM} push.default=upstream`, 'origin HEAD'],
    [`${UPSTREAM} push.default=current`, ''],
    [UPSTREAM, 'origin topic'],
    [UPSTREAM, 'fork'],
    [`${UPSTREAM} remote.pushDefault=fork`, ''],
    [`${UPSTREAM} remote.pushDefault=fork branch.topic.pushRemote=spare`, ''],
    ['remote.origin.push=HEAD:refs/heads/main', ''],
    ['remote.origin.push=HEAD', 'origin'],
    ['remote.origin.push=refs/heads/*:refs/heads/dana/*', ''],
    ['remote.origin.push=refs/heads/*:refs/heads/dana/*', 'origin topic'],
    ['remote.origin.push=refs/heads/topic:refs/heads/main', 'origin topic old'],
    ['remote.origin.push=topic:main', 'origin topic'],
    ['remote.origin.pushurl=~/fork.git', 'origin topic'],
    ['remote.origin.pushurl=~/fork.git remote.origin.pushurl=~/spare.git', 'origin topic'],
    ['remote.origin.url=~/fork.git', 'origin topic'],
    ['url.~/fork.insteadOf=~/origin', 'origin topic'],
    ['url.~/fork.insteadOf=~/origin url.~/spare.pushInsteadOf=~/origin', 'origin topic'],
    ['url.~/spare.pushInsteadOf=~/fork remote.origin.pushurl=~/fork.git', 'origin topic'],
    ['url.~/spare.insteadOf=~/fork remote.origin.pushurl=~/fork.git', 'origin topic'],
    ['url.~/spare.pushInsteadOf=~/fork remote.origin.url=~/fork.git', 'origin topic'],
    ['url.~/.insteadOf=mine: url.~/spare.insteadOf=mine:fork', 'mine:fork.git topic'],
    ['url.~/.pushInsteadOf=mine:', 'mine:fork.git topic'],
    ['url.~/fork.git.insteadOf=short', 'short topic'],
  ])('with [%s]: git push %s', (settings, line) => {
    const split = (text) => text.replaceAll('~/', `${world.home}/`).split(' ').filter(Boolean);
    const commands = split(settings).map((setting) => `git config --add ${setting.replace(/(.*?)=(.*)/, "'$1' '$2'")}`);
    world.must(['cp ~/config .git/config', ...commands].join('\n'), { cwd });
    const { urls, updates } = resolved(split(line));
    const refs = updates.map(({ ref, how }) => (how === 'delete' ? `:${ref}` : ref));
    // --prune may also take branches that were never fetched, which have no name yet.
    expect({ urls, refs: refs.filter((ref) => !ref.includes('\ufdd0')).sort() }).toEqual(pushedByGit(split(line)));
  });
});

it.each([
  ['origin topic', ['update']],
  ['-uf origin topic', ['force']],
  ['--force --no-force origin topic', ['update']],
  ['origin +topic old', ['force', 'update']],
  ['--force-with origin topic', ['lease']],
  ['--force-with-lease=old:abc123 origin topic old', ['update', 'lease']],
  ['--force-with-lease origin +topic', ['force']],
  ['--force-if-includes origin topic', ['update']],
])('git push %s is forced as %j', (line, expected) => {
  world.must('cp ~/config .git/config', { cwd });
  expect(resolved(line.split(' ')).updates.map(({ how }) => how)).toEqual(expected);
});
