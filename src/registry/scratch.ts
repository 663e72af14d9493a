// The temporary folders, which every session may use.
import type { Host } from '../support/host.ts';
import { once } from '../support/memo.ts';
import { isInside, realPath } from '../support/paths.ts';

/** The temporary folders of macOS, which a sandbox's own `$TMPDIR` does not name. */
const MAC_TEMPORARY = /^(?:\/private\/(?:var\/)?tmp|(?:\/private)?\/var\/folders\/[^/]+\/[^/]+\/T)(?=\/|$)/;

/** A $TMPDIR inside the home folder is scratch; a home folder inside /tmp is not. */
export function createScratchTest(host: Host): (file: string) => boolean {
  const scratchFolders = once(() =>
    [host.env.TMPDIR, '/tmp', '/var/tmp'].flatMap((folder) => (folder?.startsWith('/') ? realPath(folder) : [])),
  );
  return (file) =>
    [...scratchFolders(), ...(MAC_TEMPORARY.exec(file) ?? [])].some(
      (folder) =>
        isInside(file, folder) &&
        !(isInside(host.home, folder) && (isInside(file, host.home) || isInside(host.home, file))),
    );
}
