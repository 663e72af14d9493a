// Whose the agents' memory is: an entry belongs to the owner of the project that it is about.
// A file that user-level instructions import, and a skill that is a link, are judged by where they lie.

import path from 'node:path';
import { readPin } from '../../state/pins.ts';
import { entryOf, listFolder } from '../../support/files.ts';
import type { Host, MemoryStore } from '../../support/host.ts';
import { memoize, once } from '../../support/memo.ts';
import { isInside, joinPath, realPath, selfAndParents } from '../../support/paths.ts';
import { matchesWildcard } from '../../support/patterns.ts';
import type { AgentHome } from '../homes.ts';
import { contextNamed, isShared, repoNamed } from '../lookup.ts';
import type { Registry, Repo } from '../types.ts';
import { isLoginName, recordsIn } from './client-folders.ts';
import { createDecoder, entriesUnder, entryHolding, SESSION_ID } from './entries.ts';
import { memoryLocations } from './locations.ts';

export interface ProjectOwner {
  context: string;
  repo?: Repo;
}

export interface Memory {
  /** There are several if the client gives two contexts' projects one entry, and none for a path that is no memory. */
  ownersOf(file: string): ProjectOwner[];
  /** The entries below a folder that have an owner. It looks at no more than `limit` of each store's. */
  entriesUnder(folder: string, limit?: number): string[];
  /** The files and folders in which the clients remember a context. It leaves out an entry that is another's too. */
  pathsOf(context: string): string[];
  /** Whether every session loads this file. */
  isInstruction(file: string): boolean;
  /** For an instruction file that the sessions below a folder load: that folder. */
  inheritedFrom(file: string): string | undefined;
  instructions(): readonly string[];
  /** The files and folders that may mix all projects, and exist. With a `path`, those that are at, above or below it. */
  histories(path?: string): string[];
  /** Whether it lies where a client saves files for any project's session to read. */
  isHandout(file: string): boolean;
  /** Whether it lies in a client's own folder, under a name that speaks of a login. */
  isLogin(file: string): boolean;
}

const MAX_STRAY_ENTRIES = 500;

