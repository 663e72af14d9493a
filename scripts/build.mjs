// Builds dist/: the launcher, the hook's bundles, and the oclif commands.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { buildHookBundles, digest, sharedBuiltIns } from './build/hook-bundles.mjs';

const sourcesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts'))
    .map((file) => path.join(folder, file));
const sources = sourcesUnder('src').sort();
const buildId = digest([...sources, 'package.json'].map((file) => fs.readFileSync(file)));

const common = { bundle: true, platform: 'node', target: 'node20', define: { CTX_BUILD: JSON.stringify(buildId) } };

/** What the bundled CommonJS libraries expect to find. */
const COMMONJS_NAMES = `import { createRequire as createRequireHere } from 'node:module';
const require = createRequireHere(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;`;

fs.rmSync('dist', { recursive: true, force: true });
await Promise.all([
  buildHookBundles(sources, common),
  build({
    ...common,
    entryPoints: ['src/launcher/main.ts'],
    outfile: 'dist/ctx.cjs',
    format: 'cjs',
    minify: true,
    plugins: [sharedBuiltIns],
    banner: { js: '#!/usr/bin/env node' },
  }),
  build({
    ...common,
    entryPoints: [...sourcesUnder('commands'), { in: 'src/cli/main.ts', out: 'cli' }],
    outbase: '.',
    outdir: 'dist',
    chunkNames: 'chunks/[hash]',
    format: 'esm',
    splitting: true,
    // The libraries are bundled too: finding and loading their many small files would double a command's start.
    external: ['typescript', 'pnpapi', 'wsl-utils'],
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    banner: { js: COMMONJS_NAMES },
  }),
]);
fs.copyFileSync('src/hook/supervisor/call.sh', 'dist/call.sh');
for (const program of ['dist/ctx.cjs', 'dist/call.sh']) fs.chmodSync(program, 0o755);
await import('./build/oclif-manifest.mjs');
