import { runGit } from '../git/run.ts';
import { digestOf } from '../state/pins.ts';
import { entryOf } from '../support/files.ts';
import type { Host } from '../support/host.ts';

/** Changes when a file that git does not ignore changes, comes or goes. Staging and committing leave it as it is. */
export function stateOfTree(host: Host, root: string): string {
  const listed = runGit(host, root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']) ?? '';
  const lines = [...new Set(listed.split('\0'))].sort().flatMap((file) => {
    const entry = file ? entryOf(`${root}/${file}`) : undefined;
    // A folder here is a submodule or another worktree, whose own time says little.
    return entry && !entry.isDirectory() ? `${file}\0${entry.size}\0${entry.mtimeMs}\0${entry.mode}` : [];
  });
  return digestOf(lines.join('\n'));
}
