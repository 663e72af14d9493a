// The fingerprints of every repo's secrets, cached, with what is needed to notice that a repo has changed.

import type { LoadedRegistry } from '../../registry/load.ts';
import { contextNamed, impliedContext, isImplied, reposByPath, unregisteredRepo } from '../../registry/lookup.ts';
import type { Repo } from '../../registry/types.ts';
import { readState, writeState } from '../../state/store.ts';
import { timeLeft } from '../../support/deadline.ts';
import { attempt } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { memoize, once } from '../../support/memo.ts';
import { filterOf, newKey } from './fingerprints.ts';
import { type Depth, isOutdated, isStoredRepo, type RepoValues, readRepo, type StoredRepo } from './repo-entry.ts';
import { endsWithSealed } from './seals.ts';

const CACHE = 'cache/scan/values.json';

interface StoredIndex {
  stamp: string;
  key: number;
  /** The unregistered repos that have been worked in. */
  visited: Array<[context: string, path: string]>;
  /** The registered repos, the contexts' folders, then the visited repos. */
  repos: StoredRepo[];
}

const isStoredIndex = ({ key, visited, repos }: Partial<StoredIndex>): boolean =>
  typeof key === 'number' &&
  Array.isArray(visited) &&
  visited.every(Array.isArray) &&
  Array.isArray(repos) &&
  repos.every(isStoredRepo);

/** A value that ends at some place in a text. */
interface FoundValue {
  repo: Repo;
  file: string;
  /** Its variable, unless the file is withheld. */
  name?: string;
  length: number;
}

export class ValueIndex {
  private readonly stored: StoredIndex;
  readonly repos: Repo[];
  private readonly checked = { top: new Set<Repo>(), deep: new Set<Repo>() };
  private cachedFilter?: Uint8Array;
  private cachedOwners?: (fingerprint: number) => Repo[];

  /** The entries as they were stored, also under an earlier registry. */
  private readonly earlier: readonly StoredRepo[];

  /** Left out of an unregistered repo or a context's folder, since they have entries of their own. */
  private readonly registeredPaths: () => ReadonlySet<string>;

  private readonly read = memoize((repo: Repo): RepoValues => {
    timeLeft();
    const earlier = this.earlier.find((entry) => entry[4] === repo.path);
    return readRepo(this.host, repo, this.key, earlier, repo.unregistered && this.registeredPaths());
  });

  constructor(
    private readonly host: Host,
    { registry, stamp }: LoadedRegistry,
    active?: Repo,
  ) {
    const registered = reposByPath(registry);
    // A folder that is one of the context's repos has its entry already.
    const folders = registry.contexts.flatMap((context) =>
      context.folders
        .filter((folder) => registered.get(folder)?.context !== context.name)
        .map((folder) => unregisteredRepo(context, folder, host.home)),
    );
    const listed = registry.repos.concat(folders);
    this.registeredPaths = once(() => new Set(folders.length ? listed.map(({ path }) => path) : []));
    const cached = readState<StoredIndex>(host, CACHE, isStoredIndex);
    const isCurrent = cached?.stamp === stamp && cached.repos.length === listed.length + cached.visited.length;
    this.stored = isCurrent ? cached : { stamp, key: cached?.key ?? newKey(), visited: [], repos: [] };
    this.earlier = cached?.repos ?? [];
    const { visited } = this.stored;
    if (active?.unregistered && !visited.some(([, path]) => path === active.path))
      visited.push([active.context, active.path]);
    this.repos = listed.concat(
      visited.flatMap(([name, folder]) => {
        const context = isImplied(name) ? impliedContext(name, folder) : contextNamed(registry, name);
        return context ? unregisteredRepo(context, folder, host.home) : [];
      }),
    );
    this.refresh('deep', this.repos.slice(this.stored.repos.length));
  }

  get key(): number {
    return this.stored.key;
  }

  get filter(): Uint8Array {
    this.cachedFilter ??= filterOf(this.stored.repos.map((repo) => repo[2]));
    return this.cachedFilter;
  }

  /** Whether every repo has been checked in depth. */
  get isFresh(): boolean {
    return this.checked.deep.size === this.repos.length;
  }

  /** Reads again those of the repos that have changed. Each is checked once in the life of the index. */
  refresh(depth: Depth, chosen: readonly Repo[]): void {
    if (this.isFresh || this.checked[depth].size === this.repos.length) return;
    const changed = chosen.filter((repo) => this.hasChanged(repo, depth));
    if (changed.length === 0) return;
    for (const repo of changed) this.stored.repos[this.repos.indexOf(repo)] = this.read(repo).stored;
    this.cachedFilter = undefined;
    this.cachedOwners = undefined;
    attempt(() => writeState(this.host, CACHE, this.stored));
  }

  /** The values with this fingerprint that end there. */
  valuesAt(text: string, end: number, fingerprint: number): FoundValue[] {
    this.cachedOwners ??= this.ownersByFingerprint();
    return this.cachedOwners(fingerprint).flatMap((repo) => {
      const { values, sealed } = this.read(repo);
      const confirmed = (values.get(fingerprint) ?? []).filter((value) => text.endsWith(value.text, end));
      const likely = (sealed.get(fingerprint) ?? []).filter((seal) => endsWithSealed(text, end, seal, this.key));
      return [
        ...confirmed.map(({ file, name, text: { length } }) => ({ repo, file, name, length })),
        ...likely.map(({ file, length }) => ({ repo, file, length })),
      ];
    });
  }

  /** The repo's secret files and folders of whose values nothing is known, because they could never be read. */
  unknownIn(repo: Repo): string[] {
    this.refresh('top', [repo]);
    return this.stored.repos[this.repos.indexOf(repo)]?.[6] ?? [];
  }

  private hasChanged(repo: Repo, depth: Depth): boolean {
    if (this.checked.deep.has(repo) || this.checked[depth].has(repo)) return false;
    this.checked[depth].add(repo);
    const entry = this.stored.repos[this.repos.indexOf(repo)];
    return entry?.[4] !== repo.path || isOutdated(entry, depth);
  }

  /** Most fingerprints that pass the filter are nobody's. */
  private ownersByFingerprint(): (fingerprint: number) => Repo[] {
    const lists = this.stored.repos.map((repo) => repo[2]);
    const known = new Set(lists.flat());
    const ownersOf = memoize((wanted: number) => this.repos.filter((_, position) => lists[position]?.includes(wanted)));
    return (fingerprint) => (known.has(fingerprint) ? ownersOf(fingerprint) : []);
  }
}
