import type { Destination } from '../../../core/effects/outgoing.ts';
import type { Call } from '../../../shell/call.ts';
import type { Options } from '../../../support/options.ts';
import { sshHostName } from '../../../support/ssh-config.ts';

// The options that take a value.
export const SSH_VALUED = '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w';
export const SCP_VALUED = '-i -P -o -F -J -l -c -S -D -X';
export const SFTP_VALUED = `${SCP_VALUED} -b -B -R -s`;

/** The host that ssh would reach for `[user@]alias`. */
export function sshDestination(call: Call, address: string, options?: Options): Destination {
  const file = options?.value('-F');
  const overrides = { file: file && call.path(file), settings: options?.values('-o') };
  const alias = address.replace(/^.*@/, '').toLowerCase();
  return { type: 'host', host: sshHostName(call.host.home, alias, overrides), alias };
}
