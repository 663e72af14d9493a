import { expect, it } from 'vitest';
import { branchOf, checkoutAt } from '../../src/git/checkout.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld({ empty: true });
const NEW_GIT = process.env.CTX_TEST_NEW_GIT;

it.each(NEW_GIT ? ['files', 'reftable'] : ['files'])('reads the branch where refs are kept in %s', (format) => {
  const env = NEW_GIT ? { PATH: `${NEW_GIT}:${process.env.PATH}` } : {};
  const after = (script, folder = format) => {
    world.must(`mkdir -p ${format}; cd ${format}; ${script}`, { env });
    return branchOf(world.host({ env }), checkoutAt(world.path(`~/${folder}`)));
  };
  world.must('git config --global user.name Dana; git config --global user.email dana@home.test');
  expect(after(`GIT_DEFAULT_REF_FORMAT=${format} git init -q -b main; git commit -q --allow-empty -m One`)).toBe(
    'main',
  );
  expect(after('git worktree add -q -b feat/side side', `${format}/side`)).toBe('feat/side');
  expect(after('git commit -q --allow-empty -m Two; git rebase -q -x false HEAD~1 || true')).toBe('main');
  expect(after('git rebase --abort; git switch -q --detach')).toBeUndefined();
});
