// From a verdict to what happens: grants and pauses, the snapshot, the log entry and the message.
import { describeEffects } from '../core/effects/describe.ts';
import { type Effect, pathOf } from '../core/effects/index.ts';
import { isDenial, judge, type Verdict } from '../core/judge.ts';
import type { RuleFinding } from '../core/rule.ts';
import { showUnknown } from '../core/unknown.ts';
import { builtInRule, createFacts, type Facts, RULES } from '../guards/index.ts';
import { noteCommits } from '../session/own-commits.ts';
import type { Situation } from '../session/situation.ts';
import { appendLog, type LogEntry } from '../state/log.ts';
import { attempt } from '../support/errors.ts';
import { truncate } from '../support/text.ts';
import { denialMessage } from './denial.ts';
import { fingerprintOf, likenessOf, overrideFor, reposChangedBy, reviewOfDenials } from './overrides.ts';
import { leftOutNotice, saveFor, unsaved } from './saving.ts';
import { unreadNote } from './unscanned.ts';

/** One tool call or one run of a git hook. */
export interface Attempt {
  /** The agent client, or `git`. */
  via: string;
  tool: string;
  /** The command line, path or arguments. A repeat of the attempt has the same text. */
  action: string;
  effects: readonly Effect[];
}

export interface Decision {
  verdict: Verdict;
  /** Set if the attempt is stopped. */
  denial?: string;
  snapshot?: string;
  /** Names what is at risk and could not be saved. */
  notice?: string;
  /** For the user: the secret files that what is sent could not be compared with. */
  unread?: string;
}

const MAX_LOGGED_ACTION = 2000;
const MAX_LOGGED_ITEMS = 20;
/** Masking looks this far past the cut, so that no secret is cut in half and then missed. */
const MASK_MARGIN = 8000;

async function masked(text: string, facts: Facts): Promise<string> {
  return truncate(
    await facts.scanner().maskCommand(showUnknown(text.slice(0, MAX_LOGGED_ACTION + MASK_MARGIN))),
    MAX_LOGGED_ACTION,
  );
}

/** A remedy with a secret in it can be neither logged nor typed. */
async function ifPlain(remedy: RuleFinding['remedy'], facts: Facts): Promise<RuleFinding['remedy']> {
  const text = remedy?.add.join(' ');
  return text && (await masked(text, facts)) === text ? remedy : undefined;
}

const withMaskedText = async ({ target, remedy, ...finding }: RuleFinding, facts: Facts): Promise<RuleFinding> => ({
  ...finding,
  target: target && { ...target, name: await masked(target.name, facts) },
  remedy: await ifPlain(remedy, facts),
  why: await masked(finding.why, facts),
  instead: await masked(finding.instead, facts),
  detail: finding.detail && (await masked(finding.detail, facts)),
});

/** Notes the commits that a session was let through to make, so that it may amend them. */
function rememberCommits({ host, actor: { session } }: Situation, effects: readonly Effect[]): void {
  const commits = effects.filter((effect) => effect.kind === 'commit');
  if (session && commits.length && !host.dryRun) attempt(() => noteCommits(host, session, commits));
}

export async function enforce(situation: Situation, call: Attempt): Promise<Decision> {
  const facts = createFacts(situation, call.effects);
  const decision = await settle(situation, call, facts);
  return decision.denial ? decision : { ...decision, unread: attempt(() => unreadNote(call.effects, facts)) };
}

async function settle(situation: Situation, call: Attempt, facts: Facts): Promise<Decision> {
  const { host, actor } = situation;
  const verdict = await judge(RULES, facts, reviewOfDenials(situation, facts));
  if (!verdict.tier) return { verdict };

  const place = facts.placeOf(call.effects.map(pathOf).find(Boolean) ?? host.cwd);
  const repo = actor.scope.repo ?? place?.repo?.name;
  const action = await masked(call.action, facts);
  let { findings } = verdict;
  let result: Pick<LogEntry, 'outcome' | 'fingerprint' | 'grantFor' | 'snapshot'> = { outcome: 'passed' };
  const decide = (): typeof result => {
    const open = findings.filter(({ grantFor }) => grantFor === undefined);
    const denying = open.filter(({ tier }) => isDenial(tier)).map(({ rule }) => rule);
    // A repeat has the same fingerprint, whichever of a rule's targets have been granted since.
    const rules = findings.filter(({ tier }) => isDenial(tier)).map(({ rule }) => rule);
    const distinct = rules.filter((rule, at) => !builtInRule(rule) || rules.indexOf(rule) === at);
    const fingerprint = fingerprintOf(actor, [call.tool, call.action, host.cwd, ...distinct]);
    if (denying.length === 0) return { fingerprint, outcome: 'granted', grantFor: findings[0]?.grantFor };
    const override = overrideFor(situation, call.via, fingerprint, denying, reposChangedBy(facts));
    if (!override) findings = open;
    return { fingerprint, ...(override ?? { outcome: 'denied' }) };
  };
  if (isDenial(verdict.tier)) result = decide();

  // Also what was granted is saved, where its rule knows how.
  const toSave = findings.filter(({ tier, salvage }) => salvage && tier !== 'log');
  let notice: string | undefined;
  if (result.outcome !== 'denied' && toSave.length > 0) {
    const origin = { action, cwd: host.cwd, session: actor.session, repo };
    let taken = saveFor(situation, call.effects, toSave, origin, result.outcome !== 'passed');
    if (taken.failure) {
      findings = unsaved(findings, taken.failure, facts);
      result = decide();
      if (result.outcome !== 'denied') taken = saveFor(situation, call.effects, toSave, origin, true);
    }
    result.snapshot = taken.id;
    if (taken.leftOut.length > 0) notice = await masked(leftOutNotice(taken, facts), facts);
  }

  const likenesses = findings.slice(0, MAX_LOGGED_ITEMS).map((finding) => likenessOf(actor, finding));
  findings = await Promise.all(findings.slice(0, MAX_LOGGED_ITEMS).map((finding) => withMaskedText(finding, facts)));
  const tier = findings[0]?.tier ?? verdict.tier;
  const effects = describeEffects(
    call.effects.filter(({ kind }) => kind !== 'run'),
    host.home,
  ).slice(0, MAX_LOGGED_ITEMS);
  const id = appendLog(host, {
    ...result,
    tier,
    via: call.via,
    session: actor.session,
    subagent: actor.subagent,
    repo,
    context: actor.scope.context ?? place?.context,
    cwd: host.cwd,
    tool: call.tool,
    action,
    effects: effects.length ? (await masked(effects.join('\n'), facts)).split('\n') : [],
    findings: findings.map(({ salvage, notice, grantFor, ...logged }, index) => ({
      ...logged,
      likeness: likenesses[index],
    })),
  });
  if (result.outcome !== 'denied') rememberCommits(situation, call.effects);
  return {
    verdict: { tier, findings },
    snapshot: result.snapshot,
    notice,
    denial:
      result.outcome === 'denied'
        ? denialMessage(findings, { id, isFromCommand: call.via === 'ctx' }, facts)
        : undefined,
  };
}
