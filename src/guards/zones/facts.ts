import path from 'node:path';
import type { DeleteEffect, Filter, ReadEffect, Selection, Target, WriteEffect } from '../../core/effects/files.ts';
import type { Effect, EffectOf } from '../../core/effects/index.ts';
import { reachOf } from '../../core/effects/reach.ts';
import { isKnown, knownPart, UNKNOWN } from '../../core/unknown.ts';
import { branchOf, isLinkedWorktree } from '../../git/checkout.ts';
import { remoteKey } from '../../git/remote-url.ts';
import { Repository } from '../../git/repository.ts';
import { isIgnoredByGit } from '../../git/run.ts';
import { type Place, placeOfRepo } from '../../registry/owner.ts';
import {
  CREDENTIALS_FILE,
  homeCredentials,
  mayBeSecretName,
  type Zone,
  zoneOf,
  zonePatterns,
} from '../../registry/zones.ts';
import { bringsSecret } from '../../scan/env/file.ts';
import { mayShowSecret } from '../../scan/env/unseen.ts';
import { createOpenTest } from '../../session/client-files.ts';
import { type WrittenFile, writtenFilesUsed } from '../../session/loose-files.ts';
import { isUndecided, type Situation } from '../../session/situation.ts';
import { isMisread } from '../../support/content.ts';
import { timeLeft } from '../../support/deadline.ts';
import { isInstalledFolder } from '../../support/dependency-folders.ts';
import { CtxError } from '../../support/errors.ts';
import { entryOf, isFolder, listFolder, readBytes, readText, statOf } from '../../support/files.ts';
import { memoize, once } from '../../support/memo.ts';
import { isInside, selfAndParents } from '../../support/paths.ts';
import { decidingPattern, foldName, PathPattern } from '../../support/patterns.ts';
import type { BaseFacts } from '../base-facts.ts';
import { showsOnlyNames } from './credential-files.ts';
import { belongsInGit, editsOnlySettings, givesSecret, opensLocalFile } from './env-files.ts';
import { findsNothing, findsSecret, isTriedSearch } from './searches.ts';

export interface Found<T> {
  path: string;
  what: T;
}

export interface ZoneFacts extends BaseFacts {
  files: FileAnswers;
}

interface FileAnswers {
  exists(file: string): boolean;
  isFolder(file: string): boolean;
  isIgnored(file: string): boolean;
  /** Whether an environment file is committed, or is of a sort that usually is. */
  belongsInGit(file: string): boolean;
  /** Whether a recursive target takes the file at this path, or one in the folder there. */
  reachesAnyFileAt(target: Target, path: string): boolean;
  /** Whether all that the call finds goes to the model alone, with other contexts' names masked. */
  isOnlyShownMasked(): boolean;
  /** Whether a place is in git's shared folder, or in a worktree in scratch that has no branch. */
  isNobodysWork(place: Place): boolean;
  /** The registered repo that a URL or path is a remote of. */
  placeClonedFrom(source: string): Place | undefined;
  /** The loose files that an effect uses or searches, and that some context's session wrote. */
  writtenFilesUsedBy(effect: Effect): WrittenFile[];
  /** The first file that a read reaches and that may mix contexts. */
  historyReachedBy(read: ReadEffect): string | undefined;
  zoneOf(file: string): Zone | undefined;
  /** Like `zoneOf`, but not for an environment file of which the effect meets no secret after these filters. */
  secretAt(file: string, effect: Effect, through?: readonly Filter[]): Zone | undefined;
  /** Like `zoneOf`, but not for an environment file that holds no secret and is meant to be committed. */
  unfitForGit(file: string, effect: Effect): Zone | undefined;
  /** Whether these filters could leave a secret of an environment file that ctx cannot open. */
  mayShowSecret(filters: readonly Filter[]): boolean;
  haveSameContent(file: string, other: string): boolean;
  /** The first file that a recursive target reaches and `test` finds secret. */
  zoneUnder(target: Target, test: (file: string) => Zone | undefined): Found<Zone> | undefined;
  /** The first secret file of which a search would print a secret, if the client cannot mask that. */
  unmaskedFindOf(search: ReadEffect): Found<Zone> | undefined;
  /** Like `zoneUnder`, for the repo's `secretZones` alone. */
  registeredZoneUnder(target: Target): Found<Zone> | undefined;
  /** The first secret file that `git add` would take. */
  zoneStagedBy(stage: EffectOf<'stage'>): Found<Zone> | undefined;
  /** The line that protects a path. */
  protectionOf(file: string): string | undefined;
  /** Of a copy into a folder, only the files that it overwrites count. */
  protectionUnder(change: WriteEffect | DeleteEffect): Found<string> | undefined;
}

const MAX_WALKED_ENTRIES = 100_000;

