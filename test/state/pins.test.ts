import fs from 'node:fs';
import { expect, it } from 'vitest';
import { listPins, pruneSessions, sessionFile, updatePin } from '../../src/state/pins.ts';
import { statePath } from '../../src/state/store.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld({ empty: true });

it.each([
  ['goes after 90 idle days', [0, 80, 100], ['0', '80']],
  ['stays under a clock that has jumped a year ahead', [0, 365, 366], ['0', '365', '366']],
])('a session %s', (_, idleDays, kept) => {
  world.reset();
  const host = world.host();
  for (const days of idleDays) {
    const [session, at] = [String(days), new Date(Date.now() - days * 86_400_000)];
    updatePin(host, { session, agent: 'claude', launchDir: '/', startedAt: '', scope: { source: 'none' } });
    fs.utimesSync(statePath(host, sessionFile(session, 'pin.json')), at, at);
  }
  pruneSessions(host);
  expect(listPins(host).map(({ session }) => session)).toEqual(kept);
});
