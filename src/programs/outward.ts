// Programs that reach beyond this machine's files: servers, registries, databases, containers and disks.
import type { Programs } from '../shell/call.ts';
import { readContainerClient } from './containers/clients.ts';
import { readDatabaseClient, readHostedClient } from './databases/clients.ts';
import { resetPrograms } from './databases/resets.ts';
import { readDiskTool } from './files/disks.ts';
import { readForgeClient } from './network/forge/clients.ts';
import { readHttpClient } from './network/http/clients.ts';
import { readMailClient, readRemoteClient, readSocketClient } from './network/remote/clients.ts';
import { publishingPrograms } from './packages/publishing.ts';

const clientPrograms: Programs = {
  'curl wget http https xh xhs': readHttpClient,
  'gh glab': readForgeClient,
  'ssh sshpass scp sftp ftp lftp rsync rclone': readRemoteClient,
  'nc ncat netcat socat telnet': readSocketClient,
  'mail mailx mutt sendmail msmtp': readMailClient,
  'psql pgcli mysql mariadb mycli sqlcmd clickhouse-client clickhouse cqlsh cockroach': readDatabaseClient,
  'sqlite3 sqlite duckdb dropdb mysqladmin pg_restore': readDatabaseClient,
  'redis-cli valkey-cli keydb-cli mongo mongosh mongorestore mongoimport': readDatabaseClient,
  'turso prisma': readHostedClient,
  'docker podman nerdctl docker-compose podman-compose': readContainerClient,
  'mkfs mke2fs mkswap mkdosfs newfs wipefs blkdiscard badblocks cryptsetup nvme hdparm diskutil': readDiskTool,
  'fdisk sfdisk cfdisk gdisk sgdisk parted pvcreate pvremove lvremove vgremove zpool zfs': readDiskTool,
};

export const outwardFamilies: readonly Programs[] = [clientPrograms, publishingPrograms, resetPrograms];
