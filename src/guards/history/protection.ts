import type { PushEffect } from '../../core/effects/history.ts';
import { type Finding, repoEntry } from '../../core/rule.ts';
import { isKnown, showUnknown } from '../../core/unknown.ts';
import { protectingEntry } from '../../registry/branches.ts';
import type { Repo } from '../../registry/types.ts';
import type { HistoryFacts } from './facts.ts';

/** The finding for a branch that is protected, and otherwise none. */
export function ifProtected(repo: Repo | undefined, branch: string | undefined, instead: string): Finding | undefined {
  const entry = repo && branch !== undefined ? protectingEntry(repo, branch) : -1;
  if (!repo || !branch || entry < 0) return undefined;
  return {
    why: `${isKnown(branch) ? branch : `the branch ${showUnknown(branch)}`} is protected.`,
    instead,
    source: repoEntry(repo, 'branches', 'protected', entry),
  };
}

/** A push from a throwaway repository into scratch, or to a remote that it may not even have, concerns nobody. */
export const isRehearsal = ({ site, urls }: PushEffect, { history }: HistoryFacts): boolean =>
  history.isThrowaway(site) && urls.every((url) => history.remoteEnd(url, site).scratch);
