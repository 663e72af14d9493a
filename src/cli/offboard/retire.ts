// What the registry keeps of a former client: all that tells its names, systems and clones, and no secret or command.
import path from 'node:path';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import { extended, reposIn } from '../../registry/edit/changes.ts';
import type { RegistrySource, RepoSource } from '../../registry/schema.ts';
import type { RemovedRepo } from '../../state/removed-repos.ts';
import { isFolder } from '../../support/files.ts';
import { abbreviateHome, expandHome, isInside, realPath } from '../../support/paths.ts';
import type { Workspace } from '../command.ts';
import type { OwnedAsset } from '../inventory/owners.ts';
import { asRemoved, type Footprint } from './footprint.ts';

/** Its repos lose their paths. A clone stays its own by its remote, and one that exists now by its folder too. */
export function retire(
  workspace: Workspace,
  draft: RegistrySource,
  footprint: Footprint,
  hasTranscripts: (root: string) => boolean,
): void {
  const { host, registry } = workspace;
  const { name } = footprint.context;
  const context = draft.contexts?.[name];
  if (!context) return;
  const repos = context.repos ?? {};
  const taken = new Set(reposIn(draft.contexts).map((entry) => entry.name));

  function keep({ name: repoName, remotes, deploy }: RemovedRepo, entry: RepoSource | undefined): void {
    if (!context) return;
    const isFree = entry !== undefined || !taken.has(repoName);
    if (remotes.length && isFree) {
      repos[repoName] = {
        ...(entry ?? { deploy: extended(undefined, deploy) as RepoSource['deploy'] }),
        path: undefined,
        remotes,
      };
      return;
    }
    if (entry) delete repos[repoName];
    const known = (context.deploy ?? []).map((each) => JSON.stringify(each));
    const targets = deploy.filter((each) => 'platform' in each && !known.includes(JSON.stringify(each)));
    context.deploy = extended(context.deploy, targets as RepoSource['deploy']);
  }
  for (const repo of registry.repos.filter((each) => each.context === name))
    keep(asRemoved(workspace, repo), repos[repo.name]);
  for (const repo of footprint.removed) if (!repos[repo.name]) keep(repo, undefined);
  for (const repo of Object.values(repos))
    Object.assign(repo, { links: undefined, verify: undefined, format: undefined });
  context.repos = Object.keys(repos).length ? repos : undefined;

  const folders = (context.folders ?? []).map((folder) => realPath(expandHome(folder, host.home)));
  for (const root of footprint.roots.toSorted()) {
    const isHeld =
      folders.some((folder) => isInside(root, folder)) && workspace.owners.placeOf(path.dirname(root)).context === name;
    if (isHeld || folders.includes(root) || isInside(host.home, root) || !(isFolder(root) || hasTranscripts(root)))
      continue;
    folders.push(root);
    context.folders = extended(context.folders, [abbreviateHome(root, host.home)]);
  }

  const targetEnv = Object.entries(context.env ?? {}).filter(([variable]) =>
    KNOWN_NAMES.targetVariables().includes(variable),
  );
  context.env = targetEnv.length ? Object.fromEntries(targetEnv) : undefined;
  const own = new Set(
    registry.repos
      .filter((repo) => repo.context === name)
      .map((repo) => repo.name)
      .concat(Object.keys(repos)),
  );
  for (const { repo } of reposIn(draft.contexts))
    if (repo.links?.some((link) => own.has(link)))
      repo.links = extended(
        undefined,
        repo.links.filter((link) => !own.has(link)),
      );
  for (const other of Object.values(draft.contexts ?? {}))
    if (other.sees?.includes(name))
      other.sees = extended(
        undefined,
        other.sees.filter((seen) => seen !== name),
      );
}

/** What is only named after the context has no guard yet. So it is with the targets of a repo that 0.1.0 removed. */
export function claimNamesakes(draft: RegistrySource, name: string, systems: readonly OwnedAsset[]): void {
  const context = draft.contexts?.[name] ?? {};
  for (const {
    key,
    service = '',
    names: [own = ''],
    namesake,
  } of systems) {
    if (!namesake || key === 'accounts') continue;
    if (key === 'targets') context.deploy = extended(context.deploy, [{ platform: service, target: own }]);
    else if (!/[*?]/.test(own)) context[key] = extended(context[key], [own]);
  }
}
