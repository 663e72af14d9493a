import type { Effect } from '../core/effects/index.ts';
import { noteCommits } from '../session/own-commits.ts';
import type { Situation } from '../session/situation.ts';
import { attempt } from '../support/errors.ts';

/** Notes the commits that a session was let through to make, so that it may amend them. */
export function rememberCommits({ host, actor: { session } }: Situation, effects: readonly Effect[]): void {
  const commits = effects.filter((effect) => effect.kind === 'commit');
  if (session && commits.length && !host.dryRun) attempt(() => noteCommits(host, session, commits));
}
