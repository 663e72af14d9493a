// Which commits a push would send, as far as can be told offline.

import type { Reading } from '../programs/git/contents.ts';
import { CtxError } from '../support/errors.ts';
import { configValues, remoteNames } from './config.ts';
import { pushUrls } from './push.ts';
import { remoteKey } from './remote-url.ts';
import { runGit } from './run.ts';

/** The remotes that lead to a `remoteKey`. Their tracking branches say what is there already. */
export function remotesAt(key: string, { source, repository }: Reading): string[] {
  const config = repository.config();
  const urlsOf = (name: string): string[] => [...configValues(config, `remote.${name}.url`), ...pushUrls(config, name)];
  return remoteNames(config).filter((name) =>
    urlsOf(name).some((url) => remoteKey(url, source.cwd, source.host.home) === key),
  );
}

/** Oldest first. A revision that starts with `^` is one that the remote has, and need not exist here. */
export function outgoingCommits(
  revisions: readonly string[],
  remotes: readonly string[],
  { source }: Reading,
): string[] {
  const { host, cwd, env } = source;
  const had = remotes.map((name) => `--remotes=${name}`);
  const args = ['--no-replace-objects', 'rev-list', '--reverse', '--topo-order', '--ignore-missing', '--stdin'];
  const ids = runGit(host, cwd, [...args, '--not', ...had, '--'], { env, input: `${revisions.join('\n')}\n` });
  if (ids === undefined) throw new CtxError('git could not list the commits to push');
  return ids.split('\n').filter(Boolean);
}
