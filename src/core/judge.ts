import { timeLeft } from '../support/deadline.ts';
import { matchCommandRules } from './command-rules.ts';
import { isChange, pathOf } from './effects/index.ts';
import { type CallFacts, type Rule, type RuleFinding, TIERS, type Tier, tierInForce } from './rule.ts';

export interface Verdict {
  /** Undefined for a plain read. */
  tier?: Tier;
  /** Strictest first. */
  findings: RuleFinding[];
}

export const isDenial = (tier: Tier | undefined): boolean => tier === 'human' || tier === 'deny';

/** Holds every effect of a call against every rule. The strictest finding wins, and a rule denies at most once. */
export async function judge<F extends CallFacts>(rules: ReadonlyArray<Rule<F>>, facts: F): Promise<Verdict> {
  const findings: RuleFinding[] = [];
  const denying = new Set<Rule>();
  for (const effect of facts.effects) {
    timeLeft();
    const settings = facts.settingsAt(pathOf(effect));
    if (effect.kind === 'run') findings.push(...matchCommandRules(effect, facts));
    for (const rule of rules) {
      const applies = typeof rule.on === 'string' ? rule.on === effect.kind : rule.on.includes(effect.kind);
      if (!applies || denying.has(rule) || (facts.actor.kind === 'person' && !rule.people)) continue;
      const tier = tierInForce(rule, settings);
      const finding = tier && (await rule.check(effect, facts));
      if (!tier || !finding) continue;
      findings.push({ rule: rule.id, tier, title: rule.title, ...finding });
      if (isDenial(tier)) denying.add(rule);
    }
  }
  findings.sort((a, b) => TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier));
  return { tier: findings[0]?.tier ?? (facts.effects.some(isChange) ? 'log' : undefined), findings };
}
