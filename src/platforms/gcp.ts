import type { Lookup } from './shared/lookup.ts';
import type { DeployTarget, Resolver } from './shared/types.ts';

const configFolder = (lookup: Lookup): string => lookup.folder('CLOUDSDK_CONFIG', '.config/gcloud');

function projectOf(configuration: string, lookup: Lookup): DeployTarget | undefined {
  const file = `${configFolder(lookup)}/configurations/config_${configuration}`;
  const core = lookup.files
    .text(file)
    ?.split(/^(?=\[)/m)
    .find((section) => section.startsWith('[core]'));
  return lookup.inFile(file, /^[ \t]*project[ \t]*[=:][ \t]*(\S+)/im.exec(core ?? '')?.[1]);
}

function configuredProject(lookup: Lookup): DeployTarget | undefined {
  if (lookup.hints.variant) return projectOf(lookup.hints.variant, lookup);
  const active = (): string | undefined =>
    lookup.env.CLOUDSDK_ACTIVE_CONFIG_NAME || lookup.files.text(`${configFolder(lookup)}/active_config`)?.trim();
  return lookup.selected() ?? projectOf(active() || 'default', lookup);
}

export const gcp: Resolver = {
  resolve: (lookup) => lookup.argument() ?? lookup.variable('CLOUDSDK_CORE_PROJECT') ?? configuredProject(lookup),
  selectionStore: configFolder,
};
