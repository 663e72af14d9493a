import type { Lookup } from './shared/lookup.ts';
import type { DeployTarget, Resolver } from './shared/types.ts';

function kubeconfigs(lookup: Lookup): string[] {
  const list = lookup.hints.config ? [lookup.hints.config] : (lookup.env.KUBECONFIG || '~/.kube/config').split(':');
  return list.filter(Boolean).map((file) => lookup.path(file));
}

/** Of several files, the first that sets a value wins. */
function currentContext(lookup: Lookup): DeployTarget | undefined {
  for (const file of kubeconfigs(lookup)) {
    const context = lookup.setting(file, ['current-context'], 'YAML');
    if (context) return context;
  }
  return undefined;
}

export const kubernetes: Resolver = {
  resolve: (lookup) =>
    lookup.argument() ??
    (lookup.command[0]?.startsWith('helm') ? lookup.variable('HELM_KUBECONTEXT') : undefined) ??
    lookup.selected() ??
    currentContext(lookup),
  selectionStore: (lookup) => kubeconfigs(lookup)[0],
};
