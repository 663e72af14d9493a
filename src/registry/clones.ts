// Looks on disk for repositories that have no entry in the registry.
import path from 'node:path';
import { type Checkout, checkoutAt } from '../git/checkout.ts';
import { remoteKey } from '../git/remote-url.ts';
import { isDependencyFolder } from '../support/dependency-folders.ts';
import { listFolder, readText } from '../support/files.ts';

const MAX_DEPTH = 4;
const MAX_SEARCHED_FOLDERS = 5000;

/** The checkouts at or below a folder, nearest first. It looks into `limit` folders at most, and into no repository. */
export function checkoutsUnder(top: string, limit = MAX_SEARCHED_FOLDERS): Checkout[] {
  const found: Checkout[] = [];
  const queue = [{ folder: top, depth: 0 }];
  for (const { folder, depth } of queue) {
    const checkout = checkoutAt(folder);
    if (checkout) found.push(checkout);
    if ((checkout && depth > 0) || depth === MAX_DEPTH) continue;
    for (const entry of queue.length < limit ? listFolder(folder) : []) {
      // macOS asks the user before a program looks into much of ~/Library.
      const isWanted = entry.isDirectory() && !/^(\.|Library$)/.test(entry.name) && !isDependencyFolder(entry.name);
      if (isWanted && queue.length < limit) queue.push({ folder: path.join(folder, entry.name), depth: depth + 1 });
    }
  }
  return found;
}

/** The remotes as a repository's own file spells them, for where starting git for each of many would cost too much. */
export const writtenRemoteKeys = ({ commonDir, root }: Checkout, home: string): string[] =>
  [...(readText(path.join(commonDir, 'config')) ?? '').matchAll(/^\s*url\s*=\s*"?([^"\r\n]+)/gim)].map(([, url = '']) =>
    remoteKey(url, root, home),
  );
