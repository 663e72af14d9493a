// Programs that read files or standard input, and print something made from them.

import { changedText, isKnown, isMemberList, SECRET, UNKNOWN } from '../../core/unknown.ts';
import type { Call, Programs, Reader } from '../../shell/call.ts';
import { derivedFrom, type Stream } from '../../shell/stream.ts';
import { parseOptions } from '../../support/options.ts';
import { swallowInput } from '../habits.ts';
import { variableText } from '../secret-output.ts';
import { harmless, hasOnly, understoodUnless } from '../understood.ts';

/** The output of a filter that drops some lines. What is left of a list of files still lies where the list did. */
export function someLinesOf(call: Call, input: Stream): Stream {
  if (input.files.length > 0 || input.downloaded) return derivedFrom(input);
  const text = (): string => {
    const lines = input.text();
    if (isMemberList(lines)) return call.narrowed(lines);
    return lines.trim().includes('\n') ? lines.replace(/[^/\n]+\/?$/gm, UNKNOWN) : lines;
  };
  return { ...input, text };
}

/** The output of a filter that picks a column. Given a list of files, that is most likely their names. */
export function someFieldsOf(call: Call, input: Stream): Stream {
  const text = (): string => (isMemberList(input.text()) ? call.narrowed(input.text()) : changedText(input.text()));
  return input.files.length > 0 || input.downloaded ? derivedFrom(input) : { ...input, text };
}

const showing =
  (valued = ''): Reader =>
  (call) =>
    derivedFrom(call.readInputs(parseOptions(call.args, { valued }).operands));

/** Prints a count or a digest, and none of the content. */
const measuring: Reader = (call) => {
  const { operands } = parseOptions(call.args, { valued: '-a --algorithm' });
  if (operands.length === 0) swallowInput(call);
  call.readInputs(operands, 'load');
  return UNKNOWN;
};

const headOrTail: Reader = (call) =>
  someLinesOf(call, call.readInputs(parseOptions(call.args, { valued: '-n -c -s --lines --bytes --pid' }).operands));

function printedOrSaved(call: Call, output: Stream, file: string | undefined): Stream | string {
  if (file === undefined) return output;
  call.save(file, output);
  return '';
}

const sort: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-k -t -o -S -T --key --field-separator --output' });
  return printedOrSaved(call, call.readInputs(options.operands), options.value('-o', '--output'));
};

/** For a program that writes its second operand. A word that is not known may stand for both. */
const inputAndOutput =
  (valued: string, flags: string, filter: (input: Stream) => Stream): Reader =>
  (call) => {
    const options = parseOptions(call.args, { valued });
    const [input = '-', output] = options.operands;
    call.understood(hasOnly(options, `${valued} ${flags}`) && call.args.every(isKnown));
    return printedOrSaved(call, filter(call.read(input)), output);
  };

/** xxd's options are not getopt's: in `-ps` or `-cols 8`, only the first letter counts. */
const xxd: Reader = (call) => {
  const args = call.args.map((arg) => arg.replace(/^--?([a-z])[a-z]+$/, '-$1'));
  return inputAndOutput('-l -s -c -g -o -n -R', '-p -r -u -b -i -e -a', derivedFrom)(call.with(args));
};

const reordering: Reader = (call) => call.readInputs(parseOptions(call.args, { valued: '-n -s -i' }).operands);

const cut: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-d -f -c -b --delimiter --fields --characters' });
  const input = call.readInputs(options.operands);
  return options.value('-d', '--delimiter') === '/' ? derivedFrom(input) : someFieldsOf(call, input);
};

const base64: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-w -b -i -o --wrap --input --output' });
  const input = call.readInputs([...options.values('-i', '--input'), ...options.operands]);
  const decodesLiteral = options.has('-d', '-D', '--decode') && input.files.length === 0 && isKnown(input.text());
  if (decodesLiteral) return Buffer.from(input.text(), 'base64').toString();
  return printedOrSaved(call, derivedFrom(input), options.value('-o', '--output'));
};

const VARIABLE = /\$\{?(\w+)\}?/g;

/** An argument lists the only variables that it fills in. */
const envsubst: Reader = (call) => {
  const listed = Array.from(call.args.join(' ').matchAll(VARIABLE), ([, name]) => name);
  const isFilled = (name: string): boolean => listed.length === 0 || listed.includes(name);
  const filled = (all: string, name: string): string =>
    isFilled(name) && variableText(call, name) === SECRET ? SECRET : all;
  return { ...call.stdin, text: () => call.stdin.text().replace(VARIABLE, filled) };
};

const iconv: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-f -t -o --from-code --to-code --output' });
  return printedOrSaved(call, call.readInputs(options.operands), options.value('-o', '--output'));
};

const diff: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-U -C -I -x -X -W --exclude --label' });
  const use = options.has('-q', '--brief') ? 'load' : 'show';
  for (const file of options.operands) call.read(file, use, { recursive: options.has('-r', '--recursive') });
  return UNKNOWN;
};

const split: Reader = (call) => {
  const [input = '-', prefix = 'x'] = parseOptions(call.args, { valued: '-a -b -l -n -p -C' }).operands;
  call.read(input, 'copy');
  call.write(`${prefix}${UNKNOWN}`, 'generate');
};

export const filterPrograms: Programs = {
  ...harmless({
    'head tail': headOrTail,
    diff,
    tac: reordering,
    'zcat bzcat xzcat rev expand comm': showing(),
    od: showing('-N -t -A -j'),
    cut,
    'nl fold fmt pr paste column join': showing('-b -d -s -w -v -o'),
    'hexdump hd strings': showing('-n -s -t -e'),
    'wc cksum sum md5 md5sum shasum sha1sum sha256sum sha512sum b2sum cmp': measuring,
    tr: (call) => someLinesOf(call, call.stdin),
    envsubst,
  }),
  sort: understoodUnless(/^--(co|o(?!utput(=|$)))/, sort),
  uniq: inputAndOutput('-f -s -w', '-c -d -D -u -i -z --count', (input) => input),
  xxd,
  'base64 base32': understoodUnless(/^-\w*o|^--o/, base64),
  shuf: understoodUnless(/^-\w*o|^--o/, reordering),
  iconv,
  'colordiff sdiff diff3 delta difft': diff,
  split,
  'less more most view zless xmllint': showing(),
  'glow pygmentize highlight ccat lolcat csvlook unexpand colrm uuencode': showing('-l -f -O -P -s -w'),
  'bat batcat': showing('-l -r -H --language --line-range --style'),
};
