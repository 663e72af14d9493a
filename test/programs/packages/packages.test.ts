import { beforeAll, describe } from 'vitest';
import { itReads } from '../../support/effects.ts';
import { API, useWorld } from '../../support/world.ts';

const world = useWorld();

describe('package managers', () => {
  beforeAll(() => {
    const scripts = {
      preclean: 'rm a',
      clean: 'rm -r out',
      all: 'run-s clean',
      loop: 'npm run loop',
      wipe: 'rm -r "$DIR"',
    };
    world.write(`${API}/package.json`, `\ufeff${JSON.stringify({ scripts })}`);
  });
  itReads(world, [
    ['npm --prefix ../web i x; pnpm -C ../sdk add x; yarn', 'generate ../web, generate ../sdk, generate .'],
    ['npm i -g x; npm ls; npm view x version', ''],
    ['cd src && npm run -s clean -- b', 'delete a, delete out/**, delete b/**'],
    ['yarn all', 'delete a, delete out/**'],
    ['npm run loop; npm run wipe; npm run missing', ''],
    ['npx -y rimraf@5 out; pnpm exec rm a; uv run --with x rm b', 'delete out/**, delete a, delete b'],
    [
      'cargo fmt --manifest-path ../web/Cargo.toml; cargo fmt --check; go -C ../sdk mod tidy',
      'generate ../web, generate ../sdk',
    ],
  ]);
});