/** The files that a target reaches, nearest first. */
export function* filesUnder({ path: top, select }: Target): Generator<string> {
  const queue = [{ folder: top, isSelected: !select }];
  let seen = 0;
  for (const { folder, isSelected } of queue) {
    timeLeft();
    for (const entry of listFolder(folder)) {
      if (++seen > MAX_WALKED_ENTRIES) return;
      const file = path.join(folder, entry.name);
      const isPicked = isSelected || select?.matches(file, entry.isDirectory()) === true;
      if (!entry.isDirectory()) {
        if (isPicked) yield file;
      } else if (entry.name !== '.git' && !isInstalledFolder(entry.name) && (isPicked || select?.enters(file))) {
        queue.push({ folder: file, isSelected: isPicked });
      }
    }
  }
}

const haveSameContent = (file: string, other: string): boolean =>
  readBytes(file)?.equals(readBytes(other) ?? Buffer.alloc(0)) === true;

/** What a copy into a folder overwrites: the files that its source has too. It confirms those that change. */
export function overwrittenBy({ path: top, from = [], select }: WriteEffect): Selection {
  const sourcesOf = (file: string): string[] =>
    from.map((source) => source + file.slice(top.length)).filter((source) => entryOf(source));
  return {
    matches: (file, isFolder) => !isFolder && sourcesOf(file).some((source) => select?.matches(source, false) ?? true),
    enters: (folder) => sourcesOf(folder).some((source) => select?.enters(source) ?? true),
    exact: true,
    confirms: (file) => sourcesOf(file).some((source) => !haveSameContent(source, file)),
    names: [],
  };
}

function firstOf<T>(
  files: Iterable<string>,
  test: (file: string) => T | undefined,
  select?: Selection,
): Found<T> | undefined {
  for (const file of files) {
    const what = test(file);
    if (what && select?.confirms?.(file) !== false) return { path: file, what };
  }
  return undefined;
}

/** False if no pattern's leading folders fit the place, which saves a walk. */
function mayMatchUnder({ path: top, root = '' }: Place, patterns: readonly PathPattern[]): boolean {
  const folder = foldName(`${top}/`.slice(root.length + 1));
  return patterns.some(({ prefix }) => prefix.startsWith(folder) || folder.startsWith(prefix));
}

