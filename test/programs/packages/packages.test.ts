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
      test: 'bun test src && bun run test:slow; rm tested',
      'test:slow': 'bun test slow',
      build: 'rm built',
      why: 'rm asked',
      upgrade: 'rm upgraded',
      prune: 'rm pruned',
      ping: 'npm run pong; npm run pong; rm pinged',
      pong: 'npm run ping; npm run ping',
      grow: 'npm run grow -- a; npm run grow -- b; npm run grow -- c; true',
      deep: `rm first; ${'$('.repeat(300)}true${')'.repeat(300)}`,
      nested: `rm first; rm "$DIR"; ${'eval '.repeat(120)}true`,
      long: `rm early; ${'true;'.repeat(60_000)}`,
      wipe: 'rm -r "$DIR"',
    };
    world.write(`${API}/package.json`, `\ufeff${JSON.stringify({ scripts })}`);
  });
  itReads(world, [
    ['npm --prefix ../web i x; pnpm -C ../sdk add x; yarn', 'generate ../web, generate ../sdk, generate .'],
    ['npm i -g x; npm ls; npm view x version', ''],
    ['cd src && npm run -s clean -- b', 'delete a, delete out/**, delete b/**'],
    ['bun test; bun build x.ts; bun upgrade; pnpm why x; yarn why x; npm build', ''],
    ...['bun run test', 'pnpm t', 'yarn test', 'npm tst'].map((line) => [line, 'delete tested']),
    ['pnpm build; yarn prune; bun run why', 'delete built, delete pruned, delete asked'],
    ['npm run ping', 'delete pinged'],
    ['npm run grow; npm run deep; npm run build', 'delete built'],
    ['npm run nested; npm run long; rm last', 'delete first, delete early, delete last'],
    ['yarn all', 'delete a, delete out/**'],
    ['npm run loop; npm run wipe; npm run missing', ''],
    ['npx -y rimraf@5 out; pnpm exec rm a; uv run --with x rm b', 'delete out/**, delete a, delete b'],
    [
      'cargo fmt --manifest-path ../web/Cargo.toml; cargo fmt --check; go -C ../sdk mod tidy',
      'generate ../web, generate ../sdk',
    ],
  ]);
});
