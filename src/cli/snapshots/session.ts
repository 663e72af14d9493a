// All that one session has destroyed, as one snapshot.
import { topSessionOf } from '../../session/live.ts';
import { workOf } from '../../session/work.ts';
import { combined } from '../../state/snapshots/combine.ts';
import type { SavedEntry, Snapshot } from '../../state/snapshots/store.ts';
import { CtxError } from '../../support/errors.ts';
import { entryOf } from '../../support/files.ts';
import { memoize } from '../../support/memo.ts';
import type { Workspace } from '../command.ts';
import { isByUndo, withoutBystanders } from './blame.ts';
import { visibleSnapshots } from './choose.ts';

/** The session whose id is, or starts with, that text. Its snapshots may outlive its pin. */
function sessionNamed({ caller }: Workspace, typed: string, snapshots: readonly Snapshot[]): string {
  const prefix = typed.trim();
  if (caller.session !== undefined) {
    if (prefix && caller.session.startsWith(prefix)) return caller.session;
    throw new CtxError(`An agent may undo its own session only: ctx undo --session ${caller.session}`);
  }
  const ids = new Set(snapshots.flatMap(({ session }) => session ?? []));
  const [match = prefix, ...others] = ids.has(prefix) ? [] : [...ids].filter((id) => prefix && id.startsWith(prefix));
  if (others.length) throw new CtxError(`${others.length + 1} sessions' ids start with "${prefix}". Type more of it.`);
  return match;
}

/** Of a file that the session itself made, only a last version that is gone counts as destroyed. */
function withoutDrafts({ host }: Workspace, snapshots: readonly Snapshot[]): Snapshot[] {
  const work = workOf(host, ...new Set(snapshots.flatMap(({ session }) => session ?? [])));
  const versions = new Map<string, { isDraft: boolean; last: SavedEntry }>();
  for (const { at, entries } of snapshots)
    for (const entry of entries) {
      const isMade = work.callsWith('created', entry.path).some((call) => (call.at ?? 0) < Date.parse(at));
      const isMovedHere = work.callsWith('created', entry.path).some((call) => call.removed);
      versions.set(entry.path, { isDraft: versions.get(entry.path)?.isDraft ?? (isMade && !isMovedHere), last: entry });
    }
  const counts = (entry: SavedEntry): boolean => {
    const version = versions.get(entry.path);
    return !version?.isDraft || (version.last === entry && !entryOf(entry.path));
  };
  return snapshots.map((snapshot) => ({ ...snapshot, entries: snapshot.entries.filter(counts) }));
}

/** It takes in the sessions that this one has started. */
export function sessionSnapshot(workspace: Workspace, typed: string): { snapshot: Snapshot; ids: string[] } {
  const { host } = workspace;
  const all = [...visibleSnapshots(workspace)].reverse();
  const session = sessionNamed(workspace, typed, all);
  const isOwn = memoize((id: string | undefined) => id !== undefined && [id, topSessionOf(host, id)].includes(session));
  const own = all.filter((each) => isOwn(each.session) && !isByUndo(each)).map((each) => withoutBystanders(host, each));
  const [first, ...later] = withoutDrafts(workspace, own);
  if (!first) throw new CtxError(`Session "${typed}" has no snapshots. ctx snapshots --all shows whose each is.`);
  return { snapshot: { ...combined(first, ...later), session }, ids: own.map(({ id }) => id) };
}
