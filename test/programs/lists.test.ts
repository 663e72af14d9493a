import { expect, it } from 'vitest';
import { EVERYDAY_FAMILIES } from '../../src/programs/index.ts';
import { rareFamilies } from '../../src/programs/rare.ts';

const namesIn = (families) => families.flatMap(Object.keys).flatMap((names) => names.split(' '));

it('no everyday program has a reader on the list of rare ones, where it would never be called', () => {
  const everyday = namesIn(EVERYDAY_FAMILIES);
  expect(namesIn(rareFamilies()).filter((name) => everyday.includes(name))).toEqual([]);
});
