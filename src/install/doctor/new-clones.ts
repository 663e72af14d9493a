import { readText } from '../../support/files.ts';
import { includedFile, planWireContexts } from '../contexts/plan.ts';
import { isIncludeInForce } from '../contexts/user-config.ts';
import { hasConfigHooks } from '../git/layout.ts';
import { readMachineRecord } from '../records.ts';
import { BY_DOCTOR, type Check, type Examination } from './check.ts';

/** Whether a repo that is cloned now would get its identity and hooks. Other checks tell if ctx is not installed. */
export function newCloneChecks({ host, registry, launcher }: Examination): Check[] {
  if (!readMachineRecord(host)) return [];
  const steps = planWireContexts(host, registry, { launcher, configHooks: hasConfigHooks(host) });
  return steps.map(({ name, place, edits, problem, skipped }): Check => {
    const about = { id: 'git.new-clones', subject: name };
    if (problem) return { ...about, status: 'fail', message: problem, fix: 'Mend that, then run ctx install.' };
    if (skipped) return { ...about, status: 'warn', message: `They get no identity or hooks: ${skipped}`, isGap: true };
    if (edits.length === 0) return { ...about, status: 'ok', message: "They get their context's identity and hooks." };
    const message = isIncludeInForce(readText(place) ?? '', includedFile(host))
      ? "ctx's git settings for them are out of date."
      : `${place} lacks ctx's include, or outranks it with a later line.`;
    return { ...about, status: 'warn', message, ...BY_DOCTOR, isGap: true };
  });
}
