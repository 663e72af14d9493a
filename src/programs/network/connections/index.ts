// The hosts that the programs outside the everyday list would connect to. Their other effects are read elsewhere.
import type { Call, Programs } from '../../../shell/call.ts';
import { parseOptions } from '../../../support/options.ts';
import { connect } from '../../connect.ts';
import { databaseHosts } from './databases.ts';
import { fleetHosts } from './fleets.ts';
import { sshHosts } from './ssh.ts';

/** `readRequest` has the URLs. These options send a request to another machine than its URL names. */
function curlDetours(call: Call): void {
  const options = parseOptions(call.args, { valued: '-x --proxy --socks5 --socks5-hostname --resolve --connect-to' });
  for (const proxy of options.values('-x', '--proxy', '--socks5', '--socks5-hostname')) connect(call, proxy);
  for (const detour of options.values('--resolve', '--connect-to')) connect(call, detour.replace(/^[^:]*:[^:]*:/, ''));
}

/** Their operands are hosts, or ports, which nobody owns. */
function operandHosts(call: Call): void {
  const options = parseOptions(call.args, { valued: '-c -e -i -p -s -u -w -W' });
  if (!options.has('-l', '--listen', '-U')) for (const operand of options.operands) connect(call, operand);
}

function socat(call: Call): void {
  for (const arg of call.args) connect(call, /^(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?:([^,]+)/i.exec(arg)?.[1]);
}

/** A server that is named in a repo's address is judged with that repo. */
function forge(call: Call): void {
  const typed = parseOptions(call.args, { valued: '--hostname' }).value('--hostname');
  connect(call, typed ?? call.assigned.GH_HOST ?? call.assigned.GITLAB_HOST);
}

export const connectingFamilies = (): Programs[] => [
  databaseHosts,
  sshHosts,
  fleetHosts,
  {
    curl: curlDetours,
    'nc ncat netcat telnet ftp lftp ping ping6 traceroute mtr nmap': operandHosts,
    socat,
    openssl: (call) =>
      connect(call, parseOptions(call.args, { valued: '--connect', singleDash: true }).value('--connect')),
    'gh glab': forge,
  },
];
