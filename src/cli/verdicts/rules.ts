// The rules in force for one repo or context.

import type { Example, Tier } from '../../core/rule.ts';
import { tierInForce } from '../../core/rule.ts';
import { builtInRule, RULES } from '../../guards/index.ts';
import { settingsFor } from '../../registry/lookup.ts';
import type { Registry } from '../../registry/types.ts';
import { CtxError } from '../../support/errors.ts';
import { matchesWildcard } from '../../support/patterns.ts';
import { chalk, paintTier, TIER_MEANINGS } from '../ui/colour.ts';
import { fieldList, paragraph, wrap } from '../ui/layout.ts';
import { cell, table } from '../ui/table.ts';
import { didYouMean } from '../ui/usage.ts';
import { shownExample } from './examples.ts';
import { capitalized, listField, sections } from './findings.ts';
import { settingBehind, type Where } from './registry-lines.ts';

export interface RuleInForce {
  id: string;
  tier: Tier | 'off';
  /** Null for a rule of the user's own. */
  defaultTier: Tier | 'off' | null;
  /** The level of the registry that chose the tier: `repo`, `context`, `top` or `preset`. */
  setBy: string | null;
  title: string;
  /** For a rule of the user's own. */
  commands?: string[];
  instead?: string;
}

const MIN_TITLE_WIDTH = 30;

/** A pattern is an id, a family such as `boundary`, or a wildcard. */
export const matchesRule = (id: string, pattern: string): boolean =>
  matchesWildcard(id, pattern) || id.startsWith(`${pattern}.`);

export const unknownRule = (typed: string, ids: readonly string[]): CtxError =>
  new CtxError(`No rule is named "${typed}". ${didYouMean(typed, ids) ?? 'ctx rules lists them.'}`);

export function rulesInForce(registry: Registry, where: Where): RuleInForce[] {
  const settings = settingsFor(registry, where);
  const setBy = (id: string): string | null => settingBehind(registry, where, id)?.level ?? null;
  const builtIn = RULES.map(
    (rule): RuleInForce => ({
      id: rule.id,
      tier: tierInForce(rule, settings) ?? 'off',
      defaultTier: rule.strictOnly ? 'off' : rule.tier,
      setBy: setBy(rule.id),
      title: rule.title,
    }),
  );
  const own = Object.entries(settings.rules).flatMap(([id, rule]): RuleInForce[] => {
    if (typeof rule === 'string') return [];
    const { tier = 'deny', reason: title, command, instead } = rule;
    return [{ id, tier, defaultTier: null, setBy: setBy(id), title, commands: [command].flat(), instead }];
  });
  return [...builtIn.sort((a, b) => a.id.localeCompare(b.id)), ...own];
}

export function formatRules(rules: readonly RuleInForce[], width: number): string {
  const idWidth = Math.max(...rules.map(({ id }) => id.length));
  const titleWidth = Math.max(MIN_TITLE_WIDTH, width - idWidth - 'snapshot*'.length - 4);
  const rows = rules.flatMap(({ id, tier, setBy, title }) =>
    wrap(cell(title), titleWidth).map((line, index) =>
      index ? ['', '', line] : [cell(id), paintTier(tier, setBy ? `${tier}*` : tier), line],
    ),
  );
  const note = rules.some(({ setBy }) => setBy) ? '* set in the registry. ' : '';
  return sections(
    table([['RULE', 'TIER', 'ABOUT'].map((title) => chalk.dim(title)), ...rows]),
    chalk.dim(`${note}ctx rules ID shows a rule with its examples.`),
  );
}

function exampleLine(example: Example): string {
  const { call, conditions } = shownExample(example);
  const notes = conditions.map(({ lead, code }) => (code ? `${lead} ${code}` : lead));
  return notes.length ? `${call} (${notes.join(', ')})` : call;
}

/** The examples play in the demo's world, whose names could be mistaken for the user's other contexts. */
export function formatRule(rule: RuleInForce, withExamples: boolean): string {
  const { id, tier, defaultTier, setBy, title, commands = [], instead } = rule;
  const { stops = [], passes = [], people, strictOnly } = builtInRule(id) ?? {};
  const origin = setBy === 'preset' ? 'the strict preset' : `rules, at ${setBy} level`;
  const fields = fieldList([
    ['about', capitalized(title)],
    [
      'tier',
      tier === 'off' ? `off${strictOnly ? '; the strict preset turns it on' : ''}` : `${tier}: ${TIER_MEANINGS[tier]}`,
    ],
    ['set by', setBy ? `${origin}${defaultTier ? `; the default is ${defaultTier}` : ''}` : undefined],
    ['holds for', people ? 'agents, and your own git commands' : 'agents'],
    ...listField('commands', commands),
    ['instead', instead],
    ...(withExamples
      ? [...listField('catches', stops.map(exampleLine)), ...listField('passes', passes.map(exampleLine))]
      : []),
  ]);
  return `${paragraph(chalk.bold(cell(id)))}\n${fields}`;
}
