// An agent home is where a client keeps its settings, its login and its transcripts. Variables give a client several.
import path from 'node:path';
import { notedHomes } from '../state/agent-homes.ts';
import { entryOf, listFolder } from '../support/files.ts';
import { keyBy } from '../support/groups.ts';
import type { ClientFootprint, Env, Host } from '../support/host.ts';
import { abbreviateHome, expandHome, realPath } from '../support/paths.ts';
import type { Context, Registry } from './types.ts';

export interface AgentHome {
  client: ClientFootprint;
  /** The variables that choose it, with absolute paths. The usual home has none. */
  env: Record<string, string>;
  /** Holds its settings, and so ctx's hooks. */
  folder: string;
  /** Holds its login. For most clients it is `folder`. */
  dataFolder: string;
  /** Those of the two that are not in their usual place, with symlinks resolved. */
  moved: string[];
}

export const homeVariables = ({ folderVariable, otherHomeVariables = [] }: ClientFootprint): string[] => [
  ...(folderVariable ? [folderVariable] : []),
  ...otherHomeVariables,
];

/** The host as a client that runs in this home has it. */
export function hostIn(host: Host, { client, env }: Pick<AgentHome, 'client' | 'env'>): Host {
  const chosen = homeVariables(client).map((variable) => [variable, env[variable]]);
  return chosen.some(([variable = '', value]) => host.env[variable] !== value)
    ? { ...host, env: { ...host.env, ...Object.fromEntries(chosen) } }
    : host;
}

function foldersOf(host: Host, client: ClientFootprint, env: AgentHome['env']): [folder: string, data: string] {
  // Copying the process's whole environment would cost more than all the rest.
  const there = { ...host, env: { HOME: host.env.HOME, ...env } };
  const folder = client.userFolder(there);
  return [folder, client.dataFolder?.(there) ?? folder];
}

/** The home that a client would use if it started here with these variables. */
export function homeWith(host: Host, client: ClientFootprint, variables: Env = host.env): AgentHome {
  const given = homeVariables(client).flatMap((variable) => {
    const value = variables[variable];
    return value ? [[variable, path.resolve(host.cwd, expandHome(value, host.home))]] : [];
  });
  const env = Object.fromEntries(given);
  const [folder, dataFolder] = foldersOf(host, client, env);
  const usual: string[] = given.length ? foldersOf(host, client, {}) : [folder, dataFolder];
  const moved = [...new Set([folder, dataFolder])].filter((each) => !usual.includes(each));
  return { client, env, folder, dataFolder, moved: moved.map((each) => realPath(each)) };
}

/** A relative path is another folder wherever the client starts. */
export const isFixedPlace = (value: string): boolean => /^(~$|~\/|\/)/.test(value);

/** The home that a context's `env` names, if it names one. */
export function homeOfContext(host: Host, client: ClientFootprint, { targetEnv }: Context): AgentHome | undefined {
  const given = homeVariables(client).filter((variable) => isFixedPlace(targetEnv[variable] ?? ''));
  if (given.length === 0) return undefined;
  return homeWith(host, client, Object.fromEntries(given.map((variable) => [variable, targetEnv[variable]])));
}

/** The contexts whose `env` names a folder as a home of this client. A usual folder is nobody's. */
export const contextsAt = (host: Host, { contexts }: Registry, client: ClientFootprint, folder: string): Context[] =>
  contexts.filter((context) => homeOfContext(host, client, context)?.moved.includes(folder));

function looksUsed(host: Host, client: ClientFootprint, variable: string, value: string): boolean {
  const { own = [], common = [], data = [] } = client.homeSigns ?? {};
  const [folder, dataFolder] = foldersOf(host, client, { [variable]: value });
  // What is in a usual folder shows nothing of this variable.
  const usual = foldersOf(host, client, {});
  const holds = (place: string, names: readonly string[]): boolean =>
    !usual.includes(place) && names.some((name) => entryOf(`${place}/${name}`));
  const shown = abbreviateHome(usual.includes(folder) ? dataFolder : folder, host.home).toLowerCase();
  const isNamed = shown.includes(client.name);
  // A copy in a repo of dotfiles has neither the name nor the rest.
  if (holds(folder, own)) return isNamed || holds(folder, common);
  return isNamed && (holds(dataFolder, data) || (shown.includes('/.') && holds(folder, common)));
}

/** The homes that a client has used with one of its variables set to this folder. */
export function homesAt(host: Host, client: ClientFootprint, value: string): AgentHome[] {
  // A project's settings look much like the user's.
  if (value === host.home || path.basename(value) === client.projectFolder) return [];
  return homeVariables(client)
    .filter((variable) => looksUsed(host, client, variable, value))
    .map((variable) => homeWith(host, client, { [variable]: value }))
    .filter(({ moved }) => moved.length > 0);
}

export const distinctHomes = (homes: readonly AgentHome[]): AgentHome[] => [
  ...keyBy(homes, ({ client, env }) => JSON.stringify([client.name, env])).values(),
];

/**
 * The homes that take no search: each client's usual and current ones, those that contexts name or that install found,
 * and those that bear its name in the home folder. Some may not exist.
 */
export function knownHomes(host: Host, { contexts }: Registry): AgentHome[] {
  const noted = notedHomes(host);
  const naming = contexts.filter(({ targetEnv }) => Object.keys(targetEnv).length > 0);
  const names = listFolder(host.home).map(({ name }) => name);
  return host.clients.flatMap((client) =>
    distinctHomes([
      homeWith(host, client, {}),
      ...(homeVariables(client).some((variable) => host.env[variable]) ? [homeWith(host, client)] : []),
      ...naming.flatMap((context) => homeOfContext(host, client, context) ?? []),
      ...noted.flatMap((home) => (home.client === client.name ? homeWith(host, client, home.env) : [])),
      ...names.flatMap((name) =>
        name.toLowerCase().includes(client.name) ? homesAt(host, client, path.join(host.home, name)) : [],
      ),
    ]),
  );
}

/** The files and folders that hold a moved home's credentials. They lie in it as they do in the usual one. */
export function credentialsIn(host: Host, { client, dataFolder, moved }: AgentHome): string[] {
  if (moved.length === 0) return [];
  const usual = realPath(homeWith(host, client, {}).dataFolder);
  return (client.credentialFiles ?? []).flatMap((name) => {
    const folder = realPath(path.join(host.home, path.dirname(name)));
    return folder === usual ? realPath(path.join(dataFolder, path.basename(name))) : [];
  });
}
