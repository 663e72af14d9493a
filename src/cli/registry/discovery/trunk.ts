// A repository's main branch, and how work reaches it.
import type { Host } from '../../../support/host.ts';
import { askGit } from '../../git.ts';

export interface Trunk {
  name: string;
  /** Its recent history is pull requests, and the user has put nothing on it directly. Protection would stop nothing usual. */
  isReviewed: boolean;
}

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];
const COMMITS_READ = 30;
const MIN_PULL_REQUESTS = 2;
/** The subjects that GitHub, GitLab, Bitbucket and Azure DevOps give a merged request. Git itself puts no quotes after "into". */
const PULL_REQUEST = /^Merge pull request #|^Merge branch '.+' into '.+'$|\(pull request #\d+\)|^Merged PR \d+/;

export async function trunkName(host: Host, folder: string): Promise<string | undefined> {
  const refs = ['refs/remotes/origin/HEAD', ...USUAL_NAMES.map((name) => `refs/heads/${name}`)];
  const listing =
    (await askGit(host, folder, (git) => git.raw('for-each-ref', '--format=%(refname) %(symref)', ...refs))) ?? '';
  return (
    / refs\/remotes\/origin\/(\S+)/.exec(listing)?.[1] ??
    USUAL_NAMES.find((name) => listing.includes(`refs/heads/${name} `))
  );
}

export async function readTrunk(
  host: Host,
  folder: string,
  user: { name?: string; email?: string },
): Promise<Trunk | undefined> {
  const name = await trunkName(host, folder);
  if (!name) return undefined;
  const format = '--format=%P%x00%cn%x00%ce%x00%s';
  const log = await askGit(host, folder, (git) =>
    git.raw('log', '--first-parent', '--no-show-signature', `-${COMMITS_READ}`, format, `refs/heads/${name}`, '--'),
  );
  const commits = (log ?? '').split('\n').flatMap((line) => {
    const [parents, committer, email, subject = ''] = line.split('\0');
    const isUsers = committer === user.name || email === user.email;
    // A squashed request ends in its number, and the forge commits it. The user's own commit may end in an issue's.
    const isMerged = PULL_REQUEST.test(subject) || (!isUsers && /\(#\d+\)$/.test(subject));
    // The first commit of all has to be direct.
    return parents ? { isUsers, isMerged } : [];
  });
  const direct = commits.filter(({ isMerged }) => !isMerged);
  const isUsual = commits.length - direct.length >= Math.max(MIN_PULL_REQUESTS, direct.length);
  return { name, isReviewed: isUsual && !direct.some(({ isUsers }) => isUsers) };
}
