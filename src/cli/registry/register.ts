// What `ctx add` does to the registry.

import path from 'node:path';
import { checkoutAt } from '../../git/checkout.ts';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import {
  addContexts,
  type Contexts,
  extended,
  moveRepo,
  putRepo,
  type RepoEntry,
  reposIn,
} from '../../registry/edit/changes.ts';
import { setKey, unsetKey } from '../../registry/edit/keys.ts';
import { repoNamed } from '../../registry/lookup.ts';
import type { ContextSource, RegistrySource, RepoSource } from '../../registry/schema.ts';
import type { Registry, Repo } from '../../registry/types.ts';
import { CtxError } from '../../support/errors.ts';
import { isFolder } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { abbreviateHome, expandHome, realPath } from '../../support/paths.ts';
import { foldName } from '../../support/patterns.ts';
import { shownPath } from '../ui/layout.ts';
import { requireFolder } from '../ui/questions.ts';
import type { Evidence } from './discovery/evidence.ts';
import { repoHolding } from './discovery/find.ts';
import { ownRemotes, propose, type RepoSurvey } from './discovery/propose.ts';
import { holdsRegistry, twinOf } from './discovery/sift.ts';
import { type NewFolder, registerFolder } from './new-folder.ts';

/** What the user asked for. Lists add to what is there. */
export interface Wishes {
  name?: string;
  context?: string;
  shared?: boolean;
  emails?: string[];
  terms?: string[];
  domains?: string[];
  tickets?: string[];
  links?: string[];
  /** `KEY=VALUE`, for any key. */
  set?: string[];
  unset?: string[];
}

export interface Registration extends RepoEntry {
  /** Undefined for a new entry. */
  formerName?: string;
  /** Whether the repository is a second clone of the entry's. */
  isClone: boolean;
}

/** The entry that already stands for a repository: at its path, at one that it has moved from, or of its first clone. */
export function knownRepo(registry: Registry, evidence: Evidence, name: string | undefined): Repo | undefined {
  const isItsClone = ({ remoteKeys }: Repo): boolean => remoteKeys.some((key) => evidence.remoteKeys.includes(key));
  const twin = twinOf(registry, evidence) ?? registry.contexts.flatMap(({ uncloned }) => uncloned).find(isItsClone);
  const moved = [repoNamed(registry, name), twin].find((repo) => repo && !isFolder(repo.path));
  return registry.repos.find((repo) => repo.path === evidence.path) ?? moved ?? (name ? undefined : twin);
}

/** Brings an entry up to date with the repository: its folder, and remotes that it has gained. */
function refresh(host: Host, { repo }: RepoEntry, known: Repo, evidence: Evidence, shared: boolean): void {
  if (known.path !== evidence.path) repo.path = abbreviateHome(evidence.path, host.home);
  const isRegistered = (url: string): boolean =>
    known.remotes.length > 0 && known.remoteKeys.includes(evidence.remoteKeys[evidence.remotes.indexOf(url)] ?? '');
  repo.remotes = extended(
    repo.remotes,
    ownRemotes(evidence, known.context, shared).filter((url) => !isRegistered(url)),
  );
}

/** A folder is typed as the shell has it, and written as the registry spells it. */
function withWrittenFolder(host: Host, typed: string, written: readonly string[] = []): string {
  const [, key, folder] = /^((?:context\.)?folders=)(.+)$/s.exec(typed) ?? [];
  if (!folder) return typed;
  const resolve = (each: string): string => path.resolve(host.cwd, expandHome(each, host.home));
  const same = written.find((each) => realPath(resolve(each)) === realPath(resolve(folder)));
  return key + (same ?? abbreviateHome(resolve(folder), host.home));
}

function grantWishes(host: Host, contexts: Contexts, name: string, repo: RepoSource | undefined, wishes: Wishes): void {
  const { repos, ...context }: ContextSource = contexts[name] ?? {};
  const [email, ...more] = wishes.emails ?? [];
  const entries = { context, repo, agents: KNOWN_NAMES.agents() };
  for (const typed of wishes.unset ?? []) unsetKey(entries, withWrittenFolder(host, typed, context.folders));
  if (email) {
    const holder = repo && Object.keys(repos ?? {}).length > 1 ? repo : context;
    const person = repo?.identity?.name ?? context.identity?.name;
    if (repo) repo.identity = undefined;
    holder.identity = { name: person, email: more.length ? [email, ...more] : email };
  }
  if (repo) repo.links = extended(repo.links, wishes.links);
  for (const typed of wishes.set ?? []) setKey(entries, withWrittenFolder(host, typed, context.folders));
  contexts[name] = {
    ...context,
    shared: wishes.shared ?? context.shared,
    terms: extended(context.terms, wishes.terms),
    domains: extended(context.domains, wishes.domains),
    tickets: extended(context.tickets, wishes.tickets),
    repos,
  };
}

