// Decides which context each repository belongs to.

import path from 'node:path';
import { contextNamed, isShared } from '../../../registry/lookup.ts';
import { findNewFolders } from '../../../registry/new-folders.ts';
import {
  labelOf,
  ownerOf,
  privateDomain,
  sameOrganisation,
  squashed,
  stemOf,
} from '../../../registry/organisation-names.ts';
import type { Registry } from '../../../registry/types.ts';
import type { Host } from '../../../support/host.ts';
import { abbreviateHome, isInside } from '../../../support/paths.ts';
import { type NameFinder, nameFinder } from './context-names.ts';
import { clientsNamedBy, isClearlyUsers, isUnsorted, isWorkedOn, unsortedContext } from './doubt.ts';
import { type Evidence, type GitUser, hasOpenLicence } from './evidence.ts';
import { type FolderHints, folderHints } from './folders.ts';
import { asName } from './names.ts';
import { NOTES, namesIn } from './notes.ts';
import { isUsersCommit } from './people.ts';
import { ticketPrefixes } from './tickets.ts';

/** The context proposed for the user's own projects and for open source. */
export const PERSONAL = 'personal';

/** The user's own notes and open source have no client's name to keep. */
export const isClient = ({ name, shared, sees = [] }: { name: string; shared: boolean; sees?: string[] }): boolean =>
  !shared && name !== NOTES && !isUnsorted(name) && !sees.includes('*');

/** The organisations that a repository points to, each from one kind of evidence. */
interface Hints extends Pick<FolderHints, 'client' | 'clientFolder'> {
  /** Of the first remote that is not the user's own fork. */
  owner?: string;
  /** From the commit address. */
  employer?: string;
  /** It is clearly open source: a third party's, or the user's own. */
  isOpen: boolean;
}

/** Whether an account or a domain is named after the user. */
export function selfTest(host: Host, person: GitUser, repos: readonly Evidence[]): (name: string) => boolean {
  // A commit made on a git host's site carries the login, as in 123+dkim@users.noreply.github.com.
  const ownCommits = repos.flatMap(({ commits, name }) => commits.filter(({ author }) => author === name));
  const identities: Array<Pick<GitUser, 'name' | 'email'>> = [person, ...repos, ...ownCommits];
  const names = identities.flatMap(({ name = '', email = '' }) => {
    const mailbox = (email.split('@', 1)[0] ?? '').replace(/^\d+\+|\+.*/g, '');
    return [name, name.split(' ').reverse().join(''), mailbox];
  });
  // Some people have a mailbox for each client, such as acme@dana.dev.
  const clients = repos.flatMap((repo) => folderHints(host, repo.path).client ?? []).map(squashed);
  // Beside `dana`, the login `dana-acme` is one for a client.
  const logins = person.logins.filter(
    (login) => !login.split(/[-_]/).some((part) => part !== login && person.logins.includes(part)),
  );
  const own = new Set([...names, ...logins].map(squashed).filter((name) => !clients.includes(name)));
  return (name) => own.has(squashed(name));
}

function hintsOf(host: Host, repo: Evidence, isSelf: (name: string) => boolean, newFolders: readonly string[]): Hints {
  const folder = abbreviateHome(repo.path, host.home);
  const owner = repo.remoteKeys.map(ownerOf).find((each) => each && !isSelf(each));
  const { client, clientFolder, inOpenFolder, inWorkFolder } = folderHints(host, repo.path);
  const label = labelOf(privateDomain(repo.email) ?? '');
  // The machine's address is in every repo, so it counts only where something else agrees with it.
  const counts = repo.hasOwnEmail || sameOrganisation(label, owner ?? client ?? path.basename(path.dirname(folder)));
  const usedThere = repo.commits
    .flatMap((commit) => (isUsersCommit(commit, repo) ? labelOf(privateDomain(commit.email) ?? '') : []))
    .find((each) => sameOrganisation(each, owner));
  const isInsider = owner !== undefined && owner === ownerOf(repo.remoteKeys[0] ?? '') && isWorkedOn(repo);
  const isOpen = inOpenFolder || (repo.hasOpenLicence && !inWorkFolder && !isInsider);
  const newClient = newFolders
    .filter((each) => !isOpen && isInside(path.dirname(repo.path), each))
    .map((each) => path.basename(each))
    .find((name) => !isSelf(name));
  return {
    owner,
    client,
    clientFolder: clientFolder ?? newClient,
    employer: usedThere ?? (label && counts && !isSelf(label) ? label : undefined),
    isOpen,
  };
}

/** The contexts so far, by the names that stand for each. */
class Directory {
  private readonly entries: Array<{ name: string; context: string }> = [];

  constructor(host: Host, registry: Registry) {
    // A context that already has repos of this folder or owner is preferred to one with a similar name.
    for (const { path, context } of registry.repos) this.add(context, [folderHints(host, path).clientFolder]);
    // That one open repo of an account is filed somewhere says nothing of the account's other repos.
    for (const { path, remoteKeys, context } of registry.repos)
      if (!hasOpenLicence(path) && !folderHints(host, path).inOpenFolder)
        this.add(context, [ownerOf(remoteKeys[0] ?? '')]);
    for (const { name, terms, domains } of registry.contexts) this.add(name, [name, ...terms, ...domains.map(labelOf)]);
  }

  add(context: string, names: ReadonlyArray<string | undefined>): void {
    for (const name of names) if (name) this.entries.push({ name, context });
  }

  find(...names: Array<string | undefined>): string | undefined {
    return names
      .map((wanted) => this.entries.find(({ name }) => sameOrganisation(name, wanted))?.context)
      .find(Boolean);
  }

