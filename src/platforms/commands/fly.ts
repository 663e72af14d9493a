import type { Programs } from '../../shell/call.ts';
import { type Cli, cloudReader } from './cli.ts';

const fly: Cli = {
  program: 'fly',
  platform: 'fly',
  hints: { target: '--app -a', config: '--config -c' },
  valued:
    '-t --access-token -r --region -o --org -C --command -i --image -e --env --name --strategy --dockerfile --build-arg',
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
  },
};

export const flyPrograms: Programs = { 'fly flyctl': cloudReader(fly) };