/** Throws if the list cannot be read as it was meant, for then it would protect nothing. */
function protectedListOf(root: string): string[] {
  const file = path.join(root, '.claude/protected.txt');
  const text = readText(file);
  if (text === undefined && statOf(file)?.isFile())
    throw new CtxError(`${file} is not a readable file of ordinary size`);
  const lines = (text ?? '').split('\n').map((line) => line.replace(/(^|\s)#.*/s, '').trim());
  if (lines.some(isMisread)) throw new CtxError(`${file} is not UTF-8 text. The user must save it as UTF-8`);
  return lines.filter(Boolean);
}

export function createFileFacts(situation: Situation, base: BaseFacts): FileAnswers {
  const { host, owners, cannotMask } = situation;
  /** A context's path rules hold for its loose files too, from the top of the folder. */
  function placeOf(file: string): Place | undefined {
    const place = base.placeOf(file);
    return place?.folder ? { ...place, repo: place.folder, root: place.folder.path } : place;
  }
  const listedIn = memoize(protectedListOf);
  const compiled = memoize((line: string) => new PathPattern(line));
  // The registry's lines come last, so that a `!` in the repo's own file cannot lift them.
  const protectedPatterns = ({ root, repo }: Place): PathPattern[] =>
    root ? [...listedIn(root), ...(repo?.protectedPaths ?? [])].map(compiled) : [];

  const zone = (file: string, text?: string): Zone | undefined => {
    const place = placeOf(file);
    return place && zoneOf(place, host, text);
  };

  const secretAt: FileAnswers['secretAt'] = (file, effect, through) => {
    const found = zone(file);
    if (found?.kind === CREDENTIALS_FILE && effect.kind === 'read' && effect.path === file)
      return showsOnlyNames(host, effect) ? undefined : found;
    if (!found?.isEnvFile) return found;
    // An edit's result quotes the lines around it.
    if (effect.kind === 'write' && !cannotMask && editsOnlySettings(host, effect)) return undefined;
    if (effect.kind === 'read' && effect.use === 'show' && opensLocalFile(host, file, through)) return found;
    // To change what the call itself has just written loses nothing.
    const earlier = effect.kind === 'write' ? [] : base.effects.slice(0, base.effects.indexOf(effect));
    return givesSecret(host, file, earlier, through) ? found : undefined;
  };
  const unfitForGit: FileAnswers['unfitForGit'] = (file, effect) => {
    const stored = effect.kind === 'read' ? effect.text : undefined;
    const found = zone(file, stored);
    if (!found?.isEnvFile || !belongsInGit(host, file)) return found;
    if (stored === undefined) return secretAt(file, effect);
    return bringsSecret(host, file, stored) ? found : undefined;
  };

  const protectionOf = (file: string): string | undefined => {
    const place = placeOf(file);
    const pattern = place?.root && decidingPattern(protectedPatterns(place), file.slice(place.root.length + 1));
    return pattern && !pattern.negated ? pattern.line : undefined;
  };

  const zoneUnder: FileAnswers['zoneUnder'] = (target, test) => {
    if (!isKnown(target.path)) return undefined;
    const { repo } = placeOf(target.path) ?? {};
    const holdsCredentials = [...homeCredentials(host), ...owners.agentLogins()].some((entry) =>
      isInside(path.resolve(host.home, entry), target.path),
    );
    const isByNameOnly = !holdsCredentials && !(repo && zonePatterns(repo).length > 0);
    return firstOf(
      filesUnder(target),
      (file) => (isByNameOnly && !mayBeSecretName(path.basename(file)) ? undefined : test(file)),
      target.select,
    );
  };

  function reachesAnyFileAt({ path: top, select }: Target, file: string): boolean {
    const between = [...selfAndParents(file)].filter((each) => each !== top && isInside(each, top)).reverse();
    for (const each of select ? between : []) {
      if (select?.matches(each, isFolder(each))) return true;
      if (!isFolder(each) || !select?.enters(each)) return false;
    }
    return !select || filesUnder({ path: file, select }).next().done !== true;
  }

  const openTest = once(() => createOpenTest(situation, base.work));

  function historyReachedBy(read: ReadEffect): string | undefined {
    const top = knownPart(read.path);
    // A program that is given a folder may open all of it, and a name that is not known may be any.
    const opensAll = read.recursive || read.use === 'load' || top !== read.path;
    for (const history of owners.memory.histories(top)) {
      const isAbove = !isInside(top, history);
      if (isAbove && !(read.recursive && top === read.path && !placeOf(top)?.context)) continue;
      if (isAbove && !reachesAnyFileAt(read, history)) continue;
      const start = isAbove ? history : top;
      const files = isFolder(start) ? (opensAll ? filesUnder({ path: start }) : []) : entryOf(start) ? [start] : [];
      const isReached = (file: string): boolean =>
        file === top || (reachesAnyFileAt({ ...read, path: top }, file) && !findsNothing(read, file));
      for (const file of files) if (isReached(file) && !openTest()(file, history)) return isAbove ? history : start;
    }
    return undefined;
  }

  return {
    exists: (file) => entryOf(file) !== undefined,
    isFolder,
    isIgnored: memoize((file: string) => isIgnoredByGit(host, file)),
    belongsInGit: (file) => belongsInGit(host, file),
    reachesAnyFileAt,
    historyReachedBy,
    isOnlyShownMasked: () => !cannotMask && !isUndecided(base.actor.scope) && reachOf(base.effects) === 'read-only',
    isNobodysWork: ({ path: file, checkout }) =>
      checkout !== undefined &&
      ((file !== checkout.commonDir && isInside(file, checkout.commonDir)) ||
        (isLinkedWorktree(checkout) && owners.placeOf(checkout.root + UNKNOWN).scratch && !branchOf(host, checkout))),
    writtenFilesUsedBy: (effect) => writtenFilesUsed(host, owners, effect, base.effects),
    placeClonedFrom(source) {
      const key = remoteKey(source, host.cwd, host.home);
      const repo = owners.repoWithRemote(key);
      if (repo) return placeOfRepo(repo);
      return key.startsWith('/')
        ? placeOf(key)
        : { path: key, context: owners.contextOfOrganisation(key)?.name, scratch: false };
    },
    zoneOf: (file) => zone(file),
    protectionOf,
    secretAt,
    unfitForGit,
    mayShowSecret,
    haveSameContent,
    zoneUnder,
    unmaskedFindOf(search) {
      if (!cannotMask || !isTriedSearch(search)) return undefined;
      return zoneUnder(search, (file) =>
        [zone(file)].find((found) => found && findsSecret(host, base.scanner(), search, file, found)),
      );
    },
    registeredZoneUnder(target) {
      const place = isKnown(target.path) ? placeOf(target.path) : undefined;
      if (!place?.repo || !mayMatchUnder(place, zonePatterns(place.repo))) return undefined;
      return firstOf(filesUnder(target), (file) => [zone(file)].find((found) => found?.pattern));
    },
    zoneStagedBy(stage) {
      const { site, pathspecs, force, trackedOnly } = stage;
      const isNamedFile = (spec: string): boolean => entryOf(path.resolve(site.cwd, spec))?.isFile() === true;
      const specs = pathspecs.filter(isKnown);
      if (trackedOnly || specs.every(isNamedFile)) return undefined;
      const args = ['ls-files', '-z', '--others', ...(force ? [] : ['--exclude-standard']), '--', ...specs];
      const files = new Repository(host, site).records(...args);
      return firstOf(
        files.map((file) => path.resolve(site.cwd, file)),
        (file) => unfitForGit(file, stage),
      );
    },
    protectionUnder(change) {
      const target = change.kind === 'write' && change.from ? { ...change, select: overwrittenBy(change) } : change;
      const place = placeOf(target.path);
      if (!place?.root || !isKnown(target.path)) return undefined;
      // Another worktree below the target has its own copy of every protected path.
      const inSameTree = (file: string): string | undefined =>
        placeOf(file)?.root === place.root ? protectionOf(file) : undefined;
      return mayMatchUnder(place, protectedPatterns(place))
        ? firstOf(filesUnder(target), inSameTree, target.select)
        : undefined;
    },
  };
}
