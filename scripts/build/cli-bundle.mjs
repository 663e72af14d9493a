// Puts oclif and the commands in one bundle. A command's modules run when it is chosen, and an entry's at its first call.
import fs from 'node:fs';
import path from 'node:path';
import { isEntry, precomputed, sharedBuiltIns, writeBundle } from './hook-bundles.mjs';

/** esbuild runs a module that is named in `require` only when that call is reached. */
const lazyEntries = (graph) => ({
  name: 'lazy-entries',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /\.ts$/ }, ({ path: name, resolveDir, kind }) => {
      const file = path.relative('.', path.resolve(resolveDir, name));
      return kind === 'import-statement' && isEntry(file) ? { path: file, namespace: 'entry' } : undefined;
    });
    onLoad({ filter: /./, namespace: 'entry' }, ({ path: file }) => {
      const calling = (name) => `export const ${name} = (...args) => require('./${file}').${name}(...args);`;
      return { contents: graph.get(file).exports.map(calling).join('\n'), resolveDir: '.' };
    });
  },
});

export function buildCliBundle(graph, options) {
  const commands = fs
    .readdirSync('commands')
    .map((file) => `get '${path.parse(file).name}'() { return require('./commands/${file}').default; }`);
  const contents = `module.exports = {
    runCommand: require('./src/cli/main.ts').runCommand,
    get GroupedHelp() { return require('./src/cli/help.ts').GroupedHelp; },
    get suggestCommand() { return require('./src/cli/help.ts').suggestCommand; },
    commands: { ${commands} },
  };`;
  return writeBundle('dist/cli.cjs', contents, {
    ...options,
    external: ['typescript', 'pnpapi'],
    plugins: [lazyEntries(graph), precomputed, sharedBuiltIns],
  });
}
