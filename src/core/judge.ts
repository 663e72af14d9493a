import { matchCommandRules } from '../guards/command-rules.ts';
import type { Facts } from '../guards/facts.ts';
import { RULES } from '../guards/index.ts';
import { TIERS, type Tier } from '../registry/types.ts';
import { timeLeft } from '../support/deadline.ts';
import { type Effect, isChange, pathOf } from './effects/index.ts';
import { type Finding, tierInForce } from './rule.ts';

export interface RuleFinding extends Finding {
  rule: string;
  tier: Tier;
  title: string;
}

export interface Verdict {
  /** Undefined for a plain read. */
  tier?: Tier;
  /** Strictest first. */
  findings: RuleFinding[];
}

export const isDenial = (tier: Tier | undefined): boolean => tier === 'human' || tier === 'deny';

async function findingsOf(effect: Effect, facts: Facts, denying: Set<string>): Promise<RuleFinding[]> {
  const settings = facts.settingsAt(pathOf(effect));
  const findings = effect.kind === 'run' ? matchCommandRules(effect, facts) : [];
  for (const rule of RULES) {
    const applies = typeof rule.on === 'string' ? rule.on === effect.kind : rule.on.includes(effect.kind);
    if (!applies || denying.has(rule.id) || (facts.actor.kind === 'person' && !rule.people)) continue;
    const tier = tierInForce(rule, settings);
    const finding = tier && (await rule.check(effect, facts));
    if (!tier || !finding) continue;
    findings.push({ rule: rule.id, tier, title: rule.title, ...finding });
    if (isDenial(tier)) denying.add(rule.id);
  }
  return findings;
}

/** Holds every effect of a call against every rule. The strictest finding wins. */
export async function judge(facts: Facts): Promise<Verdict> {
  const findings: RuleFinding[] = [];
  const denying = new Set<string>();
  for (const effect of facts.effects) {
    timeLeft();
    findings.push(...(await findingsOf(effect, facts, denying)));
  }
  findings.sort((a, b) => TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier));
  return { tier: findings[0]?.tier ?? (facts.effects.some(isChange) ? 'log' : undefined), findings };
}
