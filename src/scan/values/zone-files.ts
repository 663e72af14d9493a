// Finds a repo's secret files and reads the values out of them.

import path from 'node:path';
import { runGit } from '../../git/run.ts';
import type { Repo } from '../../registry/types.ts';
import { isEnvFileName, mayBeSecretName, zoneOf, zonePatterns } from '../../registry/zones.ts';
import { decodeText } from '../../support/content.ts';
import { isDependencyFolder } from '../../support/dependency-folders.ts';
import { isWithheld, listFolder, readBytes } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { memoize } from '../../support/memo.ts';
import { foldName } from '../../support/patterns.ts';
import { MEGABYTE } from '../../support/units.ts';
import { looksRandom } from '../randomness.ts';
import { encodingsOf } from './encodings.ts';
import { secretsIn } from './extract.ts';

/** Each folder is watched for changes, so the search is kept to where secret files live. */
const MAX_DEPTH = 5;
const MAX_FOLDERS = 200;
const MAX_FILES = 200;
const MAX_VALUES_IN_FILE = 500;

const WITHOUT_SECRETS =
  /^(\.git|dist|build|out|target|coverage|\.(next|nuxt|turbo|cache|gradle|idea|tox|yarn|terraform|svelte-kit|\w+_cache)|(__)?(fixtures|snapshots|mocks)(__)?|testdata)$/;
/** Source trees are wide, and only their top ever holds a secret file. */
const SOURCE_TREE =
  /(^|\/)(src|lib|tests?|docs|public|assets|components|migrations)\/(?!(main|resources|config|env)$)[^/]+$/;
const EXAMPLE_FILE = /env.*[._-](example|sample|template|tmpl|dist|defaults)$|^(example|sample)\.env$/i;
const COMPOSE_FILE = /^(docker-)?compose\b.*\.ya?ml$/;

/** Paths from the repo's top. */
interface ZoneFiles {
  folders: string[];
  secrets: string[];
  /** Files that may publish a value of the secret ones. */
  examples: string[];
  /** The secret files, and any folders, that this process may not read. */
  withheld: string[];
  /** Those of them that are known to be secret, or to hold a secret zone. */
  withheldZones: string[];
}

export interface KnownValue {
  /** The value or one of its encodings. */
  text: string;
  name: string;
  file: string;
}

/** A context's folder is searched with the clones in it, but without the folders in `apart`, which have their own entries. */
export function listZoneFiles(repo: Repo, host: Host, apart?: ReadonlySet<string>): ZoneFiles {
  const found: ZoneFiles = { folders: [''], secrets: [], examples: [], withheld: [], withheldZones: [] };
  const prefixes = zonePatterns(repo).flatMap(({ prefix, negated }) => (negated || !prefix ? [] : prefix));
  const leadsToZone = (folder: string): boolean =>
    prefixes.some((prefix) => prefix.startsWith(`${foldName(folder)}/`) || foldName(`${folder}/`).startsWith(prefix));
  const isZone = (file: string): boolean =>
    zoneOf({ path: path.join(repo.path, file), repo, root: repo.path, scratch: false }, host) !== undefined;
  const isWorthEntering = (folder: string, name: string): boolean =>
    leadsToZone(folder)
      ? found.folders.length < 2 * MAX_FOLDERS
      : found.folders.length < MAX_FOLDERS &&
        folder.split('/').length <= MAX_DEPTH &&
        !isDependencyFolder(name) &&
        !WITHOUT_SECRETS.test(name) &&
        !SOURCE_TREE.test(path.dirname(folder));

  // The list grows while it is read, so that shallow folders come first.
  for (const folder of found.folders) {
    const entries = listFolder(path.join(repo.path, folder));
    if (entries.length === 0 && isWithheld(path.join(repo.path, folder))) {
      found.withheld.push(folder);
      if (leadsToZone(folder)) found.withheldZones.push(folder);
    }
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) {
        if (isWorthEntering(file, entry.name) && !apart?.has(path.join(repo.path, file))) found.folders.push(file);
      } else if (EXAMPLE_FILE.test(entry.name) || COMPOSE_FILE.test(entry.name)) found.examples.push(file);
      else if (found.secrets.length < MAX_FILES && (repo.secretZones.length > 0 || mayBeSecretName(entry.name))) {
        if (isZone(file)) found.secrets.push(file);
      }
    }
  }
  const closed = found.secrets.filter((file) => isWithheld(path.join(repo.path, file)));
  found.withheld.push(...closed);
  found.withheldZones.push(...closed);
  return found;
}

export function readKnownValues(host: Host, root: string, { secrets, examples }: ZoneFiles): KnownValue[] {
  const read = memoize((file: string): string => {
    const bytes = readBytes(path.join(root, file), MEGABYTE);
    return (bytes && decodeText(bytes)) ?? '';
  });
  const committed = memoize(
    (file: string): string =>
      runGit(host, path.join(root, path.dirname(file)), ['cat-file', 'blob', `HEAD:./${path.basename(file)}`]) ?? '',
  );
  // Only the committed version counts, or copying .env over its example would make every value public.
  const publishes = (file: string, value: string): boolean =>
    read(file).includes(value) &&
    !(COMPOSE_FILE.test(path.basename(file)) && looksRandom(value)) &&
    committed(file).includes(value);
  return secrets.flatMap((file) =>
    secretsIn(read(file), isEnvFileName(foldName(path.basename(file))))
      .slice(0, MAX_VALUES_IN_FILE)
      .filter(({ value }) => !examples.some((example) => publishes(example, value)))
      .flatMap(({ name, value }) => encodingsOf(value).map((text) => ({ text, name, file }))),
  );
}
