import { clientNamed } from '../../clients/index.ts';
import { paragraphs } from '../../clients/reply.ts';
import type { Answer, EventOf } from '../../clients/types.ts';
import { mendGit } from '../../install/mend.ts';
import { isImplied, repoNamed } from '../../registry/lookup.ts';
import { newClientNotice } from '../../registry/new-folders.ts';
import { maySee } from '../../session/access.ts';
import { noteBranchKnown } from '../../session/branches.ts';
import { briefing } from '../../session/briefing.ts';
import { isOwnPlace } from '../../session/choose.ts';
import { beginSession, clientArguments, endSession } from '../../session/live.ts';
import { followSession } from '../../session/pinning.ts';
import { forgetShellFolder } from '../../session/shell-folder.ts';
import { noteAddedFolders } from '../../session/siblings.ts';
import type { Situation } from '../../session/situation.ts';
import { isUndecided, SCOPE_REASONS } from '../../session/situation.ts';
import { noteSessionStart } from '../../session/unverified.ts';
import { pausedUntil } from '../../state/grants.ts';
import { pruneLooseFiles } from '../../state/loose-files.ts';
import { pruneSessions } from '../../state/pins.ts';
import { attempt } from '../../support/errors.ts';
import { isFolder } from '../../support/files.ts';
import { realPath } from '../../support/paths.ts';
import { printable, shellQuote } from '../../support/text.ts';
import { formatDuration } from '../../support/units.ts';
import { sweepCheckpoints } from '../checkpoints/review.ts';
import { noteImports } from './imports.ts';
import { loginAlert } from './prompt-checks/login.ts';
import { refuseWrongLogin } from './wrong-login.ts';

/** The warning is for the user, but a client may keep it in the transcript, so it names no other context. */
function mismatchWarning({ loaded, owners, actor }: Situation, event: EventOf<'session-start'>): string | undefined {
  const { scope, session } = actor;
  const place = owners.placeOf(realPath(event.launchDir));
  const { repo, checkout } = place;
  if (isUndecided(scope) || isOwnPlace(scope, place) || !(repo || checkout)) return undefined;

  const name = repo && maySee(actor, loaded.registry, repo.context) ? repo.name : undefined;
  const here = name ?? (repo ? "another context's repo" : 'an unregistered repo');
  const pinned = scope.repo ?? (scope.context ? `the repos of ${scope.context}` : 'the repo that it started in');
  const story =
    event.cause === 'resume'
      ? `this session was resumed in ${here}, and stays pinned to ${pinned}`
      : `this session started in ${here}, but works in ${pinned}, because ${SCOPE_REASONS[scope.source]}`;
  const remedy =
    repo && session && !isImplied(repo.context)
      ? `To move it here: ctx switch ${name ? shellQuote(repo.unregistered ? repo.context : name) : 'NAME'} --session ${shellQuote(session)}`
      : 'To work here, run ctx switch --clear and start a new session.';
  return printable(`ctx: ${story}. ${remedy}`);
}

function newClientWarning({ host, actor: { scope } }: Situation): string | undefined {
  return isImplied(scope.context) ? `ctx: ${newClientNotice(host, scope.context)}` : undefined;
}

function vanishedWarning({ loaded, actor }: Situation): string | undefined {
  const repo = repoNamed(loaded.registry, actor.scope.repo);
  if (!repo || isFolder(repo.path)) return undefined;
  return `ctx: the folder of the active repo, ${repo.name}, is gone. Run ctx doctor.`;
}

function pauseWarning({ host, actor }: Situation): string | undefined {
  const until = pausedUntil(host, actor.session);
  return until && `ctx is paused for another ${formatDuration(until.getTime() - Date.now())}. To end that: ctx resume`;
}

function noteArrival({ host, owners, actor }: Situation, { cause, cwd }: EventOf<'session-start'>): void {
  const { session, subagent, lastCall } = actor;
  if (!session || subagent) return;
  beginSession(host, session, lastCall === undefined && (cause === 'clear' || cause === 'compact'));
  const checkout = owners.placeOf(cwd).innermost;
  // A switch just before a compaction is still news after it.
  if (checkout && cause !== 'compact') noteBranchKnown(host, session, checkout);
}

/** No payload tells of the folders that were added on the command line. */
function noteAddedAtLaunch(situation: Situation, { agent, launchDir }: EventOf<'session-start'>): void {
  const folders = clientNamed(agent).addedFolders?.(clientArguments(situation.host));
  if (folders) noteAddedFolders(situation, folders, launchDir);
}

function mendGitAround({ host, loaded, owners, actor }: Situation, cwd: string): void {
  mendGit(host, loaded, [realPath(cwd), ...(owners.contextNamed(actor.scope.context)?.folders ?? [])]);
}

export function onSessionStart(before: Situation, event: EventOf<'session-start'>): Answer {
  // After a compaction or a /clear, `cwd` is only where the last `cd` went.
  const isPlaced = event.cause === 'launch' || event.cause === 'resume';
  const moved = isPlaced ? attempt(() => followSession(before, event.cwd)) : undefined;
  const situation = { ...before, actor: moved ?? before.actor };
  attempt(() => clientNamed(event.agent).prepareShell?.(situation.host));
  attempt(() => noteSessionStart(situation));
  attempt(() => forgetShellFolder(situation));
  attempt(() => noteArrival(situation, event));
  attempt(() => noteAddedAtLaunch(situation, event));
  attempt(() => sweepCheckpoints(situation));
  attempt(() => noteImports(situation, event));
  if (event.cause === 'launch') attempt(() => pruneSessions(situation.host));
  if (isPlaced) attempt(() => mendGitAround(situation, event.cwd));
  if (event.cause === 'launch') attempt(() => pruneLooseFiles(situation.host));
  const mismatch = event.cause === 'compact' ? undefined : mismatchWarning(situation, event);
  const newClient = event.cause === 'compact' ? undefined : newClientWarning(situation);
  const isLastChance = clientNamed(event.agent).ignoresStoppedPrompts;
  return {
    ...(isLastChance && attempt(() => refuseWrongLogin(situation, event, "a session's start"))),
    context: briefing(situation),
    warning: paragraphs(
      attempt(() => loginAlert(situation, event)),
      mismatch,
      newClient,
      vanishedWarning(situation),
      pauseWarning(situation),
    ),
  };
}

export function onSessionEnd({ host, actor: { session, subagent } }: Situation): Answer {
  if (session && !subagent) attempt(() => endSession(host, session));
  return {};
}
