import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { loadSource } from '../load-source.mjs';
import { HEAVY_LIBRARIES, LAZY_ENTRIES, LAZY_LIBRARIES, PRECOMPUTED } from './bundles.mjs';

const precomputedText = new Map(
  PRECOMPUTED.map((file) => {
    const values = Object.entries(loadSource(`src/${file}`));
    const lines = values.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
    return [path.resolve('src', file), lines.join('\n')];
  }),
);

export const precomputed = {
  name: 'precomputed',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path: file }) =>
      precomputedText.has(file) ? { contents: precomputedText.get(file) } : undefined,
    );
  },
};

/** esbuild runs a module that is named in `require` only when that call is reached. */
export async function lazyEntries() {
  const entryPoints = LAZY_ENTRIES.map((entry) => `src/${entry}`);
  const { metafile } = await build({ entryPoints, outdir: 'dist', format: 'esm', metafile: true, write: false });
  const exported = new Map(Object.values(metafile.outputs).map(({ entryPoint, exports }) => [entryPoint, exports]));
  return {
    name: 'lazy-entries',
    setup({ onLoad, onResolve }) {
      onResolve({ filter: /\.ts$/ }, ({ path: name, resolveDir, kind }) => {
        const file = path.relative('.', path.resolve(resolveDir, name));
        return kind === 'import-statement' && exported.has(file) ? { path: file, namespace: 'entry' } : undefined;
      });
      onLoad({ filter: /./, namespace: 'entry' }, ({ path: file }) => {
        const number = [...exported.keys()].indexOf(file);
        const loading = `const load = () => (entriesRun.add('${number}'), require('./${file}'));`;
        const calling = (name) => `export const ${name} = (...args) => load().${name}(...args);`;
        return { contents: [loading, ...exported.get(file).map(calling)].join('\n'), resolveDir: '.' };
      });
    },
  };
}

/**
 * A library loads when one of its exports is first read: esbuild keeps the prototype of what it imports.
 * The heavy ones come from their own bundle, which the binary's loader knows by this name.
 */
export const lazyLibraries = {
  name: 'lazy-libraries',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^[^.]/ }, ({ path: name, kind }) => {
      if (name === 'bundle:libraries') return { external: true };
      const isLazy = kind === 'import-statement' && [...HEAVY_LIBRARIES, ...LAZY_LIBRARIES].includes(name);
      return isLazy ? { path: name, namespace: 'library' } : undefined;
    });
    onLoad({ filter: /./, namespace: 'library' }, ({ path: name }) => {
      const library = HEAVY_LIBRARIES.includes(name) ? `require('bundle:libraries')['${name}']` : `require('${name}')`;
      const get = `(_, key) => (key === '__esModule' ? undefined : (library ??= ${library})[key])`;
      return {
        contents: `let library; module.exports = Object.create(new Proxy({}, { get: ${get} }));`,
        resolveDir: '.',
      };
    });
  },
};

/** oclif sorts the commands at every start. Their names are ASCII, and the first `localeCompare` takes 8 ms. */
export const plainSortInOclif = {
  name: 'plain-sort-in-oclif',
  setup({ onLoad }) {
    onLoad({ filter: /@oclif\/core\/lib\/config\/plugin\.js$/ }, ({ path: file }) => ({
      contents: fs.readFileSync(file, 'utf8').replace('a.id.localeCompare(b.id)', '(a.id < b.id ? -1 : 1)'),
    }));
  },
};

/** Our modules do no work when they load, so one whose exports go unused is left out with all that it imports. */
export const withoutUnusedModules = {
  name: 'without-unused-modules',
  setup({ onResolve }) {
    onResolve({ filter: /^\..*\.ts$/ }, (wanted) => ({
      path: path.resolve(wanted.resolveDir, wanted.path),
      sideEffects: false,
    }));
  },
};

/** esbuild would copy all of a built-in module's properties for each file that imports it. */
export const sharedBuiltIns = {
  name: 'shared-built-ins',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^node:(fs|path|vm)$/ }, ({ path: name, importer }) =>
      importer.startsWith(path.resolve('src')) ? { path: name, namespace: 'built-in' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'built-in' }, ({ path: name }) => ({
      contents: [
        `const builtIn = process.getBuiltinModule('${name}'); export default builtIn;`,
        ...Object.keys(process.getBuiltinModule(name)).map(
          (key) => `export const ${key} = /* @__PURE__ */ Reflect.get(builtIn, '${key}');`,
        ),
      ].join('\n'),
    }));
  },
};
