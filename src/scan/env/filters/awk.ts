// An awk program is not run. It is taken to show each field that it mentions, on each line that it may select.
import { parseOptions } from '../../../support/options.ts';
import { escapeRegExp } from '../../../support/patterns.ts';
import { type FilterModel, type MarkedText, regExpSource, splitAt } from './lines.ts';
import { substituted } from './sed.ts';

const LITERAL = /"(?:\\.|[^"\\])*"|(?<=^|[~(,!&|{};\s])\/(?:\\.|[^/\\])+\//g;
const TEST = /^(?:(!)?\s*|\$(\d)\s*(!)?~\s*)\/((?:\\.|[^/\\])+)\/$|^\$(\d)\s*([!=])=\s*"([^"\\]*)"$/;
/** A field that is only measured or compared. */
const UNSHOWN = /\blength\(\$\d\)|\$\d\s*(?:[!=]=|!?~)\s*""|(?<=\(\s*)\$\d\s*(?=\?)|\bif\s*\(\$\d\)/g;
const WHOLE_LINE =
  /\$(?![1-9]\b)|\bg?sub\b|\bprint\s*(?:[;}>|\n]|$)|(?:^|\})[^{}]*[^{}\s;][^{}]*$|(?:^|\})\s*[^{}\s;][^{}]*[;\n][^{}]*\{/;
/** A body that changes the whole line and prints it. */
const MASKING =
  /^\{\s*(g?)sub\(\s*\/((?:\\.|[^/\\])+)\/\s*,\s*"([^"\\]*)"\s*(?:,\s*\$0\s*)?\)[\s;]*(?:(?:\}\s*\{\s*)?print(?:\s*\$0)?[\s;]*\}|\}\s*1)\s*$/;

/** False only if the condition surely leaves the line out. */
function maySelect(condition: string, field: (number: number) => MarkedText | undefined): boolean {
  if (/[()?,]/.test(condition.replace(LITERAL, ''))) return true;
  const mayHold = (test: string): boolean => {
    const [all, not, matched = '0', differs, pattern, compared, operator, text] = TEST.exec(test.trim()) ?? [];
    const value = field(Number(compared ?? matched))?.text ?? '';
    if (!all) return true;
    if (pattern === undefined) return (value === text) === (operator === '=');
    return new RegExp(regExpSource(pattern, 'extended'), 's').test(value) !== Boolean(not ?? differs);
  };
  return condition.split('||').some((alternative) => alternative.split('&&').every(mayHold));
}

export const awk: FilterModel = (args, input) => {
  const options = parseOptions(args, { valued: '-F -v' });
  const [typed = '', ...files] = options.operands;
  const [opening = '', ownSeparator] =
    /^\s*BEGIN\s*\{\s*(?:OFS\s*=\s*)?FS\s*=\s*(?:OFS\s*=\s*)?"([^"\\]+)"[\s;]*\}/.exec(typed) ?? [];
  const program = typed.slice(opening.length);
  const code = program.replace(LITERAL, (literal) => `"${' '.repeat(literal.length - 2)}"`);
  const readsOtherwise = /\b(FS|RS|FPAT|FIELDWIDTHS|IGNORECASE|getline|ARGV|system)\b/.test(code);
  const hasOtherOption = options.list.some(({ name, value }) => name !== '-F' && !value?.startsWith('OFS='));
  if (readsOtherwise || hasOtherOption || files.some((file) => /^\w+=/.test(file))) {
    return undefined;
  }
  const given = ownSeparator ?? options.value('-F') ?? ' ';
  const separator = given.length > 1 ? regExpSource(given, 'extended') : escapeRegExp(given);
  const fieldsOf = (line: MarkedText): MarkedText[] => [
    line,
    ...(given === ' ' ? splitAt(line, /[ \t]+/).filter(({ text }) => text) : splitAt(line, new RegExp(separator))),
  ];

  const bodyAt = code.includes('{') ? code.indexOf('{') : code.length;
  const [masking, everywhere, pattern = '', text = ''] = MASKING.exec(program.slice(bodyAt)) ?? [];
  const condition = program.slice(0, bodyAt).trim();
  // A second rule would print the lines that the condition leaves out.
  const hasOneRule = !/[;\n]/.test(code.slice(0, bodyAt)) && !/\}\s*\S/.test(code);
  if (masking && (!condition || hasOneRule)) {
    const matcher = new RegExp(regExpSource(pattern, 'extended'), 'dgs');
    const lines = input.lines
      .filter((line) => maySelect(condition, (number) => fieldsOf(line)[number]))
      .map((line) => substituted(line, matcher, text, Boolean(everywhere)) ?? line);
    return { ...input, lines, isOrdered: false };
  }
  const isOneRule =
    /^(\{(?:[^{}]|\{[^{}]*\})*\})?\s*$/.test(code.slice(bodyAt)) && !/[;\n]/.test(code.slice(0, bodyAt).trimStart());
  const body = (isOneRule ? code.slice(bodyAt) || '{print}' : code).replace(/" *"/g, '""').replace(UNSHOWN, '0');
  const shown = WHOLE_LINE.test(body) ? [0] : Array.from(body.matchAll(/\$(\d)/g), ([, number]) => Number(number));
  const lines = input.lines
    .map(fieldsOf)
    .filter((fields) => !isOneRule || maySelect(program.slice(0, bodyAt), (number) => fields[number]))
    .flatMap((fields) => shown.flatMap((number) => fields[number] ?? []));
  return { ...input, lines, isOrdered: false, isFinal: !/^\{\s*print(\s*\$\d)?[\s;]*\}\s*$/.test(body) };
};
