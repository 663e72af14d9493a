import path from 'node:path';
import type { Selection } from '../core/effects/files.ts';
import { UNKNOWN } from '../core/unknown.ts';
import { type Cli, splitColons } from './shared/cli.ts';
import type { Lookup } from './shared/lookup.ts';
import type { Platform } from './shared/platform.ts';

/** Netlify leaves out hidden files and dependencies. */
function withoutHidden(top: string): Selection {
  const isKept = (file: string): boolean => !/(^|\/)(\.|node_modules(\/|$))/.test(path.relative(top, file));
  return { matches: (file, isFolder) => !isFolder && isKept(file), enters: isKept, exact: true, names: [] };
}

const cli: Cli = {
  program: 'netlify',
  package: 'netlify-cli',
  hints: { target: '--site -s --site-id' },
  folder: '--cwd',
  valued:
    '-d --dir -f --functions -m --message --alias --auth -a --context --filter --id --name --data --scope -t --to --from',
  subcommand: splitColons,
  commands: {
    local: `login, logout, switch, dev, serve, build, init, link, unlink, completion, recipes, sites list, functions build,
      functions create, functions invoke, functions serve, database reset, db reset`,
    read: 'api get*, api list*',
    change: 'env import',
    delete: 'api delete*',
  },
  refine(command) {
    const { call, options, names, hints } = command;
    // Elsewhere -s is a scope, a status or a source.
    if (!command.is('deploy, claim, env import, env unset, env delete, env remove'))
      hints.target = options.value('--site', '--site-id');
    if (command.is('env clone, env migrate')) hints.target = options.value('-t', '--to');
    if (command.is('link')) command.select(options.value('--id', '--name') ?? UNKNOWN);
    if (command.is('sites delete')) hints.target = names[0] ?? hints.target;
    if (command.is('env import')) call.read(names[0] ?? '', 'send');
    const folder = command.is('deploy') ? options.value('-d', '--dir') : undefined;
    if (folder) call.read(folder, 'send', { recursive: true, select: withoutHidden(call.path(folder)) });
  },
};

const stateFile = (lookup: Lookup): string | undefined => lookup.nearest('.netlify/state.json');

export const netlify: Platform = {
  name: 'netlify',
  noun: 'site',
  clis: { 'netlify ntl': cli },
  variables: 'NETLIFY_SITE_ID',
  credentials: '.config/netlify/config.json .netlify/config.json',
  remoteTools: 'netlify',
  resolve: (lookup) =>
    lookup.argument() ??
    lookup.variable('NETLIFY_SITE_ID') ??
    lookup.selected() ??
    lookup.setting(stateFile(lookup), ['siteId']),
  selectionStore: (lookup) => stateFile(lookup) ?? lookup.cwd,
  markers: /^(\.netlify|netlify\.toml)$/,
};
