import { relative } from 'node:path';
import { Args, Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { compareOpenCheckpoints, earlierSnapshot, latestSnapshot, snapshotNamed } from '../src/cli/snapshots/choose.ts';
import { formatPlan, nearbyPath, summarizer } from '../src/cli/snapshots/describe.ts';
import { permit, undoEffects } from '../src/cli/snapshots/permission.ts';
import { sessionSnapshot } from '../src/cli/snapshots/session.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { requireConsent, yesFlag } from '../src/cli/ui/confirm.ts';
import { spareWidth } from '../src/cli/ui/layout.ts';
import { notify } from '../src/cli/ui/messages.ts';
import { ageOf } from '../src/cli/ui/numbers.ts';
import { cell } from '../src/cli/ui/table.ts';
import { vanishedRepo } from '../src/session/whereabouts.ts';
import { changesAnything, planUndo } from '../src/state/snapshots/plan.ts';
import { carryOut } from '../src/state/snapshots/restore.ts';
import { applyRetention } from '../src/state/snapshots/retention.ts';
import { CtxError } from '../src/support/errors.ts';
import { entryOf } from '../src/support/files.ts';
import { shellPath } from '../src/support/paths.ts';
import { plural } from '../src/support/text.ts';

interface Report {
  /** With --session, the first of `snapshots`. */
  id: string;
  snapshots: string[];
  /** False for a dry run, and if all was as in the snapshot. */
  applied: boolean;
  paths: string[];
  /** Those that exist now, and are saved first. */
  overwritten: string[];
  staged: string[];
  refs: string[];
  /** What the snapshot could not hold. */
  leftOut: string[];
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
    { description: 'Go one step further back each time:', command: '<%= config.bin %> undo --earlier' },
    { description: 'Restore all that a session destroyed:', command: '<%= config.bin %> undo --session 3f2a9c1e' },
  ];
  static override enableJsonFlag = true;
  static override args = {
    id: Args.string({ description: "A snapshot's id, or the number of its entry in the log.", ignoreStdin: true }),
  };
  static override flags = {
    earlier: Flags.boolean({ description: 'Restore the latest snapshot that has not been undone yet.' }),
    session: Flags.string({
      description: 'Restore all that a session destroyed. The start of its id is enough.',
      helpValue: 'ID',
      exclusive: ['earlier'],
    }),
    yes: yesFlag,
    'dry-run': Flags.boolean({ description: 'Show what would be restored, and change nothing.' }),
  };

  async run(): Promise<Report> {
    const { args, flags } = await this.parse(Undo);
    if (args.id !== undefined && (flags.earlier || flags.session !== undefined))
      this.error("A snapshot's id goes with neither --earlier nor --session.");
    const workspace = this.workspace();
    const { host } = workspace;
    compareOpenCheckpoints(workspace);
    const whole = flags.session === undefined ? undefined : sessionSnapshot(workspace, flags.session);
    const snapshot =
      whole?.snapshot ??
      (args.id === undefined
        ? (flags.earlier ? earlierSnapshot : latestSnapshot)(workspace)
        : snapshotNamed(workspace, args.id));
    const undoes = whole?.ids ?? [snapshot.id];
    const vanished = vanishedRepo(snapshot);
    if (vanished)
      throw new CtxError(
        `${nearbyPath(host, vanished)} is gone. If the repo has moved, run this from its new place. If not, make that folder first.`,
      );
    const plan = planUndo(host, snapshot);
    const summary = summarizer(workspace)({ ...snapshot, entries: plan.entries, git: plan.git });
    const { id, at, action, staged, refs, leftOut } = summary;
    const paths = [...plan.moves.map(({ to }) => to), ...summary.paths];
    const overwritten = [...plan.overwritten, ...plan.obstacles];
    const report = { id, snapshots: undoes, applied: false, paths, overwritten, staged, refs, leftOut, savedAs: null };

    const title = whole ? `${plural(undoes.length, 'snapshot')} of this session, the first` : `${chalk.bold(id)},`;
    this.log(`${title} saved ${ageOf(at)} before: ${cell(action, (whole ? 26 : 50) + spareWidth())}`);
    const missing = plan.missingCheckouts.map((root) => `${nearbyPath(host, root)} is gone`).join(', ');
    const unrestored = missing && `${missing}, so its commits and staged content cannot be restored.`;
    const unsaved = leftOut.map((name) => nearbyPath(host, name)).join(', ');
    const gap = unsaved && `Not saved, in whole or in part, so not restored: ${unsaved}`;
    if (!changesAnything(plan)) {
      if (unrestored) throw new CtxError(unrestored);
      this.log(
        `${gap ? 'What was saved' : 'Everything'} is already as it was then. ctx undo --earlier goes further back.`,
      );
      if (gap) this.log(gap);
      return report;
    }
    this.log(formatPlan(host, plan));
    if (gap) this.log(gap);
    if (unrestored) notify(unrestored);
    if (flags['dry-run']) return report;

    await requireConsent('Restore these?', flags.yes);
    // Files may have changed while the question stood.
    const current = planUndo(host, snapshot);
    const operands = whole ? ['--session', snapshot.session ?? ''] : [id];
    const origin = permit(workspace, 'undo', operands, undoEffects(workspace, current));
    // With no snapshot of its own, a plain undo after this one would restore a version from in between.
    const isDeep = whole || flags.earlier || snapshot.undoes;
    const made = current.entries.filter(({ type, path }) => isDeep && type !== 'folder' && !entryOf(path));
    const saved = carryOut(host, current, { ...origin, undoes, made: made.map(({ path }) => path) });
    if (saved) applyRetention(host, workspace.registry.snapshots, saved.newBytes);
    const done = gap ? 'Restored in part.' : 'Restored.';
    this.log(saved ? `${done} What was there is saved: ctx undo ${saved.id} brings it back.` : done);
    for (const folder of snapshot.leftToGit) {
      const root = workspace.owners.placeOf(folder).innermost?.root ?? host.cwd;
      const git = root === host.cwd ? 'git' : `git -C ${shellPath(root, host.home)}`;
      const list = `${git} ls-files -dz ${shellPath(relative(root, folder) || '.', host.home)}`;
      this.log(`Git has the folder's unchanged files: ${list} | ${git} checkout-index -z --stdin`);
    }
    return { ...report, applied: true, savedAs: saved?.id ?? null };
  }
}
