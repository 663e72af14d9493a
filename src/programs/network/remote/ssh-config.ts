import type { Call } from '../../../shell/call.ts';
import type { Options } from '../../../support/options.ts';
import { sshHostName } from '../../../support/ssh-config.ts';

/** The host that ssh would reach for `[user@]alias`. */
export function realHost(call: Call, address: string, options?: Options): string {
  const file = options?.value('-F');
  const overrides = { file: file && call.path(file), settings: options?.values('-o') };
  return sshHostName(call.host.home, address.replace(/^.*@/, ''), overrides);
}
