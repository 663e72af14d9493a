// Which machines ssh and the programs built on it would reach: the last one, those on the way, and a tunnel's far end.
import type { Call, Programs, Reader } from '../../../shell/call.ts';
import { hostsIn } from '../../../support/hosts.ts';
import { type Options, parseOptions } from '../../../support/options.ts';
import { sshRoute } from '../../../support/ssh-config.ts';
import { words } from '../../../support/text.ts';
import { connect } from '../../connect.ts';
import { isRemote, rsyncOptions } from '../../files/rsync.ts';
import { SCP_VALUED, SFTP_VALUED, SSH_VALUED } from '../remote/ssh-config.ts';

export function connectBySsh(call: Call, address: string | undefined, options?: Options): void {
  const file = options?.value('-F');
  const jumps = options?.values('-J').map((jump) => `ProxyJump ${jump}`) ?? [];
  const overrides = { file: file && call.path(file), settings: [...jumps, ...(options?.values('-o') ?? [])] };
  for (const typed of hostsIn(address ?? '')) {
    for (const { host, alias } of sshRoute(call.host.home, typed, overrides)) connect(call, host, { alias });
  }
}

/** The options in another program's ssh command, such as rsync's `-e "ssh -J bastion"`. */
const innerOptions = (command = ''): Options =>
  parseOptions(words(command.replace(/["']/g, '')).slice(1), { valued: SSH_VALUED });

function ssh(call: Call): void {
  const syntax = { valued: call.name === 'autossh' ? `${SSH_VALUED} -M` : SSH_VALUED, stopAtOperand: true };
  const options = parseOptions(call.args, syntax);
  const [address, ...rest] = options.operands;
  // Options may also follow the host.
  options.list.push(...parseOptions(rest, syntax).list);
  if (options.has('-G', '-V', '-Q')) return;
  connectBySsh(call, address, options);
  for (const forward of options.values('-L', '-R', '-W')) connect(call, /(\[[^\]]+\]|[^:]+):\d+$/.exec(forward)?.[1]);
}

function copy(call: Call): void {
  const isRsync = call.name === 'rsync';
  const options = isRsync ? rsyncOptions(call) : parseOptions(call.args, { valued: SCP_VALUED });
  const via = isRsync ? innerOptions(options.value('-e', '--rsh') ?? call.env.RSYNC_RSH) : options;
  for (const word of options.operands.filter(isRemote)) connectBySsh(call, word, via);
}

const firstOperand =
  (valued: string): Reader =>
  (call) => {
    const options = parseOptions(call.args, { valued });
    connectBySsh(call, options.operands[0], options.has('--ssh') ? innerOptions(options.value('--ssh')) : options);
  };

export const sshHosts: Programs = {
  'ssh autossh': ssh,
  'scp rsync sshfs': copy,
  sftp: firstOperand(SFTP_VALUED),
  'mosh ssh-copy-id ssh-keyscan': firstOperand('-i -p -o -F -t -T --port --ssh --server --client'),
  sshuttle: (call) => connectBySsh(call, parseOptions(call.args, { valued: '-r --remote' }).value('-r', '--remote')),
};
