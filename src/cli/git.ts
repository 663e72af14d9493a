// Git for commands that ask many repositories at once.
import { simpleGit } from 'simple-git';
import { gitEnvironment } from '../git/run.ts';
import type { Host } from '../support/host.ts';

const AT_ONCE = 8;
const SILENCE_LIMIT_MS = 20_000;

/** Git's output, or undefined if it fails. The arguments are ctx's own, never a user's text. */
export async function askGit(host: Host, folder: string, args: readonly string[]): Promise<string | undefined> {
  const env = gitEnvironment(host);
  try {
    // The user's own environment decides which settings git reads, so all of it goes through.
    const git = simpleGit({
      baseDir: folder,
      timeout: { block: SILENCE_LIMIT_MS },
      allowEnvironment: Object.keys(env),
      allowConfig: ['*'],
      unsafe: { allowUnsafeConfigEnvCount: true },
    });
    return await git.env(env).raw([...args]);
  } catch {
    return undefined;
  }
}

/** Like `Promise.all` over a map, a few at a time. */
export async function mapFew<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}
