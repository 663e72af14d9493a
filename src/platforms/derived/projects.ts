// The folders of a repo that are a platform's projects, and the targets that they name.
import path from 'node:path';
import { isKnown } from '../../core/unknown.ts';
import { isDependencyFolder } from '../../support/dependency-folders.ts';
import { attempt } from '../../support/errors.ts';
import { listFolder } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { PLATFORMS } from '../index.ts';
import { lookupFor } from './commands.ts';

const MAX_DEPTH = 3;
const MAX_FOLDERS = 500;
const NOT_THE_PROJECT = /^(\..*|dist|build|target|examples?|samples?|templates?|tests?|fixtures)$/;

interface Folder {
  path: string;
  entries: string[];
}

/** A repo's top folders, nearest first, without its dependencies, examples and nested repos. */
export function topFolders(root: string): Folder[] {
  const found: Folder[] = [];
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    const entries = listFolder(folder);
    if (depth > 0 && entries.some(({ name }) => name === '.git')) continue;
    found.push({ path: folder, entries: entries.map(({ name }) => name) });
    for (const entry of depth < MAX_DEPTH ? entries : []) {
      if (
        entry.isDirectory() &&
        !isDependencyFolder(entry.name) &&
        !NOT_THE_PROJECT.test(entry.name) &&
        queue.length < MAX_FOLDERS
      )
        queue.push({ folder: path.join(folder, entry.name), depth: depth + 1 });
    }
  }
  return found;
}

export const foldersMarkedBy = (folders: readonly Folder[], markers: RegExp | undefined): string[] =>
  folders.filter(({ entries }) => entries.some((name) => markers?.test(name))).map((folder) => folder.path);

/** The targets that a repo's own project files name, as registry entries. A file that cannot be read names none. */
export function proposeDeployTargets(host: Host, root: string): Array<{ platform: string; target: string }> {
  const folders = topFolders(root);
  // The variables of the shell at hand say nothing about this repo.
  const bare = { ...host, env: { HOME: host.home, PATH: host.env.PATH } };
  return PLATFORMS.flatMap(({ name: platform, markers, propose, resolve }) => {
    const names = (markers ? foldersMarkedBy(folders, markers) : propose ? [root] : []).flatMap((path) => {
      const lookup = lookupFor(bare, platform, { command: [], path, env: {}, hints: {} }, []);
      return attempt(() => (propose ? propose(lookup) : [resolve(lookup)?.names[0]])) ?? [];
    });
    return [...new Set(names)].flatMap((target) => (target && isKnown(target) ? { platform, target } : []));
  });
}
