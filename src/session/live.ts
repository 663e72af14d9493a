// Which agent sessions are at work now.
import { listPins, type Pin, readPin, updatePin } from '../state/pins.ts';
import type { Host } from '../support/host.ts';

/** A client that crashes, or has no hook for it, never says that a session has ended. */
const LIVE_FOR_MS = 30 * 60_000;

/** The sessions that have called lately and have not ended, the latest first. */
export const liveSessions = (host: Host): Array<Pin & { lastSeen: Date }> =>
  listPins(host, LIVE_FOR_MS).filter(({ hasEnded }) => !hasEnded);

/** Its next call takes this back. */
export function endSession(host: Host, session: string): void {
  const pin = readPin(host, session);
  if (pin) updatePin(host, { ...pin, hasEnded: true });
}
