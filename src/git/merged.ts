// Whether a branch's work is also in other branches.
import type { Repository } from './repository.ts';

const MAX_COMMITS_SEARCHED = 200;
const PATCH = ['--no-ext-diff', '--no-textconv', '--no-renames', '--no-color', '--full-index'];

function patchIds(repository: Repository, patches: string | undefined): string[] {
  const lines = patches ? repository.run(['patch-id', '--stable'], { input: `${patches}\n` }) : undefined;
  return lines?.split('\n').flatMap((line) => line.split(' ')[0] || []) ?? [];
}

export const isInAny = (repository: Repository, tip: string, others: readonly string[]): boolean =>
  repository.run(['rev-list', '-1', '--stdin'], {
    input: `${[tip, ...others.map((each) => `^${each}`)].join('\n')}\n`,
  }) === '';

/** Whether a forge's "rebase" or "squash" has put the same changes on `target`, as other commits. */
export function isCopiedTo(repository: Repository, tip: string, target: string): boolean {
  const base = repository.ask('merge-base', tip, target);
  if (!base) return false;
  if (repository.ask('rev-list', '-1', '--right-only', '--cherry-pick', `${target}...${tip}`) === '') return true;
  const [whole] = patchIds(repository, repository.ask('diff', ...PATCH, base, tip));
  const files = repository.records('diff', '--name-only', '--no-renames', '-z', base, tip);
  const log = ['log', '-p', ...PATCH, '--format=commit %H', `-${MAX_COMMITS_SEARCHED}`, `${base}..${target}`, '--'];
  const paths = files.map((file) => `:(top,literal)${file}`);
  return whole !== undefined && patchIds(repository, repository.ask(...log, ...paths)).includes(whole);
}
