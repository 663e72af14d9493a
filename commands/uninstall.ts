import { PlanCommand, planFlags } from '../src/cli/install/command.ts';
import type { PlanReport } from '../src/cli/install/plan.ts';
import { hasChanges, hasProblems, type InstallPlan, planUninstall } from '../src/install/plan.ts';

export default class Uninstall extends PlanCommand {
  static override summary = 'Take ctx out of your agents and out of git.';
  static override description =
    'Puts every settings file and git hook back as it was, and keeps what you changed in them since. The registry, the log and the snapshots stay. Run this before you remove the package.';
  static override examples = [
    '<%= config.bin %> uninstall',
    '<%= config.bin %> uninstall --dry-run',
    '<%= config.bin %> uninstall --agent gemini --yes',
  ];
  static override flags = planFlags('Unwire only this agent, and leave the git hooks.');

  async run(): Promise<PlanReport> {
    const { flags } = await this.parse(Uninstall);
    const { host, registry } = this.inspect({ ...this.host, dryRun: flags['dry-run'] });
    return this.carryOut(host, planUninstall(host, registry, { agents: flags.agent }), flags.yes);
  }

  protected closingWords(done: InstallPlan): string {
    if (hasProblems(done)) return 'The rest is restored. Mend what failed, then run ctx uninstall again.';
    return hasChanges(done) ? 'The registry, the log and the snapshots stay.' : 'There was nothing to take out.';
  }
}
