import os from 'node:os';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { grantsInForce, pausedUntil, startPause, storeGrant } from '../../src/state/grants.ts';
import { writeState } from '../../src/state/store.ts';
import { useWorld } from '../support/world.ts';

const HOUR = 3_600_000;
const world = useWorld({ empty: true });
const setClock = (now) => vi.useFakeTimers({ toFake: ['Date'], now });
const running = () => [pausedUntil(world.host()) !== undefined, grantsInForce(world.host()).length > 0];

function startBoth() {
  const until = new Date(Date.now() + HOUR);
  startPause(world.host(), until);
  storeGrant(world.host(), { denial: 1, fingerprint: 'a', until: until.toISOString(), once: false });
  expect(running()).toEqual([true, true]);
}

beforeEach(() => world.reset());
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

it('ends for good what began under a clock that was ahead', () => {
  const ahead = Date.now() + 5 * HOUR;
  setClock(ahead);
  startBoth();
  vi.useRealTimers();
  expect(running()).toEqual([false, false]);
  setClock(ahead);
  expect(running()).toEqual([false, false]);
});

it('ends on time when the clock is set back meanwhile', () => {
  startBoth();
  vi.spyOn(os, 'uptime').mockReturnValue(os.uptime() + 2 * 3600);
  expect(running()).toEqual([false, false]);
});

it.each([
  [23, true],
  [25, false],
])('holds a pause of 0.1.0 with %i hours left to the cap', (hours, holds) => {
  writeState(world.host(), 'pause.json', { until: new Date(Date.now() + hours * HOUR).toISOString() });
  expect(running()[0]).toBe(holds);
});
