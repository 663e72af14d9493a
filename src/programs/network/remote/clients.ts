import type { Call, Reader } from '../../../shell/call.ts';
import { mail, socket, ssh, sshpass } from './connections.ts';
import { ftp, rclone, rsync, scp, sftp } from './copy.ts';

const READERS: Record<string, Reader> = { ssh, scp, sftp, rsync, rclone, ftp, lftp: ftp, sshpass };

export function readRemoteClient(call: Call): ReturnType<Reader> {
  return READERS[call.name]?.(call);
}

export function readSocketClient(call: Call): ReturnType<Reader> {
  return socket(call);
}

export function readMailClient(call: Call): void {
  mail(call);
}
