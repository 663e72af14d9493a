// Names what a snapshot does not hold.
import path from 'node:path';
import type { GitSalvage, Salvage } from '../../core/effects/loss.ts';

const MAX_NAMES = 50;

export const namesIn = ({ root, staged, refs }: GitSalvage): string[] => [
  ...staged.map(({ name }) => `${root}/${name}`),
  ...refs.map(({ name }) => name),
];

/** A long list gives way to the folders that hold its deepest files, until it is short. */
export function briefly(all: readonly string[]): string[] {
  let names = [...new Set(all)];
  const depthOf = (name: string): number => (path.isAbsolute(name) ? name.split('/').length : 0);
  for (let depth = names.reduce((most, name) => Math.max(most, depthOf(name)), 0); depth > 2; depth--) {
    if (names.length <= MAX_NAMES) break;
    names = [...new Set(names.map((name) => (depthOf(name) === depth ? path.dirname(name) : name)))];
  }
  return names;
}

export const everythingIn = (salvage: readonly Salvage[]): string[] =>
  briefly(
    salvage.flatMap(({ files, spare, leftOut = [], git }) => [
      ...files,
      ...spare,
      ...leftOut,
      ...(git ? namesIn(git) : []),
    ]),
  );
