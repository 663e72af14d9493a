import { isFolder, listFolder } from '../support/files.ts';
import type { Cli } from './shared/cli.ts';
import type { Lookup } from './shared/lookup.ts';
import type { Platform } from './shared/platform.ts';

const cli: Cli = {
  program: 'fly',
  hints: { target: '--app -a', config: '--config -c' },
  valued:
    '-t --access-token -r --region -o --org -C --command -i --image -e --env --name --strategy --dockerfile --build-arg --machine -u --user -g --process-group',
  dryRun: '--build-only',
  commands: {
    local: 'auth, version, doctor, docs, platform, settings, agent, completion, orgs list, apps list, config validate',
    read: 'releases, proxy, dashboard, ping, dig, config env, config save, apps releases, scale show',
  },
  refine(command) {
    const { call, options, names, hints } = command;
    if (command.is('destroy, app* destroy, app* delete, app* rm, app* create, app* restart'))
      hints.target = names[0] ?? hints.target;
    if (command.is('launch, app* create')) hints.target = options.value('--name') ?? hints.target;
    if (command.is('deploy')) command.call = call.in(names[0]);
    const line = command.is('machine* exec, m exec') ? names.at(-1) : options.value('-C', '--command');
    if (command.is('ssh console, machine* exec, m exec')) command.runRemotely('container', line ?? 'sh');
    if (command.is('console')) command.runRemotely('one-off', line ?? '');
  },
};

const CONFIG_NAME = /^fly([.-].+)?\.toml$/;

function configFile(lookup: Lookup): string {
  const given = lookup.path(lookup.hints.config ?? '.');
  return isFolder(given) ? `${given}/fly.toml` : given;
}

export const fly: Platform = {
  name: 'fly',
  noun: 'app',
  clis: { 'fly flyctl': cli },
  variables: 'FLY_APP',
  credentials: '.fly/config.yml',
  resolve: (lookup) => lookup.argument() ?? lookup.variable('FLY_APP') ?? lookup.setting(configFile(lookup), ['app']),
  markers: CONFIG_NAME,
  propose: (lookup) =>
    listFolder(lookup.cwd)
      .filter(({ name }) => CONFIG_NAME.test(name))
      .map(({ name }) => lookup.setting(lookup.path(name), ['app'])?.names[0]),
};
