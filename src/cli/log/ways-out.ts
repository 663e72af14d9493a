// The lasting ways out of a logged denial, as `ctx explain` words them.
import { exceptAdvice } from '../../hook/denial.ts';
import { denialsOf } from '../../hook/openings.ts';
import type { LogEntry, LoggedFinding } from '../../state/log.ts';
import { keyBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import { shellPath } from '../../support/paths.ts';

export interface Advice {
  command: string;
  /** When it is right. It follows "if". */
  condition: string;
}

function adviceFor(host: Host, { id }: LogEntry, finding: LoggedFinding): Advice | undefined {
  const typed = (word: string): string => shellPath(word, host.home);
  const { remedy } = finding;
  return remedy
    ? { command: `ctx add ${remedy.add.map(typed).join(' ')}`, condition: remedy.condition }
    : exceptAdvice(id, [finding]);
}

/** The changes that together let the call pass for good. Empty unless each of its denials has one. */
export function remediesOf(host: Host, entry: LogEntry): Advice[] {
  const advice = denialsOf(entry).map((finding) => adviceFor(host, entry, finding));
  if (!advice.every((each) => each !== undefined)) return [];
  return [...keyBy(advice, ({ command }) => command).values()];
}
