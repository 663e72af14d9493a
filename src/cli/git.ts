// Git for commands that ask many repositories at once.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import pMap from 'p-map';
import { type SimpleGit, simpleGit } from 'simple-git';
import { gitEnvironment } from '../git/run.ts';
import { type Host, insideFence } from '../support/host.ts';
import { shellQuote } from '../support/text.ts';
import { MEGABYTE } from '../support/units.ts';

const REPOS_AT_ONCE = 8;
const SILENCE_LIMIT_MS = 20_000;

/** With these, looking at a repo starts none of its programs. */
const QUIET_SETTINGS = ['core.fsmonitor=false', 'core.hooksPath=/dev/null'];
export const QUIETLY = QUIET_SETTINGS.flatMap((setting) => ['-c', setting]);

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
      config: QUIET_SETTINGS,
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

type Answers = Array<[folder: string, output: string]>;

async function askInTurn(host: Host, folders: readonly string[], args: readonly string[]): Promise<Answers> {
  const end = randomUUID();
  const script = `for folder do git -C "$folder" ${args.map(shellQuote).join(' ')} 2>/dev/null; echo "${end} $?"; done`;
  const [program, ...before] = insideFence(host, 'sh');
  const options = { env: gitEnvironment(host), timeout: SILENCE_LIMIT_MS, maxBuffer: 256 * MEGABYTE };
  try {
    const { stdout } = await promisify(execFile)(program, [...before, '-c', script, 'sh', ...folders], options);
    const parts = stdout.split(new RegExp(`${end} (\\d+)\n`));
    return folders.flatMap((folder, at): Answers => (parts[2 * at + 1] === '0' ? [[folder, parts[2 * at] ?? '']] : []));
  } catch {
    // One repo that hangs must not cost the others their answers.
    return folders.length > 1 ? (await mapRepos(folders, (folder) => askInTurn(host, [folder], args))).flat() : [];
  }
}

/**
 * Git's output in each folder where it succeeds. A few shells share the folders, since Node takes longer to start a
 * process than git takes to answer.
 */
export async function askEach(
  host: Host,
  folders: readonly string[],
  args: readonly string[],
): Promise<Map<string, string>> {
  const shares = folders
    .slice(0, REPOS_AT_ONCE)
    .map((_, share) => folders.filter((_, at) => at % REPOS_AT_ONCE === share));
  return new Map((await mapRepos(shares, (share) => askInTurn(host, share, args))).flat());
}
