// Takes back the renames of a command. After `mv A B`, restoring B alone would remove the only A.
import { entryOf } from '../../support/files.ts';
import { isInside } from '../../support/paths.ts';
import type { Move } from './store.ts';

const overlap = (one: string, other: string): boolean => isInside(one, other) || isInside(other, one);

/** Where the entry is now that will be at a path after these moves. Undefined if they leave the path empty. */
export function placeBefore(file: string, moves: readonly Move[]): string | undefined {
  let place = file;
  for (const { from, to } of moves.toReversed()) {
    if (isInside(place, to)) place = from + place.slice(to.length);
    else if (isInside(place, from)) return undefined;
  }
  return place;
}

/** The moves that clear the paths to be restored, by putting what is there back where it came from. */
export function movesBack(moves: readonly Move[], restored: readonly string[]): Move[] {
  const needed: Move[] = [];
  for (const move of moves) {
    const isInTheWay = (file: string): boolean => overlap(file, move.to);
    if (move.isRefilled || restored.some(isInTheWay) || needed.some(({ from }) => isInTheWay(from))) needed.push(move);
  }
  const back: Move[] = [];
  const exists = (file: string): boolean => entryOf(placeBefore(file, back) ?? '') !== undefined;
  // If the old name is taken, the move never ran, or something new has come.
  for (const { from, to, isRefilled } of needed.reverse())
    if (exists(to) && (isRefilled || !exists(from))) back.push({ from: to, to: from });
  return back;
}
