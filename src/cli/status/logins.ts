// Which accounts the agents and the forges' programs are signed in to.
import { clientNamed } from '../../clients/index.ts';
import { loggedInAccount, storedAccounts } from '../../guards/outgoing/facts/account.ts';
import { signInOf } from '../../guards/sign-in.ts';
import { accountIn, findAgentHomes } from '../../install/agent/homes.ts';
import { contextsAt } from '../../registry/homes.ts';
import { contextsOfLogin } from '../../registry/logins.ts';
import { acceptsEmail } from '../../registry/lookup.ts';
import type { Context } from '../../registry/types.ts';
import { isFolder } from '../../support/files.ts';
import { keyBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { printable } from '../../support/text.ts';
import type { Workspace } from '../command.ts';
import { chalk } from '../ui/colour.ts';
import { type Field, shownPath } from '../ui/layout.ts';
import { cell, table } from '../ui/table.ts';

/** A login as work for one context would use it from this shell. */
export interface LoginInUse {
  /** An agent client or a forge, as under `accounts`. */
  service: string;
  /** Null if it is unknown. */
  login: string | null;
  home: string | null;
  ok: boolean;
  problem: string | null;
  fix: string | null;
}

export interface StoredLogin {
  service: string;
  login: string | null;
  home: string | null;
  /** Those that the login or the home belongs to. */
  contexts: string[];
}

const FORGE_PROGRAMS = { github: 'gh', gitlab: 'glab' };
const FORGES = ['github', 'gitlab'] as const;

function agentsInUse({ host, registry }: Workspace, context: Context, folder: string): LoginInUse[] {
  return host.clients.flatMap(({ name: service }) => {
    const isListed = context.logins[service] !== undefined;
    const question = { host: { ...host, cwd: folder }, registry, client: clientNamed(service), context };
    const { home, account, fault } = signInOf(question);
    if (!account && !isListed && !(fault && isFolder(home.folder)) && home.moved.length === 0) return [];
    const about = { service, login: account?.name ?? null, home: home.dataFolder };
    return { ...about, ok: !fault, problem: fault?.why ?? null, fix: fault?.instead ?? null };
  });
}

function forgesInUse({ host, registry }: Workspace, context: Context): LoginInUse[] {
  const remotes = registry.repos.flatMap((repo) => (repo.context === context.name ? repo.remoteKeys : []));
  return FORGES.flatMap((forge) => {
    const servers = storedAccounts(forge, host.env, host.home).map((each) => each.host);
    const server = servers.find((each) => remotes.some((key) => key.startsWith(`${each}/`))) ?? '';
    const login = loggedInAccount({ forge, login: { host: server, env: host.env } }, host.home) ?? null;
    const wanted = context.accounts[forge];
    const ok = !wanted || !login || acceptsEmail([wanted], login);
    const problem = ok ? null : `it should be ${wanted}.`;
    return login || wanted ? { service: forge, login, home: null, ok, problem, fix: null } : [];
  });
}

/** A login may be another context's, so an agent is told of none. */
export function loginsInUse(workspace: Workspace, context: Context | undefined, folder: string): LoginInUse[] {
  if (!context || workspace.caller.kind === 'agent') return [];
  return [...agentsInUse(workspace, context, folder), ...forgesInUse(workspace, context)];
}

const programOf = (service: string): string => Object(FORGE_PROGRAMS)[service] ?? service;

export const loginFields = (host: Host, logins: readonly LoginInUse[]): Field[] =>
  logins.map(({ service, login, home, problem }) => [
    programOf(service),
    `${login ?? 'unknown'}${home ? ` in ${shownPath(host, home)}` : ''}`,
    problem ?? undefined,
  ]);

/** A command stays on one line, so that it can be copied. */
export const loginFixes = (logins: readonly LoginInUse[]): string[] =>
  logins.flatMap(({ service, fix }) => (fix ? printable(`To mend ${service}, ${fix}`) : []));

/** Every agent home that has a login or is a second one, and every login of a forge. */
export function storedLogins({ host, registry }: Workspace): StoredLogin[] {
  const namesOf = (contexts: Context[]): string[] => [...new Set(contexts.map(({ name }) => name))];
  const ofAgents = findAgentHomes(host, registry).flatMap((home) => {
    const { client, moved, dataFolder } = home;
    const account = accountIn(host, home);
    const contexts = namesOf([
      ...moved.flatMap((folder) => contextsAt(host, registry, client, folder)),
      ...(account ? contextsOfLogin(registry, client.name, account) : []),
    ]);
    return account || moved.length
      ? { service: client.name, login: account?.name ?? null, home: dataFolder, contexts }
      : [];
  });
  const ofForges = FORGES.flatMap((service) =>
    storedAccounts(service, host.env, host.home).map(({ login }) => {
      const listing = registry.contexts.filter(({ accounts }) => acceptsEmail([accounts[service] ?? ''], login));
      return { service, login, home: null, contexts: namesOf(listing) };
    }),
  );
  return [...keyBy([...ofAgents, ...ofForges], JSON.stringify).values()];
}

export function formatLogins(host: Host, logins: readonly StoredLogin[]): string {
  const heading = ['', 'PROGRAM', 'LOGIN', 'HOME', 'CONTEXT'].map((title) => chalk.dim(title));
  const rows = logins.map(({ service, login, home, contexts }) => [
    '',
    programOf(service),
    login ? cell(login) : chalk.dim('unknown'),
    home ? shownPath(host, home, 28) : '',
    contexts.length ? cell(contexts.join(', ')) : chalk.dim('any'),
  ]);
  return table([heading, ...rows]);
}
