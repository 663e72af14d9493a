// Every program that ctx knows. Several families may read one program, each for its own effects.

import type { Call, Programs, Reader } from '../shell/call.ts';
import { derivedFrom, type Stream, textStream } from '../shell/stream.ts';
import { guardPrograms } from './ctx.ts';
import { archivePrograms } from './files/archives.ts';
import { filePrograms } from './files/basic.ts';
import { editorPrograms } from './files/editors.ts';
import { filterPrograms } from './files/filters.ts';
import { findPrograms } from './files/find/index.ts';
import { formatterPrograms } from './files/formatters.ts';
import { keyPrograms } from './files/keys.ts';
import { listingPrograms } from './files/listing.ts';
import { outputPrograms } from './files/output.ts';
import { patchPrograms } from './files/patch.ts';
import { rsyncPrograms } from './files/rsync.ts';
import { searchPrograms } from './files/search.ts';
import { gitPrograms } from './git/index.ts';
import { swallowInput } from './habits.ts';
import { outwardFamilies } from './outward.ts';
import { nodePackagePrograms } from './packages/node.ts';
import { otherPackagePrograms } from './packages/others.ts';
import { interpreterPrograms } from './runners/interpreters.ts';
import { shellPrograms } from './runners/shells.ts';
import { readUnknownProgram } from './runners/unknown-program.ts';
import { wrapperPrograms } from './runners/wrappers.ts';

export const FAMILIES: readonly Programs[] = [
  outputPrograms,
  wrapperPrograms,
  filePrograms,
  archivePrograms,
  editorPrograms,
  filterPrograms,
  findPrograms,
  listingPrograms,
  patchPrograms,
  rsyncPrograms,
  searchPrograms,
  shellPrograms,
  keyPrograms,
  formatterPrograms,
  interpreterPrograms,
  nodePackagePrograms,
  otherPackagePrograms,
  gitPrograms,
  guardPrograms,
  ...outwardFamilies,
];

function readersOf(name: string, families: readonly Programs[]): Reader[] {
  // `python3.12` is `python`, and `mkfs.ext4` is `mkfs`.
  const plain = name.replace(/^(python|pypy|pip|ruby|perl|php)[\d.]+$|^(mkfs)\..+$/, '$1$2');
  const readers: Reader[] = [];
  for (const family of families) {
    for (const names in family) {
      if (names.includes(plain) && names.split(' ').includes(plain)) readers.push(family[names] as Reader);
    }
  }
  return readers;
}

/** Emits a program's effects and returns its output. `typed` is its name as it was written, with any folder. */
export function readProgram(call: Call, typed: string, families: readonly Programs[]): Stream {
  if (call.args.includes('--password-stdin')) swallowInput(call, call.commands.at(-1));
  const readers = readersOf(call.name, families);
  const outputs = readers.length ? readers.map((reader) => reader(call)) : [readUnknownProgram(call, typed)];
  const output = outputs.find((each) => each !== undefined);
  if (typeof output === 'string') return textStream(output);
  return output || derivedFrom(call.stdin);
}
