// The hooks that run before a commit is made.

import type { Deed } from '../../core/effects/index.ts';
import { branchOf, isRebasing } from '../../git/checkout.ts';
import { unpublishedText } from '../../git/originals.ts';
import { addedFileEffects, nextCommitFiles, pickedFromRemote } from '../../programs/git/commit-contents.ts';
import { commitEffect, identityEffect, textInto } from '../../programs/git/effects.ts';
import { onOneLine } from '../../support/text.ts';
import type { GitAttempt, HookRun } from './hook-run.ts';
import { readMessage, storedMessage } from './message.ts';
import { readSigners, type Signers, storedAuthor } from './signers.ts';

function newCommit(run: HookRun, command: string, { committer }: Signers): { action: string; effects: Deed[] } {
  const { site } = run;
  const branch = branchOf(run.host, run);
  return {
    action: `git ${command} on ${branch ?? 'a detached HEAD'}`,
    effects: [
      { kind: 'git-change', site, command, reach: 'checkout' },
      commitEffect({ site, root: site.path, branch }),
      identityEffect({ site, role: 'committer', ...committer }),
    ],
  };
}

/** Git runs this one even under --no-verify, so all but the message is judged here. */
export function prepareCommitMessage(run: HookRun): GitAttempt {
  const { site, gitDir } = run;
  const signers = readSigners(run);
  const { action, effects } = newCommit(run, 'commit', signers);
  // A rebase is how a leak or a wrong author is taken out, so it must be able to replay one. The push checks the result.
  if (isRebasing(gitDir)) return { action, effects };
  effects.push(identityEffect({ site, role: 'author', ...storedAuthor(run, signers) }));
  const files = [...nextCommitFiles(run)];
  return {
    action: files.length ? `${action}: ${onOneLine(files.map((file) => file.path).join(' '))}` : action,
    effects: [...effects, ...addedFileEffects(run, files)],
  };
}

export function commitMessage(run: HookRun): GitAttempt {
  const message = storedMessage(run);
  const picked = pickedFromRemote(run);
  const text = picked ? unpublishedText(message, picked) : message;
  // The commit is in the log already.
  const effect = { ...textInto(run.site, 'the commit message', 'message', text), readOnly: true };
  return { action: `git commit: ${message}`, effects: [effect] };
}

/** `git am` runs none of the other hooks. The patch itself is not applied yet, so the push checks it. */
export function applyPatchMessage(run: HookRun): GitAttempt {
  const { action, effects } = newCommit(run, 'am', readSigners(run));
  if (isRebasing(run.gitDir)) return { action, effects };
  const message = readMessage(run);
  return {
    action: `${action}: ${message}`,
    effects: [...effects, textInto(run.site, "the patch's message", 'message', message)],
  };
}
