import type { Checkout } from '../git/checkout.ts';
import type { Registry } from '../registry/types.ts';
import { attempt } from '../support/errors.ts';
import type { Host } from '../support/host.ts';
import { wireClone } from './contexts/follow.ts';
import { checkoutHealth, isCoveredByInclude, wasInstalled } from './git/health.ts';
import { mendCheckout } from './git/mend.ts';
import { readContextsRecord } from './records.ts';

/**
 * For the agent hook, before a commit or push. Puts back git hooks that a hook manager has displaced, and returns a
 * warning for the user if it cannot. The warning names no path, since the model may see it. A context's unregistered
 * repo comes with the registry, and gets hooks of its own if no include brings it any.
 */
export function checkGitWiring(host: Host, checkout: Checkout, unregisteredIn?: Registry): string | undefined {
  const health = checkoutHealth(host, checkout);
  const isUnwiredClone = health === 'not-installed' && unregisteredIn && readContextsRecord(host);
  if (health !== 'displaced' && !isUnwiredClone) return undefined;
  const mending = { ...host, gitSettings: undefined };
  attempt(() => (isUnwiredClone ? wireClone(mending, unregisteredIn, checkout) : mendCheckout(mending, checkout)));
  if (checkoutHealth(mending, checkout) === 'ok') return undefined;
  return "Git no longer runs ctx's hooks in this repo. Run ctx doctor to see why.";
}

export function hasGitHooks(host: Host, checkout: Checkout): boolean {
  return wasInstalled(host, checkout) || isCoveredByInclude(host, checkout);
}
