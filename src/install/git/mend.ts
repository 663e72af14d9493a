import type { Checkout } from '../../git/checkout.ts';
import type { Host } from '../../support/host.ts';
import { currentLauncher } from '../launcher.ts';
import { readMachineRecord, readRepoRecord } from '../records.ts';
import { applyStep } from '../step.ts';
import { hasConfigHooks } from './layout.ts';
import { planWireCheckout } from './plan.ts';

/** Wires a checkout again as `ctx install` last did. That removes nothing of anyone else's. */
export function mendCheckout(host: Host, checkout: Checkout): void {
  const launcher = readMachineRecord(host)?.launcher ?? currentLauncher(host);
  const main = readRepoRecord(host, checkout)?.checkout ?? checkout;
  applyStep(host, planWireCheckout(host, main.root, main, { launcher, configHooks: hasConfigHooks(host) }));
}
