import { UNKNOWN } from '../../core/unknown.ts';
import { NO_NAMED_FILE } from '../../programs/files/selection.ts';
import { mattersAnywhere, runElsewhere } from '../../programs/network/elsewhere.ts';
import type { Programs } from '../../shell/call.ts';
import { type Cli, type CloudCommand, cloudReader, splitColons } from './cli.ts';
import { transfer } from './transfers.ts';

/** `gcloud storage` and gsutil. Their exclusions are regular expressions, which are not followed. */
function copyObjects(command: CloudCommand): string | undefined {
  const { options } = command;
  const verb = command.title.at(-1);
  return transfer(command, {
    places: command.names,
    recursive: verb === 'rsync' || options.has('-r', '-R', '--recursive', '--recurse'),
    moves: verb === 'mv',
    mirrors: verb === 'rsync' && options.has('-d', '--delete-unmatched-destination-objects'),
    select: () => (options.has('-x', '--exclude') ? NO_NAMED_FILE : undefined),
  });
}

function noteSelection(command: CloudCommand): void {
  const { options, names, hints } = command;
  if (command.is('config set project, config set core/project')) command.select(names[0]);
  if (command.is('config unset project, config unset core/project')) command.select(UNKNOWN);
  if (command.is('config configurations activate')) {
    command.reach = 'select';
    hints.variant = names[0];
  }
  if (command.is('container clusters get-credentials')) {
    const location = options.value('--location', '--region', '--zone', '-z') ?? UNKNOWN;
    command.touch('kubernetes', 'select', { target: `gke_${hints.target ?? UNKNOWN}_${location}_${names[0]}` });
  }
}

function runOnServer({ call, options }: CloudCommand): void {
  const run = (): unknown => call.script(options.value('--command') ?? '', { cwd: UNKNOWN });
  runElsewhere(call, run, (effect) => (mattersAnywhere(effect) ? effect : undefined));
}

const gcloud: Cli = {
  platform: 'gcp',
  hints: { target: '--project', variant: '--configuration' },
  uploads: '--data-file',
  valued: `--account --billing-project --format --filter --verbosity --impersonate-service-account --region --zone -z
    --location --limit --command -x --exclude --cache-control --content-type --predefined-acl --storage-class
    --gzip-local`,
  dryRun: '--dry-run --validate-only',
  subcommand: (operands) => operands.slice(/^(alpha|beta|preview)$/.test(operands[0] ?? '') ? 1 : 0),
  commands: {
    local: `auth, config, config * project, config * core/project, config configurations activate, components, info, init,
      version, topic, meta, emulators, projects list, organizations list, billing accounts list`,
    read: 'secrets versions access, storage hash, storage sign-url',
    change: 'storage rsync, compute scp, builds submit',
  },
  verbsAt: [1, 7],
  refine(command) {
    const { hints, names } = command;
    // A full resource name carries its own project.
    const inName = names.map((name) => /^projects\/([^/]+)\//.exec(name)?.[1]).find(Boolean);
    hints.target =
      inName ?? (command.is('projects') && command.reach !== 'local' ? names[0] : undefined) ?? hints.target;
    noteSelection(command);
    if (command.is('compute ssh')) runOnServer(command);
    return command.is('storage cp, storage mv, storage rsync, compute scp') ? copyObjects(command) : undefined;
  },
};

const gsutil: Cli = {
  platform: 'gcp',
  variable: 'CLOUDSDK_CORE_PROJECT',
  valued: '-h -o -u -i -x -z -j',
  commands: { local: 'version, config, hash', read: 'signurl', change: 'rsync, * ch, * set' },
  verbsAt: [0, 2],
  refine(command) {
    const output = command.is('cp, mv, rsync') ? copyObjects(command) : undefined;
    if (command.is('rsync') && command.options.has('-n')) command.reach = 'read';
    return output;
  },
};

const bq: Cli = {
  platform: 'gcp',
  hints: { target: '--project_id' },
  valued: '--location --format --dataset_id',
  dryRun: '--dry_run',
  commands: { local: 'version, init' },
  verbsAt: [0, 1],
  refine(command) {
    const sql = command.names.at(-1) ?? command.call.stdin.text();
    const writes = command.options.has('--destination_table') || !/^[\s(]*(select|with)\b/i.test(sql);
    if (command.is('query')) command.reach = writes ? 'change' : 'read';
    else command.hints.target = /^([a-z][\w-]+):\w/.exec(command.names[0] ?? '')?.[1] ?? command.hints.target;
  },
};

const firebase: Cli = {
  platform: 'firebase',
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

export const gcpPrograms: Programs = {
  gcloud: cloudReader(gcloud),
  gsutil: cloudReader(gsutil),
  bq: cloudReader(bq),
  firebase: cloudReader(firebase),
};
