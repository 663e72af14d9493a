// The hooks, their heavy libraries, and the commands: one file each, whose parts run when they are first asked for.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { HEAVY_LIBRARIES, STARTS } from './bundles.mjs';
import { lazyEntries, lazyLibraries, plainSortInOclif, precomputed, sharedBuiltIns } from './plugins.mjs';
import { digest } from './sources.mjs';

/** esbuild leaves patterns as they are, and one character beyond ASCII makes the whole file several times slower to decode. */
const inAscii = (code) => code.replace(/[^\0-~]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes a bundle in the form that the launcher's loader runs. Returns esbuild's account of what is in it. */
async function writeBundle(file, contents, options) {
  const { outputFiles, metafile } = await build({
    ...options,
    stdin: { contents, resolveDir: '.' },
    format: 'cjs',
    minify: true,
    mainFields: ['module', 'main'],
    supported: { 'dynamic-import': false },
    banner: { js: '(function(__filename,__dirname,module,require,entriesRun){' },
    footer: { js: '})' },
    write: false,
  });
  const text = inAscii(outputFiles[0].text);
  // The launcher keys V8's code cache by this first line.
  fs.writeFileSync(file, `//${digest([text])}\n${text}`);
  return metafile;
}

const getter = (name, module, member = '') => `get '${name}'() { return require('${module}')${member}; }`;

export async function writeBundles(options) {
  const plugins = [await lazyEntries(), lazyLibraries, precomputed, sharedBuiltIns];
  const starts = (files) => files.map((file) => getter(file, `./src/${file}`));
  const libraries = HEAVY_LIBRARIES.map((name) => getter(name, name));
  const commands = fs
    .readdirSync('commands')
    .map((file) => getter(path.parse(file).name, `./commands/${file}`, '.default'));
  const cli = [
    ...['GroupedHelp', 'suggestCommand'].map((name) => getter(name, './src/cli/help.ts', `.${name}`)),
    "runCommand: require('./src/cli/main.ts').runCommand",
    `commands: { ${commands} }`,
  ];
  const write = (name, members, more) =>
    writeBundle(`dist/${name}.cjs`, `module.exports = { ${members} };`, { ...options, ...more });
  return Promise.all([
    ...Object.entries(STARTS).map(([name, files]) => write(name, starts(files), { plugins })),
    write('libraries', libraries),
    write('cli', cli, {
      plugins: [...plugins, plainSortInOclif],
      inject: ['scripts/build/lazy-segmenter.mjs'],
      external: ['typescript', 'pnpapi'],
    }),
  ]);
}
