// Programs that take a small program of their own, and either print the result or edit files in place.

import { isKnown, SECRET, UNKNOWN } from '../../core/unknown.ts';
import type { Call, Programs, Reader } from '../../shell/call.ts';
import { derivedFrom, type Stream } from '../../shell/stream.ts';
import { parseOptions } from '../../support/options.ts';
import { variablesPrintedBy, variableText } from '../secret-output.ts';
import { harmless, hasOnly, mayHideOption } from '../understood.ts';
import { loadNamedPaths, rewrite } from '../unknown-program.ts';
import { isApples } from './apple.ts';
import { isPlainAwk, isPlainSed, MAX_SCRIPT_LENGTH } from './editor-scripts.ts';
import { someFieldsOf, someLinesOf } from './filters.ts';

const SUBSTITUTION = /(?<![a-z])s([/|#,@:!~])((?:\\.|(?!\1)[^\\\n])*)\1((?:\\.|(?!\1)[^\\\n])*)\1/g;
const INSERTION = /(?:^|[\d$/])\s*[aic](?:\\\n?|\s)(.*)/s;

/** Edits files by a sed or perl script, whose replacements are the new text. */
export function editInPlace(call: Call, files: readonly string[], script: string): string {
  const readable = script.slice(0, MAX_SCRIPT_LENGTH);
  const substitutions = [...readable.matchAll(SUBSTITUTION)];
  const text = substitutions.length ? substitutions.map((match) => match[3]).join('\n') : INSERTION.exec(readable)?.[1];
  const oldText = substitutions.map((match) => match[2]).join('\n');
  for (const file of files) call.write(file, 'edit', { text, oldText });
  return '';
}

const sed: Reader = (call) => {
  // BSD sed takes the backup suffix as a word of its own.
  const args = call.args.filter(
    (arg, index) => !(/^-\w*[iI]$/.test(call.args[index - 1] ?? '') && /^(\.[\w.-]+|~|_?bak)?$/.test(arg)),
  );
  const options = parseOptions(args, {
    valued: `-e -f --expression --file ${isApples(call) ? '' : '-l'}`,
    attached: '-i -I',
    flags: '--in-place --quiet --silent',
  });
  const hasScriptOption = options.has('-e', '-f', '--expression', '--file');
  const script = (hasScriptOption ? options.values('-e', '--expression') : options.operands.slice(0, 1)).join('\n');
  const files = options.operands.slice(hasScriptOption ? 0 : 1);
  const keepsBackup = options.values('-i', '--in-place').some(Boolean) || args.join('') !== call.args.join('');
  const isPlain = hasOnly(
    options,
    '-n -e -E -r -s -u -z -i --quiet --silent --expression --regexp-extended --in-place',
  );
  call.understood(isPlain && !keepsBackup && !mayHideOption(args) && isPlainSed(script));
  if (options.has('-i', '-I', '--in-place')) return editInPlace(call, files, script);
  const input = call.readInputs(files);
  return /^[\d,$]*[pdq]$/.test(script) ? someLinesOf(call, input) : derivedFrom(input);
};

const sd: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-f -n' });
  const [oldText, text, ...files] = options.operands;
  if (files.length === 0 || options.has('-p', '--preview')) return derivedFrom(call.readInputs(files));
  for (const file of files) call.write(file, 'edit', { text, oldText });
  return '';
};

const awk: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-F -v -f -i --field-separator --assign --file --include' });
  const program = options.has('-f', '--file') ? '' : (options.operands.shift() ?? '');
  const files = options.operands.filter((operand) => !/^\w+=/.test(operand));
  // Options end at the program, so the words after it may be anything.
  const leading = call.args.slice(0, call.args.indexOf(program));
  call.understood(hasOnly(options, '-F -v') && !mayHideOption(leading) && isPlainAwk(program));
  if (options.values('-i', '--include').includes('inplace')) return editInPlace(call, files, '');
  const withoutStrings = program.replace(/((?:>|system\()\s*)?"(?:\\.|[^"\\])*"?/g, (all, use) => (use ? all : '""'));
  for (const [, arrow, file = ''] of withoutStrings.matchAll(
    /\bprintf?\b[^;{}()>]{0,200}(>>?)\s*"([^"]+)"\s*(?:[;}]|$)/g,
  ))
    call.write(file, arrow === '>' ? 'replace' : 'append');
  for (const [, command = ''] of withoutStrings.matchAll(/\bsystem\(\s*"([^"]*)"\s*\)/g)) call.script(command);
  const input = call.readInputs(files);
  const variables = variablesPrintedBy(call, program);
  if (variables) return { ...input, text: variables.text };
  return /\{ *print \$(\d|NF) *\}$/.test(program) && !options.has('-F')
    ? someFieldsOf(call, input)
    : derivedFrom(input);
};

