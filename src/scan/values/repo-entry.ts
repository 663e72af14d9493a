// One repo's part of the index: the fingerprints of its secrets, and what is needed to notice that it has changed.
import type { Repo } from '../../registry/types.ts';
import { isWithheld, statOf } from '../../support/files.ts';
import { groupBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { fingerprintOf } from './fingerprints.ts';
import { packSeals, type Seal, sealOf, unpackSeals } from './seals.ts';
import { type KnownValue, listZoneFiles, readKnownValues } from './zone-files.ts';

/** `top` looks at a repo's secret files and top folder. `deep` adds the folders below, which every edit may touch. */
export type Depth = 'top' | 'deep';

/** Paths joined by NUL, and their signature when they were read. */
type Watch = [paths: string, signature: number];

/** A tuple, since a large registry's index is parsed on every call. */
export type StoredRepo = [
  top: Watch,
  below: Watch,
  fingerprints: number[],
  seals: string,
  root: string,
  /** The files and folders that could not be read. */
  withheld: string[],
  /** Those secret ones among them that never could. */
  unknown: string[],
];

export interface RepoValues {
  /** By fingerprint. They stay in memory only. */
  values: Map<number, KnownValue[]>;
  /** What is left of the values in withheld files. */
  sealed: Map<number, Seal[]>;
  stored: StoredRepo;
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

export const isStoredRepo = (repo: StoredRepo | undefined): boolean =>
  typeof repo?.[0]?.[0] === 'string' &&
  typeof repo[1]?.[0] === 'string' &&
  typeof repo[3] === 'string' &&
  Array.isArray(repo[2]) &&
  Array.isArray(repo[5]) &&
  Array.isArray(repo[6]);

/** A sandbox may withhold a file without changing its signature. */
export const isOutdated = ([top, below, , , root, withheld]: StoredRepo, depth: Depth): boolean =>
  !isUnchanged(root, top) ||
  (depth === 'deep' && !isUnchanged(root, below)) ||
  withheld.some((entry) => !isWithheld(`${root}/${entry}`));

const holds = (entry: string, file: string): boolean => entry === '' || `${file}/`.startsWith(`${entry}/`);

/** A repo's values as they are now. What is withheld keeps the entries that it had `earlier`, under the same key. */
export function readRepo(
  host: Host,
  repo: Repo,
  key: number,
  earlier?: StoredRepo,
  apart?: ReadonlySet<string>,
): RepoValues {
  const files = listZoneFiles(repo, host, apart);
  const { withheld, withheldZones } = files;
  const [[paths = ''] = [], , fingerprints = [], packed = '', , , neverRead = []] = earlier ?? [];
  const watched = withheld.length > 0 ? paths.split('\0') : [];
  const isLost = (file: string): boolean => withheld.some((entry) => holds(entry, file));
  const lost = watched.filter((file) => file && file !== '.' && isLost(file));
  const kept = lost.length > 0 ? unpackSeals(packed, fingerprints, watched).filter(({ file }) => isLost(file)) : [];
  const unknown = withheldZones.filter(
    (entry) => !lost.some((file) => holds(entry, file) && !neverRead.includes(file)),
  );

  // Taken before the files are read, so that an edit in between shows next time.
  const names = [...new Set(['.', ...files.secrets, ...files.examples, ...lost])];
  const top = watch(repo.path, names);
  const below = watch(repo.path, files.folders.slice(1));
  const known = readKnownValues(host, repo.path, files);
  const seals = known
    .map(({ text, file }): Seal => ({ file, fingerprint: fingerprintOf(text, key), ...sealOf(text, key) }))
    .concat(kept);
  return {
    values: groupBy(known, ({ text }) => fingerprintOf(text, key)),
    sealed: groupBy(kept, ({ fingerprint }) => fingerprint),
    stored: [top, below, seals.map((seal) => seal.fingerprint), packSeals(seals, names), repo.path, withheld, unknown],
  };
}
