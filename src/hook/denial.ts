import { isDenial } from '../core/judge.ts';
import type { RuleFinding } from '../core/rule.ts';
import type { Facts } from '../guards/index.ts';
import { printable } from '../support/text.ts';

const MAX_SHOWN = 3;

const HAND_OVER =
  "This is the user's decision. Give them the command with three lines: what it does, what a failure would mean, and whether it can be undone. Add your advice.";

/** The text of a denial. A model is told of no other context; a person is told everything. */
export function denialMessage(findings: readonly RuleFinding[], id: number | undefined, facts: Facts): string {
  const { kind, scope } = facts.actor;
  const denying = findings.filter(({ tier }) => isDenial(tier));
  // Where the boundary is crossed, the other rules would only describe what lies behind it.
  const crossing = kind === 'agent' ? denying.find(({ rule }) => rule.startsWith('boundary.')) : undefined;
  const shown = crossing ? [crossing] : denying.slice(0, MAX_SHOWN);
  const lines = shown.flatMap(({ title, rule, why, detail, instead }, index) => [
    `${index ? 'Also' : 'ctx blocked'}: ${title} (${rule}${id && !index ? `, #${id}` : ''})`,
    `Why: ${why}${kind === 'person' && detail ? ` ${detail}` : ''}`,
    `Instead: ${instead}`,
  ]);
  if (kind === 'person')
    return printable([...lines, ...(id ? [`To let it through once: ctx allow ${id}`] : [])].join('\n'));
  if (shown[0]?.tier === 'human') lines.push(HAND_OVER);
  lines.push(`Do not try another tool or path.${id ? ` If the user wants this, they can run: ctx allow ${id}` : ''}`);
  return printable(facts.scanner().maskNames(lines.join('\n'), { context: scope.context }));
}