  namesOf(context: string): string[] {
    return this.entries.flatMap((entry) => (entry.context === context ? entry.name : []));
  }

  findOrAdd(name: string): string {
    const context = this.find(name) ?? asName(stemOf(name));
    this.add(context, [name]);
    return context;
  }
}

/** Finds the clients' names: those of the registry, and of the contexts that `contexts` would add. */
function clientFinder(
  registry: Registry,
  directory: Directory,
  contexts: ReadonlyMap<Evidence, string>,
  isSelf: (name: string) => boolean,
): NameFinder {
  const added = [...new Set(contexts.values())]
    .filter((name) => !contextNamed(registry, name))
    .map((name) => {
      const commits = [...contexts].flatMap(([repo, context]) => (context === name ? repo.commits : []));
      return { name, shared: false, terms: directory.namesOf(name), domains: [], tickets: ticketPrefixes(commits) };
    });
  return nameFinder([...registry.contexts, ...added].filter((context) => isClient(context) && !isSelf(context.name)));
}

/** The context's name for each repository. Repos join a context of the registry where one fits. */
export function groupRepos(
  host: Host,
  registry: Registry,
  repos: readonly Evidence[],
  person: GitUser,
): Map<Evidence, string> {
  const isSelf = selfTest(host, person, repos);
  const directory = new Directory(host, registry);
  const newFolders = [...findNewFolders(host, registry).keys()];
  const hinted = repos.map((repo) => ({ repo, ...hintsOf(host, repo, isSelf, newFolders) }));
  const contexts = new Map<Evidence, string>();

  const contextNextTo = (repo: Evidence): string | undefined => {
    const placed = [...registry.repos, ...[...contexts].map(([{ path }, context]) => ({ path, context }))];
    const siblings = placed.filter((other) => path.dirname(other.path) === path.dirname(repo.path));
    const [context, ...others] = new Set(siblings.map((sibling) => sibling.context));
    return others.length || !context || isShared(registry, context) || isUnsorted(context) ? undefined : context;
  };

  const filed = [
    ...registry.repos.map(({ path, remoteKeys }) => ({
      ...folderHints(host, path),
      owner: ownerOf(remoteKeys[0] ?? ''),
    })),
    ...hinted,
  ].filter(({ clientFolder }) => clientFolder);
  /** An agency's account holds the repos of several clients, and stands for none of them. */
  const isOnlyIn = (folder: string, owner: string | undefined): boolean =>
    filed.every((other) => !sameOrganisation(other.owner, owner) || sameOrganisation(other.clientFolder, folder));

  /** Text of the user's own that names a client is notes too. `except` is the client whose text it may be. */
  function isNotes({ writings, remoteKeys: [origin] }: Evidence, except?: string): boolean {
    if (!writings || writings.areNotes) return Boolean(writings);
    const owner = ownerOf(origin ?? '');
    const clients = new Set([
      ...registry.contexts.flatMap(({ name, shared }) => (shared ? [] : name)),
      ...contexts.values(),
    ]);
    return (!owner || isSelf(owner)) && namesIn(writings, [...clients]).some((name) => name !== except);
  }

  // The surest evidence goes first, so that weaker evidence can join what it has found.
  const passes: Array<(hints: Hints & { repo: Evidence }) => string | undefined> = [
    ({ clientFolder, owner, repo }) => {
      if (!clientFolder) return undefined;
      const account = !repo.hasOpenLicence && isOnlyIn(clientFolder, owner) ? owner : undefined;
      const context = directory.find(clientFolder, account) ?? directory.findOrAdd(clientFolder);
      directory.add(context, [clientFolder, account]);
      return context;
    },
    ({ owner, client, employer }) =>
      employer && sameOrganisation(employer, owner ?? client) ? directory.findOrAdd(employer) : undefined,
    ({ owner, client, employer, isOpen }) => {
      if (!owner || isOpen) return undefined;
      const context = directory.find(owner, employer, client) ?? directory.findOrAdd(owner);
      directory.add(context, [owner, client]);
      return context;
    },
    ({ owner, client, employer, isOpen, repo }) => {
      if (isOpen) return directory.find(owner);
      if (client) return directory.find(employer) ?? directory.findOrAdd(client);
      const isUsersOwn = repo.remoteKeys.some(ownerOf);
      if (isUsersOwn) return directory.find(employer);
      return employer ? directory.findOrAdd(employer) : directory.find(path.basename(path.dirname(repo.path)));
    },
    ({ repo, isOpen }) => {
      const context = isOpen || repo.remoteKeys.some(ownerOf) ? undefined : contextNextTo(repo);
      return isNotes(repo, context) ? undefined : context;
    },
  ];
  for (const pass of passes) {
    for (const hints of hinted) {
      const context = contexts.get(hints.repo) ?? pass(hints);
      if (context) contexts.set(hints.repo, context);
    }
  }

  const personal = contextNamed(registry, PERSONAL) ?? registry.contexts.find(({ shared }) => shared);
  const findClients = clientFinder(registry, directory, contexts, isSelf);

  function settle({ repo, isOpen }: Hints & { repo: Evidence }): string {
    const placed = contexts.get(repo);
    if (placed && !isShared(registry, placed)) return placed;
    if (!placed && isNotes(repo)) return NOTES;
    const [client, other] = clientsNamedBy(host, repo, person, findClients);
    if (client) return other ? unsortedContext(repo.path) : client;
    return (
      placed ??
      (isOpen || isClearlyUsers(host, repo, isSelf) ? (personal?.name ?? PERSONAL) : unsortedContext(repo.path))
    );
  }
  return new Map(hinted.map((hints) => [hints.repo, settle(hints)]));
}
