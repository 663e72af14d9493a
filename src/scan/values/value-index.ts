// The fingerprints of every repo's secrets, cached, with what is needed to notice that a repo has changed.

import type { LoadedRegistry } from '../../registry/load.ts';
import { contextNamed, unregisteredRepo } from '../../registry/lookup.ts';
import type { Repo } from '../../registry/types.ts';
import { readState, writeState } from '../../state/store.ts';
import { timeLeft } from '../../support/deadline.ts';
import { attempt } from '../../support/errors.ts';
import { statOf } from '../../support/files.ts';
import { groupBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';
import { filterOf, fingerprintOf, newKey } from './fingerprints.ts';
import { type KnownValue, listZoneFiles, readKnownValues } from './zone-files.ts';

const CACHE = 'cache/scan/values.json';

/** `top` looks at a repo's secret files and top folder. `deep` adds the folders below, which every edit may touch. */
type Depth = 'top' | 'deep';

/** Paths joined by NUL, and their signature when they were read. */
type Watch = [paths: string, signature: number];

/** A tuple, since a large registry's index is parsed on every call. */
type StoredRepo = [top: Watch, below: Watch, fingerprints: number[]];

interface StoredIndex {
  stamp: string;
  key: number;
  /** The unregistered repos that have been worked in. */
  visited: Array<[context: string, path: string]>;
  /** The registered repos, the contexts' folders, then the visited repos. */
  repos: StoredRepo[];
}

/** Changes when a file is edited, or when a folder gains or loses an entry. */
function signatureOf(root: string, paths: string): number {
  let signature = 0;
  for (const file of paths ? paths.split('\0') : []) {
    const stat = statOf(`${root}/${file}`);
    const state = stat ? Math.round(stat.ctimeMs * 1000) + stat.size * 7919 + stat.ino : 1;
    signature = (Math.imul(signature, 31) + state) | 0;
  }
  return signature;
}

const watch = (root: string, paths: string[]): Watch => [paths.join('\0'), signatureOf(root, paths.join('\0'))];

const isUnchanged = (root: string, [paths, signature]: Watch): boolean => signatureOf(root, paths) === signature;

const isStoredRepo = (repo: StoredRepo | undefined): boolean =>
  typeof repo?.[0]?.[0] === 'string' && typeof repo[1]?.[0] === 'string' && Array.isArray(repo[2]);

export class ValueIndex {
  private readonly stored: StoredIndex;
  readonly repos: Repo[];
  private readonly registeredPaths: ReadonlySet<string>;
  private readonly checked = { top: new Set<Repo>(), deep: new Set<Repo>() };
  private cachedFilter?: Uint8Array;
  private owners?: Map<number, Repo[]>;

  /** A repo's values as they are now. They stay in memory only. */
  private readonly read = memoize((repo: Repo) => {
    timeLeft();
    const files = listZoneFiles(repo, this.host, repo.unregistered && this.registeredPaths);
    // Taken before the files are read, so that an edit in between shows next time.
    const top = watch(repo.path, ['.', ...files.secrets, ...files.examples]);
    const below = watch(repo.path, files.folders.slice(1));
    const known = readKnownValues(this.host, repo.path, files);
    const values = groupBy(known, ({ text }) => fingerprintOf(text, this.key));
    const stored: StoredRepo = [top, below, [...values.keys()]];
    return { values, stored };
  });

  constructor(
    private readonly host: Host,
    { registry, stamp }: LoadedRegistry,
    active?: Repo,
  ) {
    const unregistered = ([name, folder]: readonly [string, string]): Repo[] => {
      const context = contextNamed(registry, name);
      return context ? [unregisteredRepo(context, folder, host.home)] : [];
    };
    const folders = registry.contexts.flatMap(({ name, folders }) =>
      folders.flatMap((each) => unregistered([name, each])),
    );
    this.repos = [...registry.repos, ...folders];
    this.registeredPaths = new Set(folders.length ? this.repos.map(({ path }) => path) : []);
    const isCurrent = ({ stamp: storedStamp, key, visited, repos }: Partial<StoredIndex>): boolean =>
      storedStamp === stamp &&
      typeof key === 'number' &&
      Array.isArray(visited) &&
      visited.every(Array.isArray) &&
      Array.isArray(repos) &&
      repos.length === this.repos.length + visited.length &&
      repos.every(isStoredRepo);
    const cached = readState<StoredIndex>(host, CACHE, isCurrent);
    this.stored = cached ?? { stamp, key: newKey(), visited: [], repos: [] };
    const { visited } = this.stored;
    if (active?.unregistered && !visited.some(([, path]) => path === active.path))
      visited.push([active.context, active.path]);
    this.repos.push(...visited.flatMap(unregistered));
    this.refresh('deep', this.repos.slice(this.stored.repos.length));
  }

  get key(): number {
    return this.stored.key;
  }

  get filter(): Uint8Array {
    this.cachedFilter ??= filterOf(this.stored.repos.map((repo) => repo[2]));
    return this.cachedFilter;
  }

  /** Reads again those of the repos that have changed. Each is checked once in the life of the index. */
  refresh(depth: Depth, chosen: readonly Repo[]): void {
    if (this.checked.deep.size === this.repos.length || this.checked[depth].size === this.repos.length) return;
    const changed = chosen.filter((repo) => this.hasChanged(repo, depth));
    if (changed.length === 0) return;
    for (const repo of changed) this.stored.repos[this.repos.indexOf(repo)] = this.read(repo).stored;
    this.cachedFilter = undefined;
    this.owners = undefined;
    attempt(() => writeState(this.host, CACHE, this.stored));
  }

  valuesWith(fingerprint: number): (KnownValue & { repo: Repo })[] {
    this.owners ??= this.mapOwners();
    return (this.owners.get(fingerprint) ?? []).flatMap((repo) =>
      (this.read(repo).values.get(fingerprint) ?? []).map((value) => ({ ...value, repo })),
    );
  }

  private hasChanged(repo: Repo, depth: Depth): boolean {
    if (this.checked.deep.has(repo) || this.checked[depth].has(repo)) return false;
    this.checked[depth].add(repo);
    const [top, below] = this.stored.repos[this.repos.indexOf(repo)] ?? [];
    return !top || !below || !isUnchanged(repo.path, top) || (depth === 'deep' && !isUnchanged(repo.path, below));
  }

  private mapOwners(): Map<number, Repo[]> {
    const owners = new Map<number, Repo[]>();
    for (const [position, repo] of this.repos.entries()) {
      for (const each of this.stored.repos[position]?.[2] ?? []) owners.set(each, [...(owners.get(each) ?? []), repo]);
    }
    return owners;
  }
}
