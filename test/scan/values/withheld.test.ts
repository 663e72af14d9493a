// Root can read any file, so the files are withheld as sandboxes do it: by mounts, or by refusing the system calls.
import fs from 'node:fs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { madeUp, WORLD_SECRETS } from '../../../src/cli/demo/world.ts';
import { loadRegistry } from '../../../src/guards/registry.ts';
import { createScanner } from '../../../src/scan/scanner.ts';
import { API, isInstalled, useWorld } from '../../support/world.ts';

const world = useWorld();
const [inZone, later] = [madeUp('in a zone', 24), madeUp('added later', 24)];
beforeEach(() => {
  world.reset();
  world.write(`${API}/config/prod/db.yml`, `password: ${inZone}\n`);
});
afterEach(() => vi.restoreAllMocks());

describe('a file that may not be read', () => {
  const scanner = () => createScanner(world.host(), loadRegistry(world.host()), 'acme-api');
  const finds = async (text) =>
    (await scanner().scan(text, { audience: { context: 'acme' }, form: 'message' })).some(
      ({ kind }) => kind === 'known-value',
    );
  function withhold() {
    for (const name of ['accessSync', 'readFileSync'] as const) {
      const original: any = fs[name];
      vi.spyOn(fs, name).mockImplementation((file, ...rest) => {
        if (file === world.path(`${API}/.env`)) throw Object.assign(new Error('refused'), { code: 'EPERM' });
        return original(file, ...rest);
      });
    }
  }

  it('keeps its values through changes of the repo and the registry', async () => {
    await finds('warm');
    withhold();
    expect(await finds(`x${WORLD_SECRETS.acme}x`)).toBe(true);
    world.write(`${API}/new.txt`, '');
    expect(await finds(WORLD_SECRETS.acme)).toBe(true);
    world.editRegistry((registry) => Object.assign(registry, { onError: 'deny' }));
    expect(await scanner().maskSecrets(`a ${WORLD_SECRETS.acme} b`)).toBe('a [secret hidden by ctx] b');
    expect(scanner().unreadFiles('acme-api')).toEqual([]);
  });

  it('matches no text that only ends like a value', async () => {
    for (const key of [1, 2]) {
      world.must('rm -rf ~/.local/state/ctx/cache/scan');
      vi.spyOn(Math, 'random').mockReturnValue(key / 7);
      await finds('warm');
      withhold();
      expect(await finds(`${'other '.repeat(9)}${WORLD_SECRETS.acme.slice(-10)}`)).toBe(false);
      vi.restoreAllMocks();
    }
  });

  it('is named while it has never been read, and is read as soon as it can be', async () => {
    world.write(`${API}/.env`, `TOKEN=${later}`);
    withhold();
    expect(scanner().unreadFiles('acme-api')).toEqual(['.env']);
    world.write(`${API}/new.txt`, '');
    expect(scanner().unreadFiles('acme-api')).toEqual(['.env']);
    vi.restoreAllMocks();
    expect(await finds(later)).toBe(true);
    expect(scanner().unreadFiles('acme-api')).toEqual([]);
  });

  it('is not one that was deleted', async () => {
    await finds('warm');
    world.must('rm -r config/prod');
    expect(await finds(inZone)).toBe(false);
  });
});

describe.skipIf(!isInstalled('bwrap'))("git's hook in bubblewrap, with the state read-only", () => {
  const commit = (message) =>
    world.sh(`echo '${message}' > notes.txt; git add notes.txt; echo Save > ~/message
      bwrap --ro-bind / / --dev /dev --bind "$PWD" "$PWD" --ro-bind /dev/null "$PWD/.env" --tmpfs "$PWD/config/prod" \\
        ctx git-hook prepare-commit-msg ~/message message`);

  it('refuses the values that it knew before, and says when it knew none', () => {
    expect(commit('Retry')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('cannot read config/prod, .env'),
    });
    world.must('ctx git-hook prepare-commit-msg ~/message message');
    for (const value of [WORLD_SECRETS.acme, inZone])
      expect(commit(`Use ${value}`)).toMatchObject({ status: 1, stderr: expect.stringContaining('leak.value') });
    expect(commit('Retry')).toMatchObject({ status: 0, stderr: '' });
  });
});
