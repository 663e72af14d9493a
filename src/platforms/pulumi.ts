import { listFolder } from '../support/files.ts';
import { keysAt, textAt } from './shared/config-files.ts';
import type { Lookup } from './shared/lookup.ts';
import type { DeployTarget, Resolver } from './shared/types.ts';

const projectFile = (lookup: Lookup): string | undefined => lookup.nearest('Pulumi.yaml', 'Pulumi.yml', 'Pulumi.json');

/** Pulumi keeps the selection under its home, in a file named after the project and the hash of its path. */
function selectedStack(lookup: Lookup): DeployTarget | undefined {
  const project = projectFile(lookup);
  if (!project) return undefined;
  const hash = process.getBuiltinModule('node:crypto').createHash('sha1').update(project).digest('hex');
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

export const pulumi: Resolver = {
  resolve(lookup) {
    const stack = lookup.argument() ?? lookup.variable('PULUMI_STACK') ?? lookup.selected() ?? selectedStack(lookup);
    return stack && { ...stack, names: [...new Set(stack.names.flatMap(shorterNames))] };
  },
  selectionStore: (lookup) => projectFile(lookup) ?? lookup.cwd,
  markers: /^Pulumi\.(ya?ml|json)$/,
  propose: (lookup) => listFolder(lookup.cwd).map(({ name }) => /^Pulumi\.(.+)\.ya?ml$/.exec(name)?.[1]),
};
