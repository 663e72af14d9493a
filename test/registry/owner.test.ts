import { beforeAll, expect, test } from 'vitest';
import { loadRegistry } from '../../src/guards/registry.ts';
import { createOwners } from '../../src/registry/owner.ts';
import { realPath } from '../../src/support/paths.ts';
import { API, CART, SDK, SHOP, STRAY, useWorld, WEB } from '../support/world.ts';

const world = useWorld();

beforeAll(() => {
  world.must(`
    git init -q ~; ln -s ${SHOP} shortcut; git worktree add -q -b far "$TMPDIR/far"
    git clone -q ~/remotes/globex/shop.git ~/copy
    git init -q ~/aliased; git -C ~/aliased remote add origin gh:Acme/Web
    git config --global url.https://github.com/.insteadOf gh:
    git submodule -q add ~/remotes/acme/sdk.git vendor/sdk; mkdir ${WEB}/inner`);
  world.editRegistry(({ contexts }) => {
    contexts.acme.repos.inner = { path: `${WEB}/inner` };
  });
});

function placeOf(file) {
  const host = world.host();
  return createOwners(host, loadRegistry(host).registry).placeOf(realPath(world.path(file)));
}

test.each([
  ['a file that does not exist yet', `${SDK}/new/file`, 'acme-sdk', SDK],
  ['a worktree', `${CART}/src`, 'acme-api', CART],
  ['a symlink', `${API}/shortcut/src`, 'globex-shop', SHOP],
  ['a submodule', `${API}/vendor/sdk/src`, 'acme-api', API],
  ['a second clone', '~/copy/src', 'globex-shop', '~/copy'],
  ['a clone whose remote insteadOf rewrites', '~/aliased/x', 'acme-web', '~/aliased'],
  ['the deepest registration', `${WEB}/inner/x`, 'inner', `${WEB}/inner`],
  ['an unregistered repo', `${STRAY}/src`, undefined, STRAY],
  ['a folder with a longer name, under a dotfiles repo', `${API}-old/x`, undefined, undefined],
])('the owner of %s', (_, file, repo, root) => {
  const place = placeOf(file);
  expect([place.repo?.name, place.root, place.scratch]).toEqual([repo, root && world.path(root), false]);
});

test('$TMPDIR is scratch, but a worktree in it is not', () => {
  expect(placeOf(`${world.env.TMPDIR}/x`).scratch).toBe(true);
  expect(placeOf(`${world.env.TMPDIR}/far/x`)).toMatchObject({ scratch: false, repo: { name: 'acme-api' } });
});
