import type { Salvage } from '../../core/effects/loss.ts';
import type { Finding } from '../../core/rule.ts';
import { plural, someOf } from '../../support/text.ts';
import type { LossFacts } from './facts/index.ts';

const MAX_NAMED = 3;

const listed = (names: readonly string[], total?: number): string => someOf(names, MAX_NAMED, total);

export const someFiles = (files: readonly string[], facts: LossFacts): string =>
  listed(files.slice(0, MAX_NAMED).map(facts.show), files.length);

/** What is at stake, to follow "would lose". */
function stakes({ files, spare, leftOut = [], git }: Salvage, facts: LossFacts): string {
  const refs = git?.refs.map(({ name }) => name.replace(/^refs\/(heads\/|tags\/)?/, '')) ?? [];
  if (refs[0] === 'stash') return `the work in ${refs.length === 1 ? 'a stash' : `${refs.length} stashes`}`;
  if (refs.length > 0 && files.length === 0)
    return `commits that only ${listed(refs)} ${refs.length === 1 ? 'has' : 'have'}`;
  const named = files.length > 0 ? files : [...spare, ...leftOut];
  if (named.length === 0) return `the staged version of ${plural(git?.staged.length ?? 0, 'file')}`;
  return `uncommitted content in ${someFiles(named, facts)}`;
}

export const lossFinding = (salvage: Salvage, subject: string, instead: string, facts: LossFacts): Finding => ({
  why: `${subject} would lose ${stakes(salvage, facts)}.`,
  instead,
  salvage,
});
