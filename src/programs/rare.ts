// The programs that are typed now and then. They load when a line names a program that index.ts does not list.
import type { Programs } from '../shell/call.ts';
import { containerPrograms } from './containers/index.ts';
import { resetPrograms } from './databases/resets.ts';
import { sqlPrograms } from './databases/sql-clients.ts';
import { storePrograms } from './databases/stores.ts';
import { archivePrograms } from './files/archives.ts';
import { diskPrograms } from './files/disks.ts';
import { generatorPrograms } from './files/generators.ts';
import { keychainPrograms } from './files/keychains.ts';
import { keyPrograms } from './files/keys.ts';
import { rsyncPrograms } from './files/rsync.ts';
import { forgePrograms } from './network/forge/index.ts';
import { curlPrograms } from './network/http/curl.ts';
import { httpiePrograms } from './network/http/httpie.ts';
import { wgetPrograms } from './network/http/wget.ts';
import { connectionPrograms } from './network/remote/connections.ts';
import { remoteCopyPrograms } from './network/remote/copy.ts';
import { publishingPrograms } from './packages/publishing.ts';
import { taskPrograms } from './runners/tasks/index.ts';

export const rareFamilies = (): Programs[] => [
  archivePrograms,
  generatorPrograms,
  rsyncPrograms,
  keyPrograms,
  keychainPrograms,
  diskPrograms,
  curlPrograms,
  wgetPrograms,
  httpiePrograms,
  forgePrograms,
  connectionPrograms,
  remoteCopyPrograms,
  containerPrograms,
  sqlPrograms,
  storePrograms,
  publishingPrograms,
  resetPrograms,
  taskPrograms,
];
