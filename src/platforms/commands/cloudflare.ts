import type { Programs } from '../../shell/call.ts';
import { type Cli, cloudReader, splitColons } from './cli.ts';

const wrangler: Cli = {
  platform: 'cloudflare',
  hints: { target: '--name --project-name', config: '--config -c', variant: '--env -e' },
  folder: '--cwd',
  valued: '--file --path --command --binding --namespace-id --branch --output --outdir --var --env-file --persist-to',
  dryRun: '--dry-run',
  subcommand: splitColons,
  commands: {
    local: `login, logout, whoami, init, generate, dev, build, types, docs, check, telemetry, pages dev, pages functions,
      pages project list, d1 migrations create`,
    change: 'pages deploy, pages publish, secret bulk, pages secret bulk',
  },
  verbsAt: [0, 4],
  refine(command) {
    const { call, options, names, hints } = command;
    if (command.is('pages')) command.namedBy = '--project-name';
    if (command.is('delete, tail, pages project delete')) hints.target = names[0] ?? hints.target;
    const isSimulated = command.is('d1 execute, d1 migrations, d1 export')
      ? !command.isOn('--remote --preview')
      : command.isOn('--local');
    if (isSimulated) command.reach = 'local';
    const [given] = command.is('pages deploy, pages publish, secret bulk, pages secret bulk')
      ? names
      : options.values('--file', '--path');
    if (given && command.reach === 'change') call.read(given, 'send', { recursive: true });
    if (given && command.is('r2 object get')) call.write(given, 'replace');
    if (command.is('d1 export')) call.write(options.value('--output') ?? '', 'replace');
  },
};

export const cloudflarePrograms: Programs = { wrangler: cloudReader(wrangler) };
