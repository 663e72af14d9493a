import { UNKNOWN } from '../../core/unknown.ts';
import type { Programs } from '../../shell/call.ts';
import { derivedFrom, joinStreams, type Stream } from '../../shell/stream.ts';
import { type Cli, type CloudCommand, cloudReader } from './cli.ts';
import { transfer } from './transfers.ts';

const isClientSide = ({ options }: CloudCommand): boolean =>
  options.list.some(({ name, value }) => name === '--dry-run' && /^(client|true|)$/.test(value ?? ''));

/** Secrets and config maps take their content from files: `--from-file=[key=]path`. */
function readSources(command: CloudCommand): Stream | undefined {
  const { call, options } = command;
  const files = options
    .values('--from-file', '--from-env-file', '--key')
    .map((source) => source.replace(/^[\w.-]+=/, ''));
  const isPrinted = /^(yaml|json|go-template)/.test(options.value('-o', '--output') ?? '');
  const use = isPrinted ? 'show' : isClientSide(command) ? 'load' : 'send';
  const contents = files.map((file) => call.read(file, use, { recursive: call.isFolder(file) }));
  return isPrinted && files.length ? derivedFrom(joinStreams(contents)) : undefined;
}

function refineKubectl(command: CloudCommand): Stream | string | undefined {
  const { call, options, names, hints } = command;
  if (command.is('config')) hints.redirectedBy = undefined;
  if (command.is('config *-context')) hints.target = names[0] ?? hints.target;
  if (command.is('config use-context, config use, config set current-context')) command.select(names[0]);
  if (command.is('config set-context') && options.has('--current')) command.reach = 'read';
  if (command.is('config view') && command.isOn('--raw --flatten'))
    return derivedFrom(
      call.read(hints.config ?? call.env.KUBECONFIG?.split(':')[0] ?? `${call.host.home}/.kube/config`),
    );
  if (command.is('cp')) return transfer(command, { places: names, recursive: call.isFolder(names[0] ?? '') });
  if (command.is('apply') && command.isOn('--prune')) command.reach = 'delete';
  if (command.is('replace') && command.isOn('--force')) command.reach = 'delete';
  if (isClientSide(command) || command.isOn('--local')) command.reach = 'local';
  return command.is('create') ? readSources(command) : undefined;
}

const kubectl: Cli = {
  platform: 'kubernetes',
  hints: { target: '--context', config: '--kubeconfig', redirectedBy: '--cluster --server -s' },
  valued: `-n --namespace -o --output -l --selector -c --container -k --kustomize --filename --user --as --as-group
    --token --request-timeout --cache-dir --certificate-authority --client-certificate --client-key -v --v
    --from-file --from-env-file --key`,
  dryRun: '--dry-run',
  commands: {
    local: `config, config *-context, config use, config set current-context, version, completion, kustomize, options,
      plugin, krew, convert`,
    read: `get, describe, logs, top, explain, events, diff, wait, api-*, cluster-info, port-forward, proxy, auth can-i,
      auth whoami, rollout status, rollout history, apply view-last-applied, status, whoami, projects, tree, neat`,
    change: 'apply, cp, patch, label, annotate, edit, replace, expose, rollout, taint, cordon, uncordon, debug, attach',
    delete: 'delete, drain',
  },
  refine: refineKubectl,
};

const HELM_OPTIONS = `-n --namespace -f --values --set --set-string --set-file --set-json --version -o --output --timeout
  --repo --registry-config --repository-config --repository-cache`;

const helm: Cli = {
  platform: 'kubernetes',
  hints: { target: '--kube-context', config: '--kubeconfig', redirectedBy: '--kube-apiserver' },
  valued: HELM_OPTIONS,
  dryRun: '--dry-run',
  commands: {
    local: `template, lint, create, package, dep*, repo, search, show, inspect, pull, fetch, push, registry, plugin, env,
      version, completion, verify, unittest`,
    read: 'list, ls, status, get, history, hist, diff',
    change: 'test',
    delete: 'un',
  },
  verbsAt: [0, 1],
  refine(command) {
    // Rendered templates hold the values.
    const use = command.is('template') || command.isOn('--dry-run') ? 'show' : 'load';
    const given = command.options.values('--set-file').map((setting) => setting.replace(/^[^=]*=/, ''));
    for (const file of command.options.values('-f', '--values')) command.call.read(file, use);
    for (const file of given) command.call.read(file, use === 'show' ? use : 'send');
  },
};

/** Programs that work on the current cluster, and do nothing else that needs telling apart. */
const clusterTool = (target: string, commands: Cli['commands']): Cli => ({
  platform: 'kubernetes',
  hints: { target, config: '--kubeconfig' },
  valued: '-n --namespace -f --file --filename -e --environment -l --selector -p --profile',
  dryRun: '--dry-run --export',
  commands,
});

const kubectx: Cli = {
  platform: 'kubernetes',
  refine(command) {
    const [name] = command.operands;
    command.title.length = 1;
    command.select(command.options.list.length || name?.includes('=') ? undefined : name === '-' ? UNKNOWN : name);
  },
};

export const kubernetesPrograms: Programs = {
  'kubectl oc': cloudReader(kubectl),
  helm: cloudReader(helm),
  kubectx: cloudReader(kubectx),
  helmfile: cloudReader(clusterTool('--kube-context', { local: 'template, lint, build, deps, repos, init, version' })),
  skaffold: cloudReader(
    clusterTool('--kube-context', { local: 'build, render, init, config, fix, diagnose, version' }),
  ),
  'k9s stern': cloudReader({
    ...clusterTool('--context', {}),
    refine: (command) => {
      command.reach = 'read';
    },
  }),
};
