// Generated lines really run in bash and zsh, in a scratch tree. Every path in them is relative and stays inside it.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isKnown, isLocated, knownPart } from '../../src/core/unknown.ts';
import { isInside, selfAndParents } from '../../src/support/paths.ts';
import { effectsOfLine } from '../support/effects.ts';
import { isInstalled, useWorld } from '../support/world.ts';
import { itHolds, singleQuoted, text } from './support.ts';

const world = useWorld({ empty: true });
const FILES = ['a.txt', 'b.log', 'with space.txt', 'src/c.txt', 'src/deep/d.log', 'lib/e.txt', 'lib/src/f.txt'];

const file = fc.constantFrom(
  'a.txt',
  './b.log',
  '"with space.txt"',
  'with\\ space.txt',
  'src/c.txt',
  'src/../a.txt',
  'link/c.txt',
  'new.txt',
  'lib/new.log',
  "'e'.txt",
  'c.txt',
);
const folder = fc.constantFrom('src', 'lib/', './src/deep', 'link', 'fresh');
const files = fc.oneof(
  file,
  fc.constantFrom('*.txt', 'src/*', '?.log', '{a,new}.txt', '*/[ce].txt', 'lib/{e.txt,src/f.txt}', 'fresh/*'),
);
const filter = fc.constantFrom(
  '-name "*.txt"',
  '-type f',
  '-maxdepth 1 -name "?.*"',
  '-name deep -prune -o -type f',
  '-type f ! -name "*.log"',
);

const change = fc.oneof(
  text`echo x ${fc.constantFrom('>', '>>', '2>', '&>', '>|')} ${file}`,
  text`echo x | tee ${fc.constantFrom('', '-a')} ${files}`,
  text`${fc.constantFrom('rm', 'rm -f --', 'touch', 'chmod 700', 'truncate -s 1', 'sed -i s/a/b/', 'gzip -f')} ${files}`,
  text`${fc.constantFrom('rm -rf', 'mkdir -p', 'chmod -R g+w')} ${folder}`,
  text`${fc.constantFrom('cp', 'mv', 'cp -f')} ${files} ${fc.oneof(file, folder)}`,
  text`${fc.constantFrom('cp -r', 'mv')} ${folder} ${folder}`,
  text`sort -o ${file} ${file}`,
  text`dd if=${file} of=${file}`,
  text`ln -s src made && echo x > made/c.txt`,
  text`find ${folder} ${filter} ${fc.constantFrom('-exec rm {} +', '-exec chmod 600 {} \\;', '-print0 | xargs -0 rm -f')}`,
  text`for f in ${files}; do ${fc.constantFrom('rm "$f"', 'cp "$f" "$f.bak"', 'echo x > "${f%.txt}.out"')}; done`,
  text`{ f=${file}; ${fc.constantFrom('rm "$f"', 'touch "${f}2"', 'echo x > "$(dirname "$f")/made.txt"')}; }`,
  text`tar cf out.tar ${folder}`,
);

const { line } = fc.letrec((tie) => ({
  line: fc.oneof(
    { maxDepth: 2 },
    change,
    text`${tie('line')}${fc.constantFrom('; ', ' && ', ' || ', '\n')}${tie('line')}`,
    text`(cd ${fc.constantFrom('src', 'lib', 'link')} && { ${tie('line')}; })`,
    text`${fc.constantFrom('bash -c', 'eval', 'env A=1 timeout 9 bash -c')} ${tie('line').map(singleQuoted)}`,
    text`if [ -e ${file} ]; then ${tie('line')}; else ${tie('line')}; fi`,
    text`out=$( ${tie('line')} )`,
  ),
}));

function plantTree() {
  const top = world.path('~/tree');
  fs.rmSync(top, { recursive: true, force: true });
  for (const name of FILES) world.write(`${top}/${name}`, `a ${name}\n`);
  fs.symlinkSync('src', `${top}/link`);
  return top;
}

const stateOf = (top) =>
  fs.readdirSync(top, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(top, entry.name);
    const own = [file, `${fs.lstatSync(file).mode} ${entry.isFile() ? fs.readFileSync(file, 'hex') : ''}`];
    return [own, ...(entry.isDirectory() ? stateOf(file) : [])];
  });

function covers({ kind, path: target, recursive, select, how }: any, file, isFolder) {
  if ((kind !== 'write' && kind !== 'delete') || !isLocated(target)) return false;
  if (!isKnown(target)) return isInside(file, knownPart(target));
  if (file === target || (how === 'create' && isInside(target, file))) return true;
  if (!recursive || !isInside(file, target)) return false;
  return (
    !select ||
    [...selfAndParents(file)].some((each) => isInside(each, target) && select.matches(each, isFolder || each !== file))
  );
}

