// Which branch a session takes itself to be on.
import type { Checkout } from '../git/checkout.ts';
import type { Host } from '../support/host.ts';
import { ANY_BRANCH, type CallRecord, callsOf, noteCall, visitTo } from './calls.ts';
import { liveSessions } from './live.ts';

/** The branches that would be no news. A switch may fail, so it adds one. Empty if the session has not been there. */
export function expectedBranches(calls: readonly CallRecord[], root: string): string[] {
  let expected: string[] = [];
  for (const { visits } of calls) {
    const visit = visits?.[root];
    if (!visit) continue;
    const { branch, switchesTo = [] } = visit;
    if (visit.isKnown || isExpected(branch, expected)) expected = [branch];
    expected.push(...switchesTo);
  }
  return expected;
}

export const isExpected = (branch: string, expected: readonly string[]): boolean =>
  expected.length === 0 || expected.includes(branch) || expected.includes(ANY_BRANCH);

/** Notes that the session has been told which branch is checked out, or has chosen it. */
export const noteBranchKnown = (host: Host, session: string, checkout: Checkout): void =>
  noteCall(host, session, { visits: { [checkout.root]: { ...visitTo(host, checkout), isKnown: true } } });

/** Takes the last switch for the session's own, unless another live session has asked for that branch. */
export function claimSwitch(host: Host, session: string, checkout: Checkout): void {
  const { branch } = visitTo(host, checkout);
  const hasAskedFor = (other: string): boolean =>
    callsOf(host, other).some(({ visits }) => visits?.[checkout.root]?.switchesTo?.includes(branch));
  if (!liveSessions(host).some((other) => other.session !== session && hasAskedFor(other.session)))
    noteBranchKnown(host, session, checkout);
}
