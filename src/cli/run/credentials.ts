// Other contexts' ssh keys and agent homes. They lie in the home folder, outside every context's folders.
import path from 'node:path';
import { configValue, readGitConfig } from '../../git/config.ts';
import { accountIn, findAgentHomes } from '../../install/agent/homes.ts';
import { type AgentHome, contextsAt, homeWith } from '../../registry/homes.ts';
import { contextsOfLogin } from '../../registry/logins.ts';
import { mayRead } from '../../registry/lookup.ts';
import { holdersByName } from '../../registry/systems/holders.ts';
import type { Repo } from '../../registry/types.ts';
import { isOthersPrivate } from '../../session/access.ts';
import type { FenceEntry } from '../../state/runs.ts';
import { isFolder, listFolder } from '../../support/files.ts';
import type { Env } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';
import { abbreviateHome, expandHome, isInside, realPath } from '../../support/paths.ts';
import { sshHostName, sshHosts, sshKeysFor } from '../../support/ssh-config.ts';
import type { Workspace } from '../command.ts';

/** The keys that ssh tries when its settings name none. */
const DEFAULT_KEY = /\/\.ssh\/id_(rsa|dsa|(ecdsa|ed25519)(_sk)?)$/;
const KEY_OPTION = /(?:\s-i\s*|IdentityFile[= ])(?:"([^"]+)"|'([^']+)'|([^\s"']+))/gi;

/** The keys that are offered to one destination, and the contexts that go there. */
interface KeyUse {
  keys: string[];
  contexts: string[];
}

const namedIn = ({ host, registry }: Workspace, file: string): string[] =>
  holdersByName(registry, isInside(file, host.home) ? abbreviateHome(file, host.home) : path.basename(file)).map(
    ({ context }) => context,
  );

const remoteHosts = ({ remoteKeys }: Repo): string[] => remoteKeys.flatMap((key) => key.split('/', 1)[0] || []);

function keyUses(workspace: Workspace): KeyUse[] {
  const { host, registry, owners } = workspace;
  const keysFor = memoize((alias: string) => sshKeysFor(host.home, alias));
  const ofRepos = registry.repos.map((repo): KeyUse => {
    const command = (isFolder(repo.path) && configValue(readGitConfig(host, repo.path), 'core.sshcommand')) || '';
    const given = Array.from(command.matchAll(KEY_OPTION), ([, ...forms]) =>
      path.resolve(repo.path, expandHome(forms.join('').replace(/^\$(HOME|\{HOME\})/, '~'), host.home)),
    );
    return { keys: given.length ? given : remoteHosts(repo).flatMap(keysFor), contexts: [repo.context] };
  });
  const forges = new Set(registry.repos.flatMap(remoteHosts));
  const ofServers = sshHosts(host.home)
    .filter((alias) => !forges.has(alias))
    .map((alias): KeyUse => {
      const holders = owners.holdersOfHost(sshHostName(host.home, alias), alias).map(({ context }) => context);
      return { keys: keysFor(alias), contexts: holders.length ? holders : namedIn(workspace, alias) };
    });
  // The empty name stands for any other host.
  return [...ofRepos, ...ofServers, { keys: keysFor(''), contexts: [] }].map(({ keys, contexts }) => ({
    keys: keys.map((key) => realPath(key)),
    contexts,
  }));
}

/** A key is a context's if it bears its name, or if only that context's repos and servers take it. */
function keyEntries(workspace: Workspace, own: string | undefined): FenceEntry[] {
  const { host, registry } = workspace;
  const areOthers = (contexts: string[]): boolean =>
    contexts.length > 0 && contexts.every((context) => isOthersPrivate(registry, own, context));
  const uses = keyUses(workspace);
  const holdersOf = memoize((key: string): string[] => {
    const named = namedIn(workspace, key);
    if (named.length > 0 || DEFAULT_KEY.test(key)) return named;
    const users = uses.filter(({ keys }) => keys.includes(key)).map(({ contexts }) => contexts);
    return users.every(areOthers) ? users.flat() : [];
  });
  // Whatever a key is called, the session's own work may have no other.
  const needed = uses.flatMap(({ keys, contexts }) =>
    contexts.length > 0 && !areOthers(contexts) && keys.every((key) => areOthers(holdersOf(key))) ? keys : [],
  );
  const stored = listFolder(`${host.home}/.ssh`).map(({ name }) => realPath(`${host.home}/.ssh/${name}`));
  return [...new Set([...stored, ...uses.flatMap(({ keys }) => keys)])]
    .filter((key) => areOthers(holdersOf(key)) && !needed.some((each) => isInside(each, key)))
    .map((key) => ({ path: key, access: 'hidden', what: `ssh files of ${holdersOf(key)[0]}` }));
}

/** The registry decides, then the login, then the folder's name. */
function holdersOfHome(workspace: Workspace, home: AgentHome, folder: string): string[] {
  const { host, registry } = workspace;
  const account = accountIn(host, home);
  const claims = [
    contextsAt(host, registry, home.client, folder),
    account ? contextsOfLogin(registry, home.client.name, account) : [],
  ];
  return claims.find(({ length }) => length)?.map(({ name }) => name) ?? namedIn(workspace, folder);
}

function homeEntries(workspace: Workspace, own: string | undefined, env: Env): FenceEntry[] {
  const { host, registry } = workspace;
  const inUse = host.clients.flatMap((client) => homeWith(host, client, env).moved);
  return findAgentHomes(host, registry).flatMap((home) =>
    home.moved.flatMap((folder): FenceEntry | [] => {
      const holders = inUse.some((each) => isInside(each, folder)) ? [] : holdersOfHome(workspace, home, folder);
      if (holders.length === 0 || holders.some((context) => mayRead(registry, own, context))) return [];
      return { path: folder, access: 'hidden', what: `an agent home of ${holders[0]}` };
    }),
  );
}

/** `env` is the session's, whose agent homes stay open. */
export const credentialEntries = (workspace: Workspace, own: string | undefined, env: Env): FenceEntry[] => [
  ...keyEntries(workspace, own),
  ...homeEntries(workspace, own, env),
];
