import { beforeAll, describe, expect, it } from 'vitest';
import { parseArguments } from '../../../src/git/grammar.ts';
import { subcommandNamed } from '../../../src/programs/git/index.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld({ empty: true });
const parse = (command, ...args) => parseArguments(args, subcommandNamed(command)?.grammar);

it.each([
  ['push -onotify --no-verify', '--push-option=notify --no-verify'],
  ['push -fuo ci.skip origin', '--force --set-upstream --push-option=ci.skip | origin'],
  ['push -n --no-dry', '--no-dry-run'],
  ['push --no-verify --verify', '--verify'],
  ['push --force-with-lease origin', '--force-with-lease | origin'],
  ['push --force-w=a --no-force-with-lease --force-with-lease=b', '--force-with-lease=b'],
  ['commit -anm --dry-run', '--all --no-verify --message=--dry-run'],
  ['commit -m one --no-message --mess two', '--message=two'],
  ['commit -uno -Sn -- -n', '--untracked-files=no --gpg-sign=n | -n'],
])('git %s', (line, expected) => {
  const { list, operands } = parse(...line.split(' '));
  const options = list.map(({ name, value }) => (value ? `${name}=${value}` : name));
  expect([...options, ...(operands.length ? ['|', ...operands] : [])].join(' ')).toBe(expected);
});

const COMMANDS =
  `add rm mv commit commit-tree cherry-pick revert am tag notes/add branch switch checkout restore reset clean
  worktree/add stash/push symbolic-ref update-ref merge pull rebase fetch push remote/add remote/set-url init clone apply
  read-tree checkout-index gc prune ls-files grep hash-object update-index status`.split(/\s+/);
const NEW_GIT = process.env.CTX_TEST_NEW_GIT;

describe.each(['git', ...(NEW_GIT ? [`${NEW_GIT}/git`] : [])])('the grammars agree with the help of %s', (git) => {
  beforeAll(() => void world.must('git init -q repo'));

  it.each(COMMANDS)('%s', (typed) => {
    const [command, ...action] = typed.split('/');
    const { stdout, stderr } = world.run(git, [command, ...action, '--help-all'], { cwd: '~/repo' });
    const rows = [
      ...(stdout + stderr)
        .replaceAll('[no-]', '')
        .matchAll(/^ {4}(?=-)(-\w\b)?(?:, )?(--[\w-]+)?( [<([]| \.\.\.|\[)?/gm),
    ];
    const listed = subcommandNamed(command).grammar.split(/[\s|=?]+/);
    const faults = rows.flatMap(([row, short, long, argument]) => {
      const names = [short, long].filter(Boolean);
      const read = names.map((name) => parse(command, name, 'word'));
      const needsValue = argument?.startsWith(' ');
      const isRight =
        read.every(({ operands }) => (operands.length === 0) === Boolean(needsValue)) &&
        (!long || read.at(-1).has(long)) &&
        (!listed.includes(long) || read[0].has(long)) &&
        (argument !== '[' || !short || parse(command, `${short}xy`).list.length === 1);
      return isRight ? [] : row.trim();
    });
    expect(rows.length).toBeGreaterThan(0);
    expect(faults).toEqual([]);
  });
});
