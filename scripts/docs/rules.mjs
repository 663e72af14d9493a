// The rule reference, from the rules themselves.
import { loadSource } from '../load-source.mjs';

const { RULES } = loadSource('src/guards/index.ts');
const { shownExample } = loadSource('src/cli/verdicts/examples.ts');
const { findTokens } = loadSource('src/scan/tokens/find.ts');
const { replaceSpans } = loadSource('src/scan/spans.ts');

function exampleLines(example) {
  const { call, conditions } = shownExample(example);
  const notes = conditions.map(({ lead, code }) => `# ${lead}${code ? `: ${code.replaceAll('\n', '\n#   ')}` : ''}`);
  if (notes.length === 0) return [call];
  return ['', ...notes, call, ''];
}

/** Plain examples come first, so that a condition stands only above the one that it belongs to. */
function exampleBlock(examples) {
  const lines = examples.map(exampleLines).sort((a, b) => Math.sign(a.length - 1) - Math.sign(b.length - 1));
  return ['```sh', lines.flat().join('\n').replaceAll('\n\n\n', '\n\n').trim(), '```'].join('\n');
}

const remarks = ({ strictOnly, people }) => [strictOnly && 'strict only', people && 'also your own git commands'];
const CAUGHT = { human: 'Hands over', deny: 'Stops', snapshot: 'Saves first', log: 'Logs' };

function section(rule) {
  const { id, tier, title, stops, passes } = rule;
  const about = [`tier \`${tier}\``, ...remarks(rule)].filter(Boolean).join('; ');
  return [
    `### ${id}`,
    `${title[0].toUpperCase()}${title.slice(1)} (${about}). ${CAUGHT[tier]}:`,
    exampleBlock(stops),
    'Passes:',
    exampleBlock(passes),
  ].join('\n\n');
}

const rules = RULES.toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
const row = ({ id, tier, title, strictOnly }) =>
  `| [\`${id}\`](#${id.replaceAll('.', '')}) | ${tier}${strictOnly ? ' (strict only)' : ''} | ${title} |`;
const overview = ['| rule | tier | about |', '|---|---|---|', ...rules.map(row)].join('\n');
const reference = [overview, ...rules.map(section)].join('\n\n');

// Examples assemble their made-up tokens at run time, so that no file holds one.
export const ruleReference = replaceSpans(reference, await findTokens(reference, { form: 'file' }), '<token>');
