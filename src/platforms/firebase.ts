import path from 'node:path';
import { attempt } from '../support/errors.ts';
import { selfAndParents } from '../support/paths.ts';
import { type Cli, splitColons } from './shared/cli.ts';
import { keysAt, textAt, valueAt } from './shared/config-files.ts';
import type { DeployTarget, Lookup } from './shared/lookup.ts';
import type { Platform } from './shared/platform.ts';

const cli: Cli = {
  package: 'firebase-tools',
  hints: { target: '--project -P', config: '--config -c' },
  uploads: '--data-file',
  valued: '--only --except --account --token -m --message --alias --unalias --site --import',
  dryRun: '--dry-run',
  subcommand: splitColons,
  commands: {
    local: `login, logout, init, use, emulators, setup, serve, experiments, target, projects list, functions shell, mcp`,
    read: 'firestore indexes, firestore locations, apps sdkconfig, functions secrets access, database profile',
    delete: 'hosting disable, functions secrets prune',
  },
  verbsAt: [0, 4],
  refine(command) {
    if (command.is('use')) command.select(command.names[0] ?? command.options.value('--add'));
    if (command.is('emulators exec')) command.call.script(command.operands[2] ?? '');
  },
};

function projectRoot(lookup: Lookup): string {
  const file = lookup.hints.config ? lookup.path(lookup.hints.config) : lookup.nearest('firebase.json');
  return file ? path.dirname(file) : lookup.cwd;
}

const aliasFile = (lookup: Lookup): string => path.join(projectRoot(lookup), '.firebaserc');

const aliasesOf = (lookup: Lookup): unknown => valueAt(lookup.files.data(aliasFile(lookup)), 'projects');

/** What `firebase use` stored for this folder or one above it. */
function activeProject(lookup: Lookup): DeployTarget | undefined {
  const file = `${lookup.folder('XDG_CONFIG_HOME', '.config')}/configstore/firebase-tools.json`;
  const active = valueAt(lookup.files.data(file), 'activeProjects');
  return lookup.inFile(
    file,
    [...selfAndParents(projectRoot(lookup))].map((each) => textAt(active, each)).find(Boolean),
  );
}

export const firebase: Platform = {
  name: 'firebase',
  noun: 'project',
  clis: { firebase: cli },
  credentials: '.config/configstore/firebase-tools.json',
  sharesTargetsWith: 'gcp',
  remoteTools: 'firebase',
  resolve(lookup) {
    const aliases = lookup.argument() ? attempt(() => aliasesOf(lookup)) : aliasesOf(lookup);
    const chosen = lookup.argument() ?? lookup.selected() ?? activeProject(lookup);
    if (chosen) return { ...chosen, names: chosen.names.map((name) => textAt(aliases, name) ?? name) };
    const [only, second] = keysAt(aliases);
    return lookup.inFile(aliasFile(lookup), textAt(aliases, only && !second ? only : 'default'));
  },
  selectionStore: projectRoot,
  markers: /^(firebase\.json|\.firebaserc)$/,
  propose: (lookup) => keysAt(aliasesOf(lookup)).map((alias) => textAt(aliasesOf(lookup), alias)),
};
