// Terraform, OpenTofu, Terragrunt and Pulumi.

import type { Programs } from '../../shell/call.ts';
import { textStream } from '../../shell/stream.ts';
import { words } from '../../support/text.ts';
import { type Cli, type CloudCommand, cloudReader } from './cli.ts';

/** Stands for the content of a plan file that an earlier command in the line made with `-destroy`. */
const DESTROY_PLAN = textStream('a plan to destroy');

function noteDestruction(command: CloudCommand): void {
  const { call, options, operands } = command;
  const fromVariables = words(`${call.env.TF_CLI_ARGS ?? ''} ${call.env[`TF_CLI_ARGS_${operands[0]}`] ?? ''}`);
  const destroys = command.isOn('--destroy') || fromVariables.some((arg) => /^--?destroy(=true)?$/.test(arg));
  const plan = command.is('plan') ? options.value('--out') : undefined;
  if (plan) call.write(plan, 'replace');
  if (plan && destroys) call.files.store(call.path(plan), DESTROY_PLAN);
  const appliesDestroyPlan = operands.some((file) => call.files.contentOf(call.path(file)) === DESTROY_PLAN);
  if (command.is('apply') && (destroys || appliesDestroyPlan)) command.reach = 'destroy';
}

const terraform: Cli = {
  platform: 'terraform',
  variable: 'TF_WORKSPACE',
  folder: '--chdir',
  singleDash: true,
  valued: '--var --var-file --target --replace --out --state --backend-config --lock-timeout --parallelism',
  dryRun: '--dry-run',
  commands: {
    local: `init, fmt, validate*, version, providers, get, login, logout, modules, metadata, test, workspace list,
      workspace show, workspace select, workspace new, hcl*, render*, find, list, info, dag, scaffold, catalog`,
    read: 'plan, show, output, console, graph, state list, state show, state pull',
    destroy: 'destroy, workspace delete, backend delete',
    'edit-state': 'state rm, state mv, state push, state replace-provider, force-unlock',
  },
  verbsAt: [0, 0],
  refine(command) {
    const { call, options, names } = command;
    if (command.is('workspace select, workspace new')) command.select(names[0]);
    if (command.is('workspace delete')) command.hints.target = names[0];
    if (command.is('init') && command.isOn('--force-copy')) command.reach = 'edit-state';
    const formats = command.is('fmt') && !options.has('--check') && options.value('--write') !== 'false';
    if (formats || command.is('init')) call.write((formats && names[0]) || '.', 'generate');
    noteDestruction(command);
  },
};

/** `run-all destroy`, `run --all -- apply -destroy`, `stack run destroy` and `destroy-all` all end in Terraform's words. */
const terragrunt: Cli = {
  ...terraform,
  folder: '--working-dir --terragrunt-working-dir',
  valued: `${terraform.valued} --config --terragrunt-config --log-level --terragrunt-log-level --queue-include-dir
    --queue-exclude-dir --terragrunt-include-dir --terragrunt-exclude-dir --tf-path --source --filter`,
  subcommand(operands) {
    const start = operands.findIndex((word) => !/^(run|run-all|stack|graph)$/.test(word));
    return operands.slice(Math.max(start, 0)).map((word) => word.replace(/^(\w+)-all$/, '$1'));
  },
};

const pulumi: Cli = {
  platform: 'pulumi',
  hints: { target: '--stack -s' },
  folder: '--cwd -C',
  valued:
    '--color -v --verbose -m --message -c --config --config-file -t --target -p --parallel --file --secrets-provider',
  dryRun: '--preview-only',
  commands: {
    local: `login, logout, whoami, version, about, new, install, plugin, package, schema, convert, org, policy, env,
      gen-completion, stack ls, stack list, stack select, stack init, stack unselect`,
    read: 'preview, pre, logs, console, stack, config',
    change: 'stack tag, stack change-secrets-provider',
    delete: 'env rm',
    destroy: 'destroy, down, dn, stack rm, stack remove',
    'edit-state': 'state *, stack import, stack rename, cancel',
  },
  verbsAt: [0, 0],
  refine(command) {
    const { call, options, names, hints } = command;
    if (command.is('stack select, stack init')) command.select(names[0] ?? hints.target);
    if (command.is('stack rm, stack remove, cancel')) hints.target = names[0] ?? hints.target;
    if (command.is('stack export')) call.write(options.value('--file') ?? '', 'replace');
  },
};

const readTerragrunt = cloudReader(terragrunt);

export const infrastructurePrograms: Programs = {
  'terraform tofu': cloudReader(terraform),
  terragrunt: (call) => readTerragrunt(call.with(call.args.filter((arg) => arg !== '--'))),
  pulumi: cloudReader(pulumi),
};
