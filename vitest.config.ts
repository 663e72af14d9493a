import { defineConfig } from 'vitest/config';
import { buildId } from './scripts/build/sources.mjs';

const project = (name: string, include: string[], timeout: number, exclude: string[] = []) => ({
  // With the build's id, the source and the built binary share one compiled registry.
  define: { CTX_BUILD: JSON.stringify(buildId) },
  test: {
    name,
    include,
    exclude,
    testTimeout: timeout,
    hookTimeout: timeout,
    // The source keeps no state in its modules, so a worker loads it once for all its files.
    isolate: false,
    experimental: { fsModuleCache: true },
  },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    maxWorkers: '100%',
    projects: [
      project('quick', ['test/**/*.test.ts'], 120_000, ['test/real-clients/**', 'test/package/**']),
      project('agents', ['test/real-clients/**/*.test.ts'], 600_000),
      project('package', ['test/package/**/*.test.ts'], 600_000),
    ],
  },
});
