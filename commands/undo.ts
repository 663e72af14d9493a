import { Args, Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { latestSnapshot, snapshotNamed } from '../src/cli/snapshots/choose.ts';
import { ageOf, formatPlan, nearbyPath, summarizer } from '../src/cli/snapshots/describe.ts';
import { permit, undoEffects } from '../src/cli/snapshots/permission.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { requireConsent, yesFlag } from '../src/cli/ui/confirm.ts';
import { notify } from '../src/cli/ui/messages.ts';
import { cell } from '../src/cli/ui/table.ts';
import { planUndo } from '../src/state/snapshots/plan.ts';
import { carryOut } from '../src/state/snapshots/restore.ts';
import { applyRetention } from '../src/state/snapshots/retention.ts';
import { CtxError } from '../src/support/errors.ts';
import { shellQuote } from '../src/support/text.ts';

interface Report {
  id: string;
  /** False for a dry run, and if all was as in the snapshot. */
  applied: boolean;
  paths: string[];
  /** Those that exist now, and are saved first. */
  overwritten: string[];
  staged: string[];
  refs: string[];
  /** The snapshot that takes this undo back. */
  savedAs: string | null;
}

export default class Undo extends CtxCommand {
  static override summary = 'Bring back what a command deleted, discarded or overwrote.';
  static override description =
    'Shows what it will restore, and first saves whatever it would overwrite, so an undo can be undone. Files made since are left alone.';
  static override examples = [
    { description: "Restore this repo's latest snapshot:", command: '<%= config.bin %> undo' },
    '<%= config.bin %> undo s12 --dry-run',
    '<%= config.bin %> undo s12 --yes',
  ];
  static override enableJsonFlag = true;
  static override args = {
    id: Args.string({ description: "A snapshot's id, or the number of its entry in the log.", ignoreStdin: true }),
  };
  static override flags = {
    yes: yesFlag,
    'dry-run': Flags.boolean({ description: 'Show what would be restored, and change nothing.' }),
  };

  async run(): Promise<Report> {
    const { args, flags } = await this.parse(Undo);
    const workspace = this.workspace();
    const { host } = workspace;
    const snapshot = args.id === undefined ? latestSnapshot(workspace) : snapshotNamed(workspace, args.id);
    const plan = planUndo(host, snapshot);
    const { id, at, action, paths, staged, refs } = summarizer(workspace)({
      ...snapshot,
      entries: plan.entries,
      git: plan.git,
    });
    const overwritten = [...plan.overwritten, ...plan.obstacles];
    const report = { id, applied: false, paths, overwritten, staged, refs, savedAs: null };

    this.log(`${chalk.bold(id)}, saved ${ageOf(at)} before: ${cell(action, 50)}`);
    const missing = plan.missingCheckouts.map((root) => `${nearbyPath(host, root)} is gone`).join(', ');
    const unrestored = missing && `${missing}, so its commits and staged content cannot be restored.`;
    if (plan.entries.length + plan.git.length === 0) {
      if (unrestored) throw new CtxError(unrestored);
      this.log('Everything is already as it was then. ctx snapshots lists earlier ones.');
      return report;
    }
    this.log(formatPlan(host, plan));
    if (unrestored) notify(unrestored);
    if (flags['dry-run']) return report;

    await requireConsent('Restore these?', flags.yes);
    // Files may have changed while the question stood.
    const current = planUndo(host, snapshot);
    const saved = carryOut(host, current, await permit(workspace, 'undo', [id], undoEffects(workspace, current)));
    if (saved) applyRetention(host, workspace.registry.snapshots, saved.newBytes);
    this.log(saved ? `Restored. What was there is saved: ctx undo ${saved.id} brings it back.` : 'Restored.');
    for (const folder of snapshot.leftToGit) {
      const list = `git ls-files -dz ${shellQuote(nearbyPath(host, folder))}`;
      this.log(`Git has the folder's unchanged files: ${list} | git checkout-index -z --stdin`);
    }
    return { ...report, applied: true, savedAs: saved?.id ?? null };
  }
}
