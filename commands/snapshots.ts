import { Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { compareOpenCheckpoints, snapshotNamed, snapshotsHere, visibleSnapshots } from '../src/cli/snapshots/choose.ts';
import { compare, type Difference, formatDifference } from '../src/cli/snapshots/compare.ts';
import { contentsOf, type SnapshotSummary, summarizer } from '../src/cli/snapshots/describe.ts';
import { shortId } from '../src/cli/status/sessions.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { spareWidth } from '../src/cli/ui/layout.ts';
import { ageOf } from '../src/cli/ui/numbers.ts';
import { cell, table } from '../src/cli/ui/table.ts';
import { listPins } from '../src/state/pins.ts';
import { plural } from '../src/support/text.ts';

interface Report {
  snapshots: SnapshotSummary[];
  /** With --diff. */
  files?: Difference[];
}

export default class Snapshots extends CtxCommand {
  static override summary = 'List what ctx undo can bring back.';
  static override description =
    "Lists this repo's snapshots and trash, the latest first, each with the session that made it.";
  static override examples = [
    '<%= config.bin %> snapshots',
    '<%= config.bin %> snapshots --all --limit 100 --json',
    '<%= config.bin %> snapshots --diff s12',
  ];
  static override enableJsonFlag = true;
  static override flags = {
    all: Flags.boolean({ description: 'List those of every repo and folder.' }),
    diff: Flags.string({ description: 'Compare this snapshot with the files as they are now.', helpValue: 'ID' }),
    limit: Flags.integer({
      char: 'n',
      description: 'List at most this many.',
      default: 20,
      min: 1,
      helpValue: 'COUNT',
    }),
  };

  async run(): Promise<Report> {
    const { flags } = await this.parse(Snapshots);
    const workspace = this.workspace();
    compareOpenCheckpoints(workspace);
    const summarize = summarizer(workspace);
    if (flags.diff !== undefined) {
      const snapshot = snapshotNamed(workspace, flags.diff);
      const [summary, files] = [summarize(snapshot), compare(workspace, snapshot)];
      const differing = files.filter(({ state }) => state !== 'same');
      this.log(
        `${chalk.bold(summary.id)}, saved ${ageOf(summary.at)} before: ${cell(summary.action, 50 + spareWidth())}`,
      );
      for (const file of differing) this.log(`\n${formatDifference(workspace, file)}`);
      this.log(`\nUnchanged: ${files.length - differing.length} of ${plural(files.length, 'file')}.`);
      if (summary.staged.length + summary.refs.length > 0)
        this.log(`For its commits and staged content: ctx undo ${summary.id} --dry-run`);
      return { snapshots: [summary], files };
    }
    const snapshots: SnapshotSummary[] = [];
    let hasMore = false;
    for (const snapshot of (flags.all ? visibleSnapshots : snapshotsHere)(workspace)) {
      hasMore = snapshots.length === flags.limit;
      if (hasMore) break;
      snapshots.push(summarize(snapshot));
    }
    if (snapshots.length === 0) {
      this.log(
        flags.all ? 'There are no snapshots.' : 'There are no snapshots here. --all lists those of other places.',
      );
      return { snapshots };
    }
    const sessions = listPins(this.host).map(({ session }) => ({ id: session }));
    const rows = snapshots.map((each) => [
      chalk.bold(each.id),
      ageOf(each.at),
      each.session ? cell(shortId(each.session, sessions), 20) : 'you',
      contentsOf(workspace, each, 24 + Math.floor(spareWidth() / 2)),
      cell(each.action, 26 + Math.floor(spareWidth() / 2)),
    ]);
    this.log(table([['ID', 'WHEN', 'SESSION', 'HOLDS', 'BEFORE'].map((heading) => chalk.dim(heading)), ...rows]));
    if (hasMore) this.log(chalk.dim('There are earlier ones. --limit shows more.'));
    return { snapshots };
  }
}
