import type { Checkout } from '../git/checkout.ts';
import { attempt } from '../support/errors.ts';
import type { Host } from '../support/host.ts';
import { checkoutHealth, wasInstalled } from './git/health.ts';
import { mendCheckout } from './git/mend.ts';

/**
 * For the agent hook, before a commit or push. Puts back git hooks that a hook manager has displaced, and returns a
 * warning for the user if it cannot. The warning names no path, since the model may see it.
 */
export function checkGitWiring(host: Host, checkout: Checkout): string | undefined {
  if (checkoutHealth(host, checkout) !== 'displaced') return undefined;
  const mending = { ...host, gitSettings: undefined };
  attempt(() => mendCheckout(mending, checkout));
  if (checkoutHealth(mending, checkout) === 'ok') return undefined;
  return "Git no longer runs ctx's hooks in this repo. Run ctx doctor to see why.";
}

export function hasGitHooks(host: Host, checkout: Checkout): boolean {
  return wasInstalled(host, checkout);
}
