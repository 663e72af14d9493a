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

fs.rmSync('dist', { recursive: true, force: true });
await Promise.all([
  buildHookBundles(sources, common),
  build({
    ...common,
    entryPoints: ['src/launcher/main.ts'],
    outfile: 'dist/ctx.cjs',
    format: 'cjs',
    packages: 'external',
    minify: true,
    plugins: [sharedBuiltIns],
    banner: { js: '#!/usr/bin/env node' },
  }),
  build({
    ...common,
    entryPoints: sourcesUnder('commands'),
    outdir: 'dist/commands',
    chunkNames: '../chunks/[hash]',
    format: 'esm',
    splitting: true,
    packages: 'external',
  }),
]);
fs.chmodSync('dist/ctx.cjs', 0o755);
await import('./build/oclif-manifest.mjs');
