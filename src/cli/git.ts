// Git for commands that ask many repositories at once.
import pMap from 'p-map';
import { type SimpleGit, simpleGit } from 'simple-git';
import { gitEnvironment } from '../git/run.ts';
import { type Host, insideFence } from '../support/host.ts';

const REPOS_AT_ONCE = 8;
const SILENCE_LIMIT_MS = 20_000;

export const mapRepos = <T, R>(repos: readonly T[], work: (repo: T) => Promise<R>): Promise<R[]> =>
  pMap(repos, work, { concurrency: REPOS_AT_ONCE });

/**
 * Git's answer, or undefined if it fails. The arguments are ctx's own, never a user's text. Prefer a command that always
 * prints something: simple-git waits 50 ms after a silent one.
 */
export async function askGit<T>(
  host: Host,
  folder: string,
  question: (git: SimpleGit) => Promise<T>,
): Promise<T | undefined> {
  // The user's environment decides which settings git reads. Only the `-c` options of an enclosing git are left out.
  const { GIT_CONFIG_PARAMETERS, ...env } = gitEnvironment(host);
  try {
    const git = simpleGit({
      baseDir: folder,
      binary: insideFence(host, 'git'),
      config: ['core.fsmonitor=false', 'core.hooksPath=/dev/null'],
      // By default a timer runs on for 50 ms after git exits, and may cut its output short.
      completion: { onClose: true, onExit: false },
      timeout: { block: SILENCE_LIMIT_MS },
      allowEnvironment: Object.keys(env),
      allowConfig: ['*'],
      unsafe: { allowUnsafeConfigEnvCount: true, allowUnsafeCustomBinary: true },
    });
    return await question(git.env(env));
  } catch {
    return undefined;
  }
}