function expectPredicted(command, shell = 'bash') {
  const top = plantTree();
  const effects = effectsOfLine(world, command, top, shell);
  const before = new Map(stateOf(top));
  world.run(shell, ['-c', command], { cwd: top });
  const after = new Map(stateOf(top));
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (each) => before.get(each) !== after.get(each),
  );
  const isFolder = (each) => !/\.\w+$/.test(each);
  expect(changed.filter((each) => !effects.some((effect) => covers(effect, each, isFolder(each))))).toEqual([]);
  return { changed, effects };
}

itHolds('every path that bash changes is among the predicted effects', 250, line, expectPredicted);

it.each(['rm b.log; touch ?.log', 'mv b.log lib; echo x | tee ?.log', 'grep -q x a.txt && rm b.log; cp ?.log new.txt'])(
  'a pattern may or may not match once the line has deleted its files: %s',
  (command) => void expectPredicted(command),
);

const existing = fc.constantFrom('a.txt', 'b.log', '"with space.txt"', 'src/c.txt', 'src/deep/d.log', 'lib/e.txt');
const list = fc.uniqueArray(existing, { minLength: 3, maxLength: 3 }).map((names) => names.join(' '));
const ofArray = fc.constantFrom(
  ...['$a', '"$a"', '"${a[@]}"', '$a[1]', '"$a[-1]"', '${a[2]}', '$a[2,3]', '$a[$#a]', '${a[0]}', '${a:t}', '$a[1]:r'],
  ...['${^a}.bak', '${a%.txt}', '"${(@)a:r}"', '${(j:_:)a:t}', '${${a[2]:t}%.*}', '${a[1]:-none}', 'new$#a'],
);
const ofText = fc.constantFrom(
  ...[
    '$f',
    '${=f}',
    '$=f',
    '$f:r',
    '"${f:t}"',
    '${f:h}/made',
    '$f:t:r.out',
    '${f:e}',
    '${f:u:t}',
    '${f:a}',
    '${f:A:h}/made',
  ],
  ...['${(s: :)f}', '"${(f)$(echo $f)}"', '${f/.txt/.md}', '${g:-$f}', '$f[1]', '$(echo $f)'],
);
/** Each of these changes every file that it names, so nothing more may be predicted either. */
const zshChange = fc.oneof(
  text`a=(${list}); chmod 700 ${ofArray}; touch ${ofArray}`,
  text`f=${existing}; touch ${ofText}; chmod 700 ${ofText}`,
  text`echo x ${fc.constantFrom('>!', '>|', '>>!', '>>|', '&>', '&>!', '>&', '>&|', '2>!', '>made >')} ${existing}`,
  text`echo x > ${fc.constantFrom('*.txt', '{a,new}.txt', '(a|b).*')}`,
  text`for f ${fc.oneof(text`(${list})`, text`in ${list};`)} ${fc.constantFrom('rm $f', '{ rm $f }', 'do rm $f; done', 'true && rm $f', 'if true; then rm $f; fi')}${fc.constantFrom('; ', '\n', ' # note\n')}touch last`,
  text`foreach f (${list})\n  rm $f\nend`,
  text`repeat ${fc.constantFrom('0', '2')} ${fc.constantFrom('rm a.txt', '{ rm a.txt }', 'do rm a.txt; done')}; rm b.log`,
  text`cp =(echo x) ${existing}`,
  text`${fc.constantFrom('rm -f', 'noglob touch', 'setopt nullglob; rm', '=rm')} b.log ${fc.constantFrom('*.txt', '*.none', '*.txt(N)')} || rm lib/e.txt`,
  text`echo ${existing} | read f; rm $f`,
  text`echo | cd src; rm c.txt`,
  text`f='*.txt'; touch $f; chmod 700 $~f`,
  text`case x in (y) rm a.txt;; x|z) rm b.log;; esac; { rm src/c.txt } always { rm lib/e.txt }`,
);

describe.skipIf(!isInstalled('zsh'))('zsh', () => {
  itHolds('every path that it changes is among the predicted effects', 100, line, (each) =>
    expectPredicted(each, 'zsh'),
  );

  itHolds('its own forms are predicted exactly', 200, zshChange, (command) => {
    const { changed, effects } = expectPredicted(command, 'zsh');
    const existed = (each) => FILES.some((name) => each === world.path(`~/tree/${name}`));
    const predicted = effects.flatMap((each: any) =>
      each.kind === 'delete' || (each.kind === 'write' && each.how !== 'create') ? each.path : [],
    );
    // What follows `||` is always judged.
    const isSure = (each) => !(command.includes('||') && each.endsWith('e.txt'));
    expect(
      predicted.filter((each) => !isKnown(each) || (existed(each) && isSure(each) && !changed.includes(each))),
    ).toEqual([]);
  });

  it.each(['rm **/*.log', 'rm -r *(/)', 'rm -r src/**/*(.N)', 'rm -r *(.m-1)'])('%s', (command) => {
    expect(expectPredicted(command, 'zsh').changed).not.toEqual([]);
  });
});
