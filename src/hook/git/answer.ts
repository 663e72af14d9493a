import { doneAsCall } from '../../core/effects/index.ts';
import { judge } from '../../core/judge.ts';
import type { GitHookName } from '../../git/checkout.ts';
import { unfinishedCommand } from '../../git/checkout.ts';
import type { KnownOutput } from '../../git/repository.ts';
import { runGit } from '../../git/run.ts';
import { builtInRule, createFacts, RULES } from '../../guards/index.ts';
import { loadRegistry } from '../../guards/registry.ts';
import { keepWired, wireFromHook } from '../../install/wiring.ts';
import { createOwners } from '../../registry/owner.ts';
import { createScanner } from '../../scan/scanner.ts';
import { callerOf } from '../../session/choose.ts';
import type { Actor, Situation } from '../../session/situation.ts';
import { pausedUntil } from '../../state/grants.ts';
import { appendLog } from '../../state/log.ts';
import { attempt, CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { realPath } from '../../support/paths.ts';
import { requireSupportedSystem } from '../../support/system.ts';
import { shellQuote } from '../../support/text.ts';
import { allowsErrors, causeOf } from '../agent/failure.ts';
import { enforce } from '../enforce.ts';
import { unscannedNote } from '../unscanned.ts';
import { withoutCleanBatches } from './batches.ts';
import { applyPatchMessage, commitMessage, prepareCommitMessage } from './commit.ts';
import { type GitAttempt, type HookRun, startHookRun } from './hook-run.ts';
import { keepMessage, maskGitsMessage, notePassedMessage, usesEditor } from './message.ts';
import { firstCommitNote } from './new-client.ts';
import { filingAdvice, goesUnjudged, hasNoContext, outsideContexts } from './no-context.ts';
import { prePush } from './pre-push.ts';

export interface GitAnswer {
  refused: boolean;
  /** For standard error. */
  lines: string[];
}

const ATTEMPTS: Record<GitHookName, (run: HookRun, input: () => string) => GitAttempt> = {
  'prepare-commit-msg': prepareCommitMessage,
  'commit-msg': commitMessage,
  'applypatch-msg': applyPatchMessage,
  'pre-push': (run, input) => prePush(run, input()),
};

const REWRITE_ADVICE =
  'A later commit takes nothing out of an earlier one. Change the commit itself: git rebase -i <commit>~';

/** Says what is wrong with the registry. Throws if there is no valid one and errors must refuse. */
function registryNote({ loaded, actor }: Situation): string[] {
  const { status, problem } = loaded;
  if (status === 'missing') return ['ctx: there is no registry here, so only the built-in rules apply.'];
  if (!problem) return [];
  const fault = actor.kind === 'agent' ? `The registry ${problem.cause}.` : problem.message;
  if (status === 'invalid' && !allowsErrors(loaded, {})) throw new CtxError(fault);
  return [
    `ctx: ${fault}`,
    status === 'stale' ? 'The last valid one stays in force.' : 'Only the built-in rules apply.',
  ];
}

/** Git has chosen who commits before any hook runs, so an identity that ctx sets now holds from the next try. */
function identityNews({ host, loaded }: Situation, { checkout, site }: HookRun): string[] {
  const address = (): string | undefined => runGit(host, site.path, ['config', 'user.email']);
  const before = address();
  if (!checkout || !wireFromHook(host, loaded, checkout) || address() === before) return [];
  return ['ctx has now given this repo its identity. Run the same command again.'];
}

function judgeHook(situation: Situation, hook: GitHookName, run: HookRun, input: () => string): GitAnswer {
  const { host } = situation;
  requireSupportedSystem();
  const notes = registryNote(situation);
  const { action, effects: all, dryRun = false } = ATTEMPTS[hook](run, input);
  const isUnowned = hasNoContext(situation, run);
  // A tool may keep a repo of its own anywhere, and commit there whichever repo is active.
  const effects = withoutCleanBatches(doneAsCall(['git'], run.site.path, all), situation).filter(
    ({ kind }) => !isUnowned || kind !== 'git-change',
  );
  // A dry run is neither logged nor spends a grant.
  const { denial, verdict, unread } = enforce(
    { ...situation, host: { ...host, dryRun } },
    { via: 'git', tool: hook, action, effects },
  );

  // The hook before commit-msg has said it already.
  const lines = [...(hook === 'commit-msg' ? [] : [...notes, unread ?? []]), unscannedNote(effects) ?? []].flat();
  if (denial) lines.push(...(dryRun ? ['ctx would refuse this push if it were no dry run.'] : []), denial);
  if (denial && hook === 'pre-push' && builtInRule(verdict.findings[0]?.rule)?.aboutContent) lines.push(REWRITE_ADVICE);
  if (denial && isUnowned) lines.push(...filingAdvice(situation, run, verdict.findings));
  if (denial && hook !== 'pre-push' && verdict.findings.some(({ rule }) => rule === 'identity.commit'))
    lines.push(...(attempt(() => identityNews(situation, run)) ?? []));
  return { refused: denial !== undefined && !dryRun, lines };
}

/** Saves commit-msg a start of Node. Any finding is left to that hook, since the message may yet change. */
function messagePasses(situation: Situation, run: HookRun): boolean {
  const isReplayed = /^(rebase|cherry-pick)$/.test(unfinishedCommand(run.gitDir) ?? '');
  if (usesEditor(run) || isReplayed) return false;
  const { tier } = judge(
    RULES,
    createFacts(situation, [...doneAsCall(['git'], run.site.path, commitMessage(run).effects)]),
  );
  return tier === undefined;
}

function failure({ host, loaded, owners, actor }: Situation, hook: GitHookName, error: unknown): GitAnswer {
  const { name: repo, context } = attempt(() => owners.placeOf(realPath(host.cwd)).repo) ?? {};
  const refused = !allowsErrors(loaded, { repo }) && !pausedUntil(host, actor.session);
  const cause = causeOf(error, host, loaded, actor.kind === 'agent' ? actor.scope : { repo, context });
  const entry = { via: 'git', tool: hook, session: actor.session, repo, cwd: host.cwd, effects: [], findings: [] };
  appendLog(host, { ...entry, outcome: 'error', tier: refused ? 'deny' : 'log', action: cause });
  const outcome = refused ? 'ctx stopped this, because it' : 'ctx let this through, but';
  return { refused, lines: [`${outcome} could not check it: ${cause}`, 'Run ctx doctor.'] };
}

/** Tells how to go on after a refused commit. */
function wayOn(run: HookRun, hook: GitHookName, actor: Actor): string[] {
  const command = unfinishedCommand(run.gitDir);
  // An agent still has its message, and may not edit files in the git folder.
  const kept = actor.kind === 'person' ? keepMessage(run, hook) : undefined;
  return [
    ...(kept ? [`Your message is kept. To edit and reuse it: git commit -e -F ${shellQuote(kept)}`] : []),
    ...(command ? [`git ${command} is still in progress. To back out: git ${command} --abort`] : []),
  ];
}

/** Judges one run of a git hook. */
export function answerGit(
  host: Host,
  hook: GitHookName,
  args: string[],
  input: () => string,
  known?: KnownOutput,
): GitAnswer {
  const loaded = loadRegistry(host);
  const owners = createOwners(host, loaded.registry);
  let situation: Situation = { host, loaded, owners, actor: callerOf(host, loaded.registry, owners) };
  let run: HookRun | undefined;
  let answer: GitAnswer;
  try {
    run = startHookRun(situation, args, known);
    situation = { ...situation, host: { ...host, cwd: run.site.path } };
    if (hasNoContext(situation, run)) situation = outsideContexts(situation);
    // The commit and its message are judged apart.
    situation.scanner = createScanner(host, loaded, situation.actor.scope.repo);
    answer = goesUnjudged(situation, hook, run)
      ? { refused: false, lines: [] }
      : judgeHook(situation, hook, run, input);
  } catch (error) {
    answer = failure(situation, hook, error);
  }
  if (!run || hook === 'pre-push') return answer;
  if (hook !== 'commit-msg') {
    attempt(() => keepWired(host, loaded, run.checkout));
    answer.lines.push(...(attempt(() => firstCommitNote(situation, run, answer.refused)) ?? []));
  }
  const isEarlyPass = (): boolean => hook === 'prepare-commit-msg' && !answer.refused && messagePasses(situation, run);
  attempt(() => notePassedMessage(run, isEarlyPass));
  if (!answer.refused) return answer;
  answer.lines.push(...wayOn(run, hook, situation.actor));
  attempt(() => maskGitsMessage(run, loaded));
  return answer;
}
