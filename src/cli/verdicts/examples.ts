// A rule's examples, as `ctx rules ID` and the rule reference show them.
import type { Example } from '../../core/rule.ts';

export interface ShownExample {
  call: string;
  /** Each reads "LEAD `code`", or just "LEAD". */
  conditions: Array<{ lead: string; code?: string }>;
}

function toolCallText(tool: string, input: Record<string, unknown>): string {
  const given = Object.entries(input).filter(([, value]) => value !== '');
  const [only, ...others] = given.map(([, value]) => value);
  const isPlain = typeof only === 'string' && others.length === 0;
  return `${tool}(${isPlain ? only : JSON.stringify(Object.fromEntries(given))})`;
}

export function shownExample(example: Example): ShownExample {
  if (typeof example === 'string') return { call: example, conditions: [] };
  const { call, from, given, subagent, beside, besideIn, repo, context } = example;
  return {
    call: typeof call === 'string' ? call : toolCallText(...call),
    conditions: [
      ...(subagent ? [{ lead: 'from a subagent' }] : []),
      ...(from ? [{ lead: 'started in', code: from }] : []),
      ...(repo ? [{ lead: 'with', code: JSON.stringify(repo).slice(1, -1) }] : []),
      ...(context ? [{ lead: 'in a context with', code: JSON.stringify(context).slice(1, -1) }] : []),
      ...(given ? [{ lead: 'after', code: given }] : []),
      ...(besideIn ? [{ lead: 'with another session in', code: besideIn }] : []),
      ...(beside && !besideIn ? [{ lead: 'after another session ran', code: beside }] : []),
    ],
  };
}
