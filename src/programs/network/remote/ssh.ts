// ssh, and the programs that log in through it.
import { UNKNOWN } from '../../../core/unknown.ts';
import type { Programs, Reader } from '../../../shell/call.ts';
import { splitUrl } from '../../../support/hosts.ts';
import { parseOptions } from '../../../support/options.ts';
import { connect } from '../../connect.ts';
import { runElsewhere } from '../../elsewhere/index.ts';
import { isRemote } from '../../files/rsync.ts';
import { guessFiles } from '../../unknown-program.ts';
import { sendContent } from '../sending.ts';
import { connectBySsh, innerOptions, SCP_VALUED, SSH_SYNTAX, sshDestination } from './ssh-config.ts';

const ssh: Reader = (call) => {
  const syntax = call.name === 'autossh' ? { ...SSH_SYNTAX, valued: `${SSH_SYNTAX.valued} -M` } : SSH_SYNTAX;
  const options = parseOptions(call.args, syntax);
  const [address, ...rest] = options.operands;
  // Options may also follow the host.
  const trailing = parseOptions(rest, syntax);
  options.list.push(...trailing.list);
  if (address === undefined || options.has('-G', '-V', '-Q')) return UNKNOWN;
  connectBySsh(call, address, options);
  for (const forward of options.values('-L', '-R', '-W'))
    connect(call, /(\[[^\]]+\]|(?<![^:])[^:]+):\d+$/.exec(forward)?.[1]);
  if (options.has('-O', '-N')) return UNKNOWN;

  const alias = address.includes('://') ? splitUrl(address).host : address;
  const to = sshDestination(call, alias, options);
  const command = trailing.operands.join(' ');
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
};

const login: Reader = (call) => {
  const options = parseOptions(call.args, { valued: '-i -p -o -F -t -T --port --ssh --server --client' });
  connectBySsh(call, options.operands[0], options.has('--ssh') ? innerOptions(options.value('--ssh')) : options);
  guessFiles(call);
};

export const sshPrograms: Programs = {
  'ssh autossh': ssh,
  'mosh ssh-copy-id ssh-keyscan': login,
  sshpass: (call) => call.run(parseOptions(call.args, { valued: '-p -f -d -P', stopAtOperand: true }).operands),
  sshfs(call) {
    const options = parseOptions(call.args, { valued: `${SCP_VALUED} -p` });
    connectBySsh(call, options.operands.find(isRemote), options);
    guessFiles(call);
  },
  sshuttle(call) {
    connectBySsh(call, parseOptions(call.args, { valued: '-r --remote' }).value('-r', '--remote'));
    guessFiles(call);
  },
};