/** The known spelling of a context's name. A second one that differs only in case would split a client in two. */
const knownAs = (names: readonly string[], typed: string): string | undefined =>
  names.includes(typed) ? typed : names.find((name) => foldName(name) === foldName(typed));

/** Changes a context of a draft, or adds it. It touches no repo but those in `folder`, which it gains. */
export function registerContext(
  host: Host,
  draft: RegistrySource,
  typed: string,
  wishes: Wishes,
  folder?: NewFolder,
): { name: string; context: ContextSource; added: boolean } {
  draft.contexts ??= {};
  const known = knownAs(Object.keys(draft.contexts), typed);
  const name = known ?? typed;
  if (folder) registerFolder(host, draft, folder, { context: name, shared: wishes.shared });
  grantWishes(host, draft.contexts, name, undefined, wishes);
  return { name, context: draft.contexts[name] ?? {}, added: !known };
}

/** Adds the surveyed repository to a draft, or updates its entry. `registry` is the draft, compiled. */
export function register(
  host: Host,
  draft: RegistrySource,
  registry: Registry,
  survey: RepoSurvey,
  typed: Wishes,
): Registration {
  const wishes = {
    ...typed,
    context: knownAs(Object.keys(draft.contexts ?? {}), typed.context ?? '') ?? typed.context,
  };
  const [evidence] = survey.repos as [Evidence];
  const known = knownRepo(registry, evidence, wishes.name);
  const isClone = known !== undefined && known.path !== evidence.path && isFolder(known.path);
  if (isClone && wishes.context && wishes.context !== known.context)
    throw new CtxError(`This is another clone of ${known.name}. To register it apart, give it a --name.`);
  const proposal = propose(host, registry, survey, { ...wishes, context: wishes.context ?? known?.context });
  const [proposed] = reposIn(proposal) as [RepoEntry];
  const target = { context: proposed.context, name: wishes.name ?? known?.name ?? proposed.name };
  const existing = reposIn(draft.contexts).find(({ name }) => name === known?.name);
  draft.contexts ??= {};

  if (known && existing) {
    // Opening one thing must not also register whatever remote git has gained.
    const changesKeys = Boolean(wishes.links?.length || wishes.set?.length || wishes.unset?.length);
    if (!isClone && !(changesKeys && known.path === evidence.path))
      refresh(host, existing, known, evidence, draft.contexts[known.context]?.shared ?? false);
    draft.contexts[target.context] ??= { ...proposal[target.context], repos: {} };
    moveRepo(draft.contexts, existing, target);
  } else {
    const additions = { [target.context]: { ...proposal[target.context], repos: {} } };
    putRepo(additions, { ...target, repo: proposed.repo });
    addContexts(draft, additions);
  }
  const entry = { ...target, repo: existing?.repo ?? proposed.repo };
  grantWishes(host, draft.contexts, entry.context, entry.repo, wishes);
  return { ...entry, formerName: existing?.name, isClone };
}

/** The main checkout of the repo that holds a typed path. Throws if that repo cannot be registered. */
export function folderToRegister(host: Host, typed: string): string {
  const place = requireFolder(host, typed);
  const folder = repoHolding(host, place);
  if (!folder && place === host.home && checkoutAt(place))
    throw new CtxError('The repo at ~ is not registered this way: it would own your whole home folder.');
  if (!folder)
    throw new CtxError(
      `${shownPath(host, place)} is in no git repository.\nTo find the ones below it: ctx init ${typed}`,
    );
  if (holdsRegistry(host, folder)) {
    throw new CtxError(
      `The registry is inside ${path.basename(folder)}. It lists your clients, so it must not live in a guarded repo. Move it out, or point CTX_CONFIG elsewhere.`,
    );
  }
  return folder;
}
