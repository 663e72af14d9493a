import path from 'node:path';
import { isDependencyFolder } from '../../support/dependency-folders.ts';
import { listFolder } from '../../support/files.ts';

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
