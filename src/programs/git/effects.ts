// Single effects of commits and pushes, with their summaries.

import type { GitSite } from '../../core/effects/git.ts';
import type { CommitEffect, IdentityEffect, Push } from '../../core/effects/history.ts';
import type { Deed } from '../../core/effects/index.ts';
import type { SendEffect } from '../../core/effects/outgoing.ts';
import { shortRef } from '../../git/refs.ts';
import { withoutCredentials } from '../../git/remote-url.ts';
import { someOf } from '../../support/text.ts';

const MAX_NAMED_REFS = 5;

export const textInto = (site: GitSite, what: string, form: SendEffect['form'], text: string): SendEffect => ({
  kind: 'send',
  to: { type: 'repository', site },
  what,
  form,
  text,
});

export const commitEffect = (commit: Omit<CommitEffect, 'kind'>): Deed => ({
  kind: 'commit',
  ...commit,
  summary: `commit on ${commit.branch ?? 'a detached HEAD'}`,
});

export const identityEffect = (identity: Omit<IdentityEffect, 'kind'>): Deed => ({
  kind: 'identity',
  ...identity,
  summary: `name ${identity.email ?? 'nobody'} as ${identity.role}`,
});

export function describePush({ remote, updates }: Push): string {
  const refs = updates.map(({ ref, how }) => `${how === 'delete' ? ':' : ''}${shortRef(ref)}`);
  return `push ${someOf(refs, MAX_NAMED_REFS) || 'nothing'} to ${withoutCredentials(remote)}`;
}

export const pushEffect = (site: GitSite, push: Push): Deed => ({
  kind: 'push',
  site,
  ...push,
  summary: describePush(push),
});

/** Stands for what was left unread so that an answer comes in time. */
export const pastLimit = (site: GitSite, what: string): SendEffect => ({
  ...textInto(site, what, 'file', ''),
  unscanned: 'too-many',
});
