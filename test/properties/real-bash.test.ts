// Generated lines really run in bash, in a scratch tree. Every path in them is relative and stays inside it.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isKnown, isLocated, knownPart } from '../../src/core/unknown.ts';
import { isInside, selfAndParents } from '../../src/support/paths.ts';
import { effectsOfLine } from '../support/effects.ts';
import { useWorld } from '../support/world.ts';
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

function expectPredicted(command) {
  const top = plantTree();
  const effects = effectsOfLine(world, command, top);
  const before = new Map(stateOf(top));
  world.run('bash', ['-c', command], { cwd: top });
  const after = new Map(stateOf(top));
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (each) => before.get(each) !== after.get(each),
  );
  const isFolder = (each) => !/\.\w+$/.test(each);
  expect(changed.filter((each) => !effects.some((effect) => covers(effect, each, isFolder(each))))).toEqual([]);
}

itHolds('every path that bash changes is among the predicted effects', 250, line, expectPredicted);

it.each(['rm b.log; touch ?.log', 'mv b.log lib; echo x | tee ?.log', 'grep -q x a.txt && rm b.log; cp ?.log new.txt'])(
  'a pattern may or may not match once the line has deleted its files: %s',
  expectPredicted,
);
