import { Flags } from '@oclif/core';
import { clientNames } from '../../clients/index.ts';
import { applyPlan, hasChanges, hasProblems, type InstallPlan } from '../../install/plan.ts';
import type { Host } from '../../support/host.ts';
import { CtxCommand } from '../command.ts';
import { isInteractive, requireConsent, yesFlag } from '../ui/confirm.ts';
import { several } from '../ui/flags.ts';
import { type PlanReport, renderDiff, renderPlan, reportOf } from './plan.ts';

export const planFlags = (agentDescription: string) => ({
  agent: Flags.option({ options: clientNames(), description: agentDescription, ...several })(),
  'dry-run': Flags.boolean({ description: 'Show the changes as a diff, and make none.' }),
  yes: yesFlag,
});

/** What install and uninstall share: show the plan, ask, apply it, and report. */
export abstract class PlanCommand extends CtxCommand {
  static override enableJsonFlag = true;

  protected async carryOut(host: Host, plan: InstallPlan, yes: boolean): Promise<PlanReport> {
    if (host.dryRun) {
      this.log(renderDiff(host, plan));
    } else if (hasChanges(plan)) {
      if (!yes && isInteractive()) this.log(`${renderPlan(host, plan, false)}\n`);
      await requireConsent('Make these changes?', yes);
    }
    const done = applyPlan(host, plan);
    if (done.steps.length > 0) this.log(`${renderPlan(host, done, !host.dryRun)}\n`);
    if (hasProblems(done)) process.exitCode = 1;
    this.log(host.dryRun ? 'This was a dry run: nothing was changed.' : this.closingWords(done));
    return reportOf(done, !host.dryRun);
  }

  protected abstract closingWords(done: InstallPlan): string;
}
