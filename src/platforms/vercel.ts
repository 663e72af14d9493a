import path from 'node:path';
import { attempt } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import { listAt, textAt } from './shared/config-files.ts';
import { type Lookup, withAliases } from './shared/lookup.ts';
import type { DeployTarget, Resolver } from './shared/types.ts';

/** `vercel link --repo` lists a project for each folder, and the deepest one around the working folder applies. */
function projectInRepo(file: string, lookup: Lookup): DeployTarget | undefined {
  const folderOf = (project: unknown): string => path.resolve(file, '../..', textAt(project, 'directory') ?? '.');
  const [project] = listAt(lookup.files.data(file), 'projects')
    .filter((each) => isInside(lookup.cwd, folderOf(each)))
    .sort((a, b) => folderOf(b).length - folderOf(a).length);
  return lookup.inFile(file, textAt(project, 'name'), textAt(project, 'id'));
}

function linkedProject(lookup: Lookup): DeployTarget | undefined {
  const file = lookup.path('.vercel/project.json');
  const link = lookup.files.data(file);
  const repoFile = lookup.nearest('.vercel/repo.json');
  const linked = lookup.inFile(file, textAt(link, 'projectName'), textAt(link, 'projectId'));
  return linked ?? (repoFile ? projectInRepo(repoFile, lookup) : undefined);
}

export const vercel: Resolver = {
  resolve(lookup) {
    const chosen = lookup.argument() ?? lookup.variable('VERCEL_PROJECT_ID') ?? lookup.selected();
    return chosen ? withAliases(chosen, [attempt(() => linkedProject(lookup))?.names ?? []]) : linkedProject(lookup);
  },
  selectionStore: (lookup) => lookup.cwd,
  markers: /^(\.vercel|vercel\.json)$/,
};
