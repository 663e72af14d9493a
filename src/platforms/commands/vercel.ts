import { UNKNOWN } from '../../core/unknown.ts';
import type { Programs } from '../../shell/call.ts';
import { type Cli, type CloudCommand, cloudReader } from './cli.ts';
import { fetchInto } from './transfers.ts';

/** Without a subcommand, or with only a folder, vercel deploys. */
function noteDeploy(command: CloudCommand): void {
  const { operands, call } = command;
  if (operands.length === 0 && !command.options.has('-v', '--version')) command.reach = 'change';
  const folder = operands[command.is('deploy') ? 1 : 0];
  if (folder && command.reach === 'change' && call.isFolder(folder)) command.call = call.in(folder);
}

const vercel: Cli = {
  program: 'vercel',
  platform: 'vercel',
  hints: { target: '--project' },
  folder: '--cwd',
  valued: `-S --scope -T --team -t --token -A --local-config -Q --global-config -e --env -b --build-env -m --meta --target
    --environment --git-branch --regions`,
  commands: {
    local:
      'login, logout, whoami, init, dev, build, teams, switch, telemetry, link, project ls, project list, projects ls',
    read: 'pull, env pull, env run, bisect, curl',
    change: 'cache purge, alias rm, alias remove',
  },
  verbsAt: [0, 2],
  refine(command) {
    const { call, options, names, hints } = command;
    const scope = options.value('-S', '--scope', '-T', '--team') ?? (command.is('switch') ? names[0] : undefined);
    if (scope) command.touch('vercel', 'read', { target: scope });
    if (command.is('link')) command.select(hints.target ?? (options.has('-p') ? names[0] : UNKNOWN));
    if (command.is('project* rm, project* remove, project* inspect, ls, list')) hints.target = names[0] ?? hints.target;
    if (command.is('env pull')) fetchInto(call, names[0] ?? '.env.local');
    if (command.is('env run')) call.run(names);
    noteDeploy(command);
  },
};

export const vercelPrograms: Programs = { 'vercel vc': cloudReader(vercel) };