export function createMemory(
  host: Host,
  registry: Registry,
  homes: () => readonly AgentHome[],
  ownerOf: (project: string) => ProjectOwner | undefined,
): Memory {
  const locations = once(() => memoryLocations(host, registry, homes()));
  // Most of these paths do not exist, and share their parents.
  const exists: (file: string) => boolean = memoize(
    (file: string) =>
      file === host.home || file === path.dirname(file) || (exists(path.dirname(file)) && entryOf(file) !== undefined),
  );
  const real: (file: string) => string = memoize((file: string) => {
    if (file === host.home) return file;
    return exists(file) ? realPath(file) : joinPath(real(path.dirname(file)), path.basename(file));
  });
  const realStore = memoize((store: MemoryStore): MemoryStore => ({ ...store, folder: real(store.folder) }));
  const decoderFor = memoize((nameOf: (project: string) => string) =>
    createDecoder(nameOf, [
      ...registry.repos.map((repo) => repo.path),
      ...registry.contexts.flatMap(({ folders }) => folders),
    ]),
  );

  function ownersOfEntry(entry: string, { nameOf, projectOf }: MemoryStore): ProjectOwner[] {
    const name = path.basename(entry);
    // A session may work for another context than the folder that it started in.
    const session = SESSION_ID.exec(name)?.[0];
    const { context, repo } = (session && readPin(host, session)?.scope) || {};
    if (context && contextNamed(registry, context)) return [{ context, repo: repoNamed(registry, repo) }];
    const recorded = projectOf?.(entry);
    const projects = recorded ? [real(recorded)] : nameOf ? decoderFor(nameOf)(name) : [];
    const owners = projects.flatMap((project) => ownerOf(project) ?? []);
    return owners.filter(
      (owner, at) => owners.findIndex((each) => each.context === owner.context && each.repo === owner.repo) === at,
    );
  }

  const ownersIn = memoize((store: MemoryStore) => memoize((entry: string) => ownersOfEntry(entry, store)));

  function ownersOf(file: string): ProjectOwner[] {
    if (registry.contexts.length === 0) return [];
    const owners = ownersByEntry(file);
    const [, context] = [...locations().ownFolders].find(([folder]) => isInside(file, folder)) ?? [];
    // What another client's session once left in a context's own home stays that client's.
    const isLeftByOther = owners.some((each) => each.context !== context && !isShared(registry, each.context));
    return context && !isLeftByOther ? [{ context }] : owners;
  }

  function ownersByEntry(file: string): ProjectOwner[] {
    const { stores } = locations();
    // Most paths are far from any store, and this tells so without a look at the disk. The deepest entry decides.
    const near = stores.filter(({ folder }) => file.includes(`/${path.basename(folder)}/`)).map(realStore);
    for (const store of near.sort((a, b) => (b.depth ?? 1) - (a.depth ?? 1))) {
      const entry = entryHolding(file, store);
      const owners = entry ? ownersIn(store)(entry) : [];
      if (owners.length > 0) return owners;
    }
    return [];
  }

  function ownedEntriesUnder(top: string, limit = Number.POSITIVE_INFINITY): string[] {
    const { stores, ownFolders } = locations();
    const found = new Set([...ownFolders.keys()].filter((folder) => folder !== top && isInside(folder, top)));
    for (const store of stores.map(realStore)) {
      let left = limit;
      for (const entry of entriesUnder(top, store.folder, store.depth ?? 1)) {
        if (ownersByEntry(path.dirname(entry)).length === 1) continue;
        if (left-- <= 0) break;
        const above = ownersOf(path.dirname(entry));
        const isNews = ({ context }: ProjectOwner): boolean => above.length !== 1 || context !== above[0]?.context;
        if (ownersOf(entry).some(isNews)) found.add(entry);
      }
    }
    return [...found];
  }

  /** The entries of a store at or below `near` that do not tell which project they are about. */
  function strays(store: MemoryStore, near: string): string[] {
    const { folder, depth = 1, projectOf } = store;
    const isNamed = locations().stores.some((each) => each.nameOf && real(each.folder) === folder);
    if (isNamed || !isInside(near, folder)) return [];
    const holding = entryHolding(near, store);
    const entries = holding ? [holding] : [...entriesUnder(near, folder, depth)].slice(0, MAX_STRAY_ENTRIES);
    return entries.filter((entry) => ownersOf(entry).length === 0 && !projectOf?.(entry));
  }

  function records(near: string): string[] {
    const { folders, stores, instructions, harmless, ownFolders } = locations();
    const owned = [...ownFolders.keys()];
    // One home may lie inside another.
    const known = once(() =>
      [...folders, ...owned, ...stores.map(({ folder }) => folder), ...instructions, ...harmless].map(real),
    );
    return folders
      .map(real)
      .filter((folder) => isInside(folder, near) || isInside(near, folder))
      .filter((folder) => !owned.some((each) => isInside(folder, each)))
      .flatMap((folder) => recordsIn(folder, known(), near));
  }

  function listedHistories(near: string): string[] {
    return locations().histories.flatMap((pattern) => {
      const folder = real(path.dirname(pattern));
      if (!isInside(folder, near) && !isInside(near, folder)) return [];
      const files = namesIn(folder).filter((name) => matchesWildcard(name, path.basename(pattern)));
      return files
        .map((name) => real(`${folder}/${name}`))
        .filter((file) => isInside(file, near) || isInside(near, file));
    });
  }
  const namesIn = memoize((folder: string) => listFolder(folder).map(({ name }) => name));

  function histories(near = '/'): string[] {
    const stores = locations().stores.filter(({ folder }) => near.includes(`/${path.basename(folder)}`));
    const unplaced = stores.flatMap((store) => strays(realStore(store), near));
    return [...new Set([...records(near), ...unplaced, ...listedHistories(near)])];
  }

  return {
    ownersOf,
    entriesUnder: ownedEntriesUnder,
    pathsOf: (context) =>
      ownedEntriesUnder('/').filter((entry) => ownersOf(entry).every((owner) => owner.context === context)),
    isInstruction: (file) =>
      locations().instructions.some((each) => isInside(file.toLowerCase(), real(each).toLowerCase())),
    inheritedFrom(file) {
      const starts = locations().inherited.map((name) => `${file}/`.toLowerCase().indexOf(`/${name.toLowerCase()}/`));
      const start = Math.min(...starts.filter((at) => at >= 0));
      return start < file.length ? file.slice(0, start) || '/' : undefined;
    },
    instructions: () => locations().instructions,
    histories,
    isHandout: (file) => locations().handouts.some((folder) => isInside(file, real(folder))),
    isLogin: (file) =>
      [...selfAndParents(file)].some(
        (each) => isLoginName(path.basename(each)) && locations().folders.map(real).includes(path.dirname(each)),
      ),
  };
}
