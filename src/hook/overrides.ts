import { type Effect, isChange, pathOf } from '../core/effects/index.ts';
import { type DenialReview, isDenial } from '../core/judge.ts';
import type { Rule, RuleFinding } from '../core/rule.ts';
import { isKnown } from '../core/unknown.ts';
import { describeTarget, type GrantTarget } from '../core/ways-out.ts';
import { deployTarget } from '../guards/deploy/grant-target.ts';
import { builtInRule, type Facts } from '../guards/index.ts';
import { defaultTarget, repoTarget } from '../guards/targets.ts';
import { siblingFingerprint } from '../session/siblings.ts';
import type { Actor, Situation } from '../session/situation.ts';
import { type Grant, grantFor, pausedUntil, spendGrant, storeGrant } from '../state/grants.ts';
import type { LogEntry } from '../state/log.ts';
import { attempt } from '../support/errors.ts';
import { hashOf } from '../support/hash.ts';
import type { Host } from '../support/host.ts';
import type { Attempt } from './attempt.ts';

/** Long enough for a slow pre-commit hook to finish before ctx's own hook runs. */
const FOLLOW_ON_MS = 5 * 60_000;

/** Names one action of one session, or of a person. */
export function fingerprintOf(actor: Actor, parts: readonly string[]): string {
  return hashOf(JSON.stringify([actor.session, ...parts])).slice(0, 32);
}

/** Names an action that git's hooks refused inside a client's sandbox. Only they look for its grant. */
export const sandboxedFingerprint = (actor: Actor, fingerprint: string): string =>
  fingerprintOf(actor, ['sandboxed', fingerprint]);

/** A sandbox keeps a hook from spending it, so the hook after the tool call does that. */
const sandboxedGrant = (host: Host, fingerprint: string): Grant | undefined =>
  spendGrant(host, fingerprint) ?? grantFor(host, fingerprint);

/** Names what one grant covers in one session: a sibling repo, or else a rule or a shared intention on one target. */
export function likenessOf(
  actor: Actor,
  { rule, target, sibling }: Pick<RuleFinding, 'rule' | 'target' | 'sibling'>,
): string | undefined {
  if (sibling) return siblingFingerprint(actor, sibling);
  const opened = builtInRule(rule)?.intention ?? rule;
  return target && fingerprintOf(actor, ['similar', actor.kind, opened, describeTarget(target)]);
}

/** Gives each denial its target and its remedy, and finds the `--similar` grant that covers it. */
export function reviewOfDenials({ host, actor }: Situation, facts: Facts): DenialReview<Facts> {
  function targetOf(effect: Effect, rule: Rule<Facts> | undefined): GrantTarget | undefined {
    if (!rule) return effect.kind === 'run' ? repoTarget(effect.place, facts) : undefined;
    if (rule.target) return rule.target(effect, facts);
    if (rule.guardsCtx) return undefined;
    return effect.kind === 'deploy' ? deployTarget(effect, facts) : defaultTarget(effect, facts);
  }
  return (finding, effect, rule) => {
    const found = targetOf(effect, rule);
    // A name that is only known when the line runs may be another one next time.
    const target = found && isKnown(describeTarget(found)) ? found : undefined;
    // An open sibling gives no finding. But a grant that 0.2.0 stored for one is for a single rule.
    const likeness = likenessOf(actor, { ...finding, target, sibling: undefined });
    const grantFor = likeness ? spendGrant(host, likeness)?.denial : undefined;
    return { ...finding, target, grantFor, remedy: rule?.remedy?.(effect, facts) };
  };
}

/** The git folders of the repos that a call changes. An empty name stands for all that is in no repo. */
function reposChangedBy({ effects, placeOf, cwd }: Facts): string[] {
  const paths = effects.filter(isChange).flatMap((effect) => pathOf(effect) ?? []);
  return [
    ...new Set(
      (paths.length ? paths : [cwd]).map((path) => (placeOf(path) ?? placeOf(cwd))?.innermost?.commonDir ?? ''),
    ),
  ];
}

/** Whether a pause or a grant lifts a denial by these rules, of a call that changes these repos. */
export function overrideFor(
  { host, actor }: Situation,
  via: string,
  fingerprint: string,
  rules: readonly string[],
  repos: readonly string[] = [],
): Pick<LogEntry, 'outcome' | 'grantFor'> | undefined {
  // A change to ctx itself would outlast the pause.
  if (pausedUntil(host, actor.session) && !rules.some((rule) => builtInRule(rule)?.guardsCtx))
    return { outcome: 'paused' };

  // A granted command meets the same rules again while it runs: in git's hooks, or in `ctx trash` and `ctx undo`.
  const isRunning = via === 'git' || via === 'ctx';
  const whileRunning = rules.flatMap((rule) =>
    repos.map((repo) => fingerprintOf(actor, ['while running', rule, repo])),
  );
  const grant =
    spendGrant(host, fingerprint) ??
    (via === 'git' ? sandboxedGrant(host, sandboxedFingerprint(actor, fingerprint)) : undefined);
  if (grant && !isRunning) {
    const until = new Date(Date.now() + FOLLOW_ON_MS).toISOString();
    const followOn = { denial: grant.denial, until, once: false, followOn: true };
    for (const each of whileRunning) attempt(() => storeGrant(host, { ...followOn, fingerprint: each }));
  }
  const followOns = isRunning && actor.session ? whileRunning.map((each) => spendGrant(host, each)) : [];
  const used = grant ?? (followOns.every(Boolean) ? followOns[0] : undefined);
  return used && { outcome: 'granted', grantFor: used.denial };
}

/** What becomes of an attempt, and the findings that still count. */
export interface Ruling extends Pick<LogEntry, 'outcome' | 'fingerprint' | 'grantFor'> {
  findings: RuleFinding[];
}

/** Applies grants and pauses to the findings. It spends a one-time grant. */
export function rulingOn(findings: RuleFinding[], call: Attempt, situation: Situation, facts: Facts): Ruling {
  const denyingRules = (among: readonly RuleFinding[]): string[] =>
    among.flatMap(({ tier, rule }) => (isDenial(tier) ? rule : []));
  const rules = denyingRules(findings);
  if (rules.length === 0) return { findings, outcome: 'passed' };

  // A repeat has the same fingerprint, whichever of a rule's targets have been granted since.
  const distinct = rules.filter((rule, at) => !builtInRule(rule) || rules.indexOf(rule) === at);
  const fingerprint = fingerprintOf(situation.actor, [call.tool, call.action, situation.host.cwd, ...distinct]);
  const open = findings.filter(({ grantFor }) => grantFor === undefined);
  const denying = denyingRules(open);
  if (denying.length === 0) return { findings, fingerprint, outcome: 'granted', grantFor: findings[0]?.grantFor };
  const override = overrideFor(situation, call.via, fingerprint, denying, reposChangedBy(facts));
  return override ? { findings, fingerprint, ...override } : { findings: open, fingerprint, outcome: 'denied' };
}
