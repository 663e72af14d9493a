// Programs that send their standard input to another machine.

import type { Destination } from '../../../core/effects/outgoing.ts';
import { UNKNOWN } from '../../../core/unknown.ts';
import type { Call, Programs } from '../../../shell/call.ts';
import type { Stream } from '../../../shell/stream.ts';
import { splitUrl } from '../../../support/hosts.ts';
import { parseOptions } from '../../../support/options.ts';
import { runElsewhere } from '../../elsewhere/index.ts';
import { downloadFrom, sendContent, sendText } from '../sending.ts';
import { SSH_VALUED, sshDestination } from './ssh-config.ts';

export const SSH_SYNTAX = { valued: SSH_VALUED, stopAtOperand: true };

function ssh(call: Call): Stream | string {
  const options = parseOptions(call.args, SSH_SYNTAX);
  const [address, ...rest] = options.operands;
  if (address === undefined || options.has('-G', '-V', '-Q', '-O', '-N')) return UNKNOWN;
  const alias = address.includes('://') ? splitUrl(address).host : address;
  const to = sshDestination(call, alias, options);
  // Options may also follow the host.
  const command = parseOptions(rest, SSH_SYNTAX).operands.join(' ');
  call.emit({
    kind: 'send',
    to,
    what: 'the remote command',
    form: 'message',
    text: `${alias}\n${command}`,
    signsIn: true,
  });
  if (!options.has('-n')) sendContent(call, to, call.stdin);
  return runElsewhere(call, 'server', command || 'sh');
}

const sshpass = (call: Call): Stream =>
  call.run(parseOptions(call.args, { valued: '-p -f -d -P', stopAtOperand: true }).operands);

function socket(call: Call): Stream | string {
  const options = parseOptions(call.args, { valued: '-p -s -w -i -q -x -X -I -O -T -W -e -c' });
  const [first = ''] = options.operands;
  const socatHost = call.args.map((arg) => /^(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?:([^:]+)/i.exec(arg)?.[1]);
  const host = (call.name === 'socat' ? socatHost.find(Boolean) : first)?.toLowerCase();
  if (!host || options.has('-l', '--listen', '-z', '-U', '-h')) return UNKNOWN;
  sendContent(call, { type: 'host', host, anonymous: true }, call.stdin);
  return downloadFrom(host);
}

function mail(call: Call): void {
  const options = parseOptions(call.args, { valued: '-s -a -A -c -b -r -f -F --subject --attach' });
  const attachments = options.values('-a', '-A', '--attach').filter((value) => !/^[\w-]+: /.test(value));
  for (const recipient of [...options.operands, ...options.values('-c', '-b')].filter((word) => word.includes('@'))) {
    const to: Destination = { type: 'host', host: splitUrl(recipient).host, anonymous: true };
    call.emit({ kind: 'post', to, summary: `mail to ${to.host}` });
    sendText(call, to, 'the subject', options.values('-s', '--subject').join('\n'));
    for (const file of [...attachments, '-']) sendContent(call, to, call.read(file, 'send'));
  }
}

export const connectionPrograms: Programs = {
  ssh,
  sshpass,
  'nc ncat netcat socat telnet': socket,
  'mail mailx mutt sendmail msmtp': mail,
};
