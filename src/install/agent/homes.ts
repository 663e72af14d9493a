// Finds every agent home on this machine, for init, install, doctor and status.
import path from 'node:path';
import { clientNamed } from '../../clients/index.ts';
import { accountOf } from '../../guards/sign-in.ts';
import {
  type AgentHome,
  distinctHomes,
  homeOfContext,
  homesAt,
  homeVariables,
  homeWith,
  hostIn,
  knownHomes,
} from '../../registry/homes.ts';
import type { AgentAccount } from '../../registry/logins.ts';
import type { Context, Registry } from '../../registry/types.ts';
import { notedHomes } from '../../state/agent-homes.ts';
import { entryOf, isFolder, listFolder } from '../../support/files.ts';
import { type ClientFootprint, type Host, xdgFolder } from '../../support/host.ts';
import { isInside } from '../../support/paths.ts';
import { programsOnPath } from '../launcher.ts';
import { foldersAssigned } from '../shell/assignments.ts';

const isOnPath = (host: Host, { name, program }: ClientFootprint): boolean =>
  programsOnPath(host, clientNamed(name).setup().foundBy ?? program).length > 0;

const exists = ({ folder, dataFolder }: AgentHome): boolean => isFolder(folder) || isFolder(dataFolder);

/** A variable that many programs read, such as XDG_DATA_HOME, does not show that this client is in use. */
const isMeant = (host: Host, home: AgentHome): boolean =>
  Boolean(home.env[home.client.folderVariable ?? '']) || exists(home) || isOnPath(host, home.client);

export const isNoted = (host: Host, { client, env }: AgentHome): boolean =>
  notedHomes(host).some((each) => each.client === client.name && JSON.stringify(each.env) === JSON.stringify(env));

/** The homes that contexts name. One may not exist yet, but a former client's, once deleted, is not made again. */
export function homesOfContexts(host: Host, { contexts, repos }: Registry): AgentHome[] {
  const isAtWork = ({ name }: Context): boolean => repos.some((repo) => repo.context === name && isFolder(repo.path));
  return contexts.flatMap((context) =>
    host.clients
      .flatMap((client) => homeOfContext(host, client, context) ?? [])
      .filter((home) => isMeant(host, home) && (exists(home) || isAtWork(context) || !isNoted(host, home))),
  );
}

const foldersIn = (folder: string): string[] =>
  listFolder(folder).flatMap((entry) => (entry.isFile() ? [] : path.join(folder, entry.name)));

/** It looks where people keep such things, and further only below a folder that is hidden or bears a client's name. */
function homesOnDisk(host: Host, { contexts }: Registry): AgentHome[] {
  const { home, env, clients } = host;
  const owned = contexts.flatMap(({ folders }) => folders);
  const shelves = [home, xdgFolder(env, 'XDG_CONFIG_HOME', '.config'), xdgFolder(env, 'XDG_DATA_HOME', '.local/share')];
  const first = [...shelves, ...owned].flatMap(foldersIn);
  const mayHoldMore = (folder: string): boolean => {
    const name = path.basename(folder).toLowerCase();
    return /^\.(?!trash|cache|git$)/.test(name) || clients.some((client) => name.includes(client.name));
  };
  const second = first.filter(mayHoldMore).flatMap(foldersIn);
  const third = second.filter((folder) => /(profile|account|home|instance)s?$/i.test(folder)).flatMap(foldersIn);
  return [...new Set([...owned, ...first, ...second, ...third])].flatMap((folder) =>
    clients.flatMap((client) => homesAt(host, client, folder)),
  );
}

/** A repo's `.envrc` may be a colleague's and never run here. So nothing is written into a repo until a client has used it. */
function isUnusedInRepo({ client: { homeSigns }, moved }: AgentHome, repos: Registry['repos']): boolean {
  const signs = homeSigns?.own ?? Object.values(homeSigns ?? {}).flat();
  return moved.some(
    (folder) =>
      repos.some((repo) => isInside(folder, repo.path)) && !signs.some((name) => entryOf(`${folder}/${name}`)),
  );
}

function homesInStartupFiles(host: Host, { contexts, repos }: Registry): AgentHome[] {
  const projects = [...contexts.flatMap(({ folders }) => folders), ...repos.map((repo) => repo.path)];
  return foldersAssigned(host, host.clients.flatMap(homeVariables), projects)
    .flatMap(([variable, value]) => host.clients.map((client) => homeWith(host, client, { [variable]: value })))
    .filter((home) => home.moved.length > 0 && isMeant(host, home) && !isUnusedInRepo(home, repos));
}

/** Each client's homes: the usual and the current one, and those in contexts' `env`, in start-up files and on the disk. */
export function findAgentHomes(host: Host, registry: Registry): AgentHome[] {
  const homes = [
    ...knownHomes(host, registry).filter(exists),
    ...host.clients.flatMap((client) => (isOnPath(host, client) ? homeWith(host, client) : [])),
    ...homesOfContexts(host, registry),
    ...homesInStartupFiles(host, registry),
    ...homesOnDisk(host, registry),
  ];
  return host.clients.flatMap((client) => distinctHomes(homes.filter((home) => home.client === client)));
}

export const accountIn = (host: Host, home: AgentHome): AgentAccount | undefined =>
  accountOf(clientNamed(home.client.name).login(hostIn(host, home)));
