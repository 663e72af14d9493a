import path from 'node:path';
import { listFolder } from '../support/files.ts';
import { hashOf } from '../support/hash.ts';
import type { Cli } from './shared/cli.ts';
import { keysAt, textAt } from './shared/config-files.ts';
import type { DeployTarget, Lookup } from './shared/lookup.ts';
import type { Platform } from './shared/platform.ts';
import { ANY_PROVIDER, type ProviderUse, settingName } from './shared/providers.ts';

const cli: Cli = {
  hints: { target: '--stack -s' },
  folder: '--cwd -C',
  valued:
    '--color -v --verbose -m --message -c --config --config-file -t --target -p --parallel --file --secrets-provider',
  dryRun: '--preview-only',
  commands: {
    local: `login, logout, whoami, version, about, new, install, plugin, package, schema, convert, org, policy, env,
      gen-completion, stack ls, stack list, stack select, stack init, stack unselect`,
    read: 'preview, pre, logs, console, stack, config, state get',
    change: 'stack tag, stack change-secrets-provider',
    delete: 'env rm',
    destroy: 'destroy, down, dn, stack rm, stack remove',
    'edit-state': 'state *, stack import, stack rename, cancel',
  },
  verbsAt: [0, 0],
  providers: (command, lookup) =>
    command.is('preview, pre, up, update, destroy, down, dn, refresh, import, watch') ? providersOf(lookup) : [],
  refine(command) {
    const { call, options, names, hints } = command;
    if (command.is('stack select, stack init')) command.select(names[0] ?? hints.target);
    if (command.is('stack rm, stack remove, cancel')) hints.target = names[0] ?? hints.target;
    if (command.is('stack export')) call.write(options.value('--file') ?? '', 'replace');
  },
};

const projectFile = (lookup: Lookup): string | undefined => lookup.nearest('Pulumi.yaml', 'Pulumi.yml', 'Pulumi.json');

/** Pulumi keeps the selection under its home, in a file named after the project and the hash of its path. */
function selectedStack(lookup: Lookup): DeployTarget | undefined {
  const project = projectFile(lookup);
  if (!project) return undefined;
  const hash = hashOf(project, 'sha1');
  const name = textAt(lookup.files.data(project), 'name');
  const file = `${lookup.folder('PULUMI_HOME', '.pulumi')}/workspaces/${name}-${hash}-workspace.json`;
  const settings = lookup.files.data(file);
  const [stack, other] = new Set(keysAt(settings, 'stacks').map((backend) => textAt(settings, 'stacks', backend)));
  if (other) return { names: [], from: lookup.files.show(file), doubt: 'each backend has another stack selected' };
  return lookup.inFile(file, stack ?? textAt(settings, 'stack'));
}

/** `org/project/stack` also goes by `org/stack` and `stack`. */
function shorterNames(name: string): string[] {
  const parts = name.split('/');
  return parts.length > 1 ? [name, `${parts[0]}/${parts.at(-1)}`, parts.at(-1) ?? name] : [name];
}

const stackOf = (lookup: Lookup): DeployTarget | undefined =>
  lookup.argument() ??
  lookup.variable('PULUMI_OPTION_STACK', 'PULUMI_STACK') ??
  lookup.selected() ??
  selectedStack(lookup);

const MANIFESTS = ['package.json', 'requirements.txt', 'pyproject.toml', 'go.mod'];
/** A provider's package in a manifest, or a resource's type in a YAML program. */
const PROVIDER = /\bpulumi[/_-](?:pulumi-)?([a-z]+(?:[_-]native)?)\b|\btype: *([a-z-]+):/g;

/** The providers that the program depends on or that its settings name, each with the stack's settings for it. */
function providersOf(lookup: Lookup): ProviderUse[] {
  const project = projectFile(lookup);
  if (!project) return [ANY_PROVIDER];
  const beside = (name: string): string => path.join(path.dirname(project), name);
  const file = beside(`Pulumi.${stackOf(lookup)?.names[0]?.split('/').at(-1)}${path.extname(project)}`);
  const config = [project, file].flatMap((each) => {
    const data = lookup.files.data(each);
    return keysAt(data, 'config').map((key) => [...key.split(':', 2), textAt(data, 'config', key) ?? ''] as const);
  });
  const text = [project, ...MANIFESTS.map(beside)].map((each) => lookup.files.text(each) ?? '').join('\n');
  const named = Array.from(text.matchAll(PROVIDER), ([, name, type = '']) => name?.replace('_', '-') ?? type);
  const uses = [...new Set([...named, ...config.map(([name]) => name)])].map((name = '') => {
    const own = config.filter(([provider]) => provider === name);
    const settings = Object.fromEntries(own.map(([, key = '', value = '']) => [settingName(key), value]));
    return { name, file, settings, findsOwnFiles: true };
  });
  return uses.length > 0 ? uses : [ANY_PROVIDER];
}

export const pulumi: Platform = {
  name: 'pulumi',
  noun: 'stack',
  clis: { pulumi: cli },
  variables: 'PULUMI_STACK PULUMI_OPTION_STACK',
  credentials: '.pulumi/credentials.json',
  namesAreLocal: true,
  resolve(lookup) {
    const stack = stackOf(lookup);
    return stack && { ...stack, names: [...new Set(stack.names.flatMap(shorterNames))] };
  },
  selectionStore: (lookup) => projectFile(lookup) ?? lookup.cwd,
  markers: /^Pulumi\.(ya?ml|json)$/,
  propose: (lookup) => listFolder(lookup.cwd).map(({ name }) => /^Pulumi\.(.+)\.ya?ml$/.exec(name)?.[1]),
};
