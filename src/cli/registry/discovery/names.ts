import path from 'node:path';
import { squashed } from '../../../registry/organisation-names.ts';
import { foldName } from '../../../support/patterns.ts';

/** Any text as a valid name for a repo or a context. */
export const asName = (text: string): string =>
  foldName(text)
    .replace(/[^\p{L}\p{M}\p{N}._@]+/gu, '-')
    .replace(/^[^\p{L}\p{N}_]+|-+$/gu, '') || 'repo';

/** A free name. Clients' folders are often all called `api` or `web`, so theirs start with the context. */
export function repoName(folder: string, prefix: string | undefined, taken: ReadonlySet<string>): string {
  const base = asName(path.basename(folder).replace(/\.(git|bare)$/, '') || path.basename(path.dirname(folder)));
  const plain = prefix && !squashed(base).includes(squashed(prefix)) ? `${prefix}-${base}` : base;
  const free = [plain, asName(`${path.basename(path.dirname(folder))}-${base}`)].find((name) => !taken.has(name));
  if (free) return free;
  let number = 2;
  while (taken.has(`${plain}-${number}`)) number++;
  return `${plain}-${number}`;
}