/** A string, which is passed over, or the environment, of which `keys` shows nothing. */
const JQ_VARIABLE = /("(?:\\.|[^"\\])*"?)|(?<![\w.$])(?:env|\$ENV)\b(?:\.(\w+)|(?! *(?:[:([.]|\| *keys)))/g;
const NAMED_VALUE = /^--(arg|argjson|slurpfile|rawfile)$/;

/** jq and yq. Values given with `--arg` are taken to be in the output, which is often a request's body. */
const query: Reader = (call): Stream | string => {
  const { args } = call;
  const isNamedValue = (index: number): boolean => NAMED_VALUE.test(args[index] ?? '');
  const values = args.flatMap((option, index) => {
    if (!isNamedValue(index)) return [];
    const value = args[index + 2] ?? '';
    return option.endsWith('file') ? call.read(value) : { text: () => value, files: [] };
  });
  const rest = args.filter((_, index) => ![0, 1, 2].some((back) => isNamedValue(index - back)));
  const options = parseOptions(rest, { valued: '-f -o -p -I --from-file --indent --output-format' });
  const operands = options.operands.slice(/^(e|eval|ea|eval-all)$/.test(options.operands[0] ?? '') ? 1 : 0);
  const isOnlyFile = call.name === 'yq' && operands.length === 1 && /\w\.ya?ml$/.test(operands[0] ?? '');
  const filter = options.has('-f', '--from-file') || isOnlyFile ? '' : (operands.shift() ?? '');
  if (options.has('-i', '--inplace', '--in-place')) return editInPlace(call, operands, '');
  const [file = '', other] = operands;
  if (call.name === 'jq' && file && !other && args.at(-1) === file && args.every(isKnown))
    return derivedFrom(call.read(file, 'show', { through: [['jq', ...args.slice(0, -1)]] }));
  if (!options.has('-n', '--null-input')) return derivedFrom(call.readInputs(options.has('--args') ? [] : operands));
  // It matters which field a secret goes into.
  const secrets = args.flatMap((name, index) =>
    isNamedValue(index - 1) && args[index + 1] === SECRET ? `$${name}` : [],
  );
  const placed = filter
    .replace(JQ_VARIABLE, (all, text?: string, name?: string) => (text ? all : variableText(call, name)))
    .replace(/\$\w+/g, (name) => (secrets.includes(name) ? SECRET : name));
  const others = (): string[] =>
    values.map((value) => value.text()).filter((text) => text !== SECRET || placed === filter);
  return {
    text: () => [UNKNOWN, placed, ...others()].join('\n'),
    files: values.flatMap((value) => value.files),
  };
};

const editor: Reader = (call) =>
  editInPlace(
    call,
    parseOptions(call.args, { valued: '-c -u -S --cmd' }).operands.filter((file) => file[0] !== '+'),
    '',
  );

const astGrep: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-p -r -l -c --pattern --rewrite --lang --config --rule' });
  const files = options.operands.slice(/^(run|scan)$/.test(options.operands[0] ?? '') ? 1 : 0);
  if (options.has('-U', '--update-all')) rewrite(call, files);
  loadNamedPaths(call);
};

export const editorPrograms: Programs = {
  'sed gsed': sed,
  sd,
  'ast-grep': astGrep,
  'awk gawk mawk nawk': awk,
  ...harmless({ jq: query }),
  'yq gojq': query,
  'ed ex vi vim nvim nano dos2unix unix2dos': editor,
};
