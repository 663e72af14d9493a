// Keeps the includes in step with what happens between two runs of ctx install.

import type { Checkout } from '../../git/checkout.ts';
import { type LoadedRegistry, registryFile } from '../../registry/load.ts';
import type { Registry } from '../../registry/types.ts';
import { noteFolders } from '../../state/noted-folders.ts';
import { statePath } from '../../state/store.ts';
import { statOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { hasConfigHooks } from '../git/layout.ts';
import { mendCheckout } from '../git/mend.ts';
import { CONTEXTS_RECORD, readContextsRecord, readMachineRecord } from '../records.ts';
import { applyStep } from '../step.ts';
import { planWireContexts } from './plan.ts';

function refresh(host: Host, registry: Registry): void {
  const launcher = readMachineRecord(host)?.launcher;
  if (!launcher || !readContextsRecord(host)) return;
  for (const step of planWireContexts(host, registry, { launcher, configHooks: hasConfigHooks(host) }))
    applyStep(host, step);
}

/** For after an edit of the registry by hand. Only the registry that ctx was installed with counts. */
export function followRegistry(host: Host, { status, file, registry }: LoadedRegistry): void {
  const env = readMachineRecord(host)?.launcher.env;
  const isNewer = (statOf(file)?.ctimeMs ?? 0) > (statOf(statePath(host, CONTEXTS_RECORD))?.mtimeMs ?? Infinity);
  if (status === 'valid' && isNewer && env && registryFile({ ...host, env }) === file) refresh(host, registry);
}

/** Gives a clone hooks of its own, as a registered repo has them, so that it can have a hook manager too. */
export function wireClone(host: Host, registry: Registry, checkout: Checkout): void {
  if (!readMachineRecord(host)) return;
  mendCheckout(host, checkout);
  noteFolders(host, 'clones', [checkout.root]);
  refresh(host, registry);
}
