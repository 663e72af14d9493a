import type { RuleFinding } from '../../core/rule.ts';
import { noteBranchKnown } from '../../session/branches.ts';
import { noteCall } from '../../session/calls.ts';
import type { Situation } from '../../session/situation.ts';
import { findingsToTell } from '../denial.ts';

/** Records what a denial has told the session, so that the same call passes next time. */
export function noteNotices({ host, owners, actor }: Situation, findings: readonly RuleFinding[]): void {
  if (!actor.session) return;
  for (const { notice } of findingsToTell(findings, actor)) {
    const checkout = notice?.branchAt && owners.placeOf(notice.branchAt).innermost;
    if (checkout) noteBranchKnown(host, actor.session, checkout);
    if (notice?.files) noteCall(host, actor.session, { told: notice.files });
  }
}
