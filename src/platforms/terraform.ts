import { listFolder } from '../support/files.ts';
import { fallback, type Lookup } from './shared/lookup.ts';
import type { DeployTarget, Resolver } from './shared/types.ts';

const SOURCE_NAME = /\.(tf|tofu)$/;
const FIXED_WORKSPACE = /^\s*(?:cloud|backend\s+"remote")\s*\{[^}]*?\bworkspaces\s*\{[^}]*?\bname\s*=\s*"([^"]+)"/m;
const COMMENTS = /"[^"\n]*"|(\/\*.*?\*\/|(?:#|\/\/)[^\n]*)/gs;

const selectionFile = (lookup: Lookup): string => `${lookup.path(lookup.env.TF_DATA_DIR || '.terraform')}/environment`;

/** A `cloud` or `remote` block that names its one workspace. */
function fixedWorkspace(lookup: Lookup): DeployTarget | undefined {
  for (const { name } of listFolder(lookup.cwd).filter((entry) => SOURCE_NAME.test(entry.name) && entry.isFile())) {
    const file = lookup.path(name);
    const code = lookup.files.text(file)?.replace(COMMENTS, (match, comment) => (comment ? '' : match));
    const workspace = lookup.inFile(file, FIXED_WORKSPACE.exec(code ?? '')?.[1]);
    if (workspace) return workspace;
  }
  return undefined;
}

export const terraform: Resolver = {
  resolve: (lookup) =>
    lookup.argument() ??
    lookup.variable('TF_WORKSPACE') ??
    lookup.selected() ??
    fixedWorkspace(lookup) ??
    lookup.inFile(selectionFile(lookup), lookup.files.text(selectionFile(lookup))?.trim()) ??
    fallback('default'),
  selectionStore: selectionFile,
  markers: /^(\.terraform|\.terraform\.lock\.hcl|terragrunt\.hcl)$/,
  // Which other workspaces exist is known only to the backend, and listing one would shut out the rest.
  propose: (lookup) => [fixedWorkspace(lookup)?.names[0]],
};
