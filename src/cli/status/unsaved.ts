// Work that exists on this machine alone.
import { enclosingRepository } from '../../install/git/checkouts.ts';
import { statOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { askEach, QUIETLY } from '../git.ts';

export interface Unsaved {
  changed: number;
  untracked: number;
  stashes: number;
  /** Commits on local branches that no remote has. Zero in a repo that has never fetched or pushed. */
  unpushed: number;
}

const STATUS = [...QUIETLY, 'status', '--porcelain', '--no-branch', '--untracked-files=normal', '--', '.'];

/** Only git can see into a reftable. */
function mayHaveStashes(host: Host, folder: string): boolean {
  const { commonDir } = enclosingRepository(host, folder) ?? {};
  return !commonDir || ['logs/refs/stash', 'reftable'].some((name) => statOf(`${commonDir}/${name}`));
}

/** For each of the folders that git can read. */
export async function unsavedWork(host: Host, folders: readonly string[]): Promise<Map<string, Unsaved>> {
  const statuses = await askEach(host, folders, STATUS);
  async function count(
    isAsked: (folder: string) => unknown,
    ...revisions: string[]
  ): Promise<(folder: string) => number> {
    const answers = await askEach(host, [...statuses.keys()].filter(isAsked), ['rev-list', '--count', ...revisions]);
    return (folder) => Number(answers.get(folder) ?? 0);
  }
  const stashes = await count((folder) => mayHaveStashes(host, folder), '--walk-reflogs', 'refs/stash', '--');
  const localOnly = await count(() => true, '--branches', '--not', '--remotes');
  const fetched = await count(localOnly, '--max-count=1', '--remotes');
  return new Map(
    Array.from(statuses, ([folder, status]) => {
      const lines = status.split('\n').filter(Boolean);
      const untracked = lines.filter((line) => line.startsWith('??')).length;
      const unpushed = fetched(folder) && localOnly(folder);
      return [folder, { changed: lines.length - untracked, untracked, stashes: stashes(folder), unpushed }];
    }),
  );
}
