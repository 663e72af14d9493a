import { Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { snapshotsHere, visibleSnapshots } from '../src/cli/snapshots/choose.ts';
import { ageOf, contentsOf, type SnapshotSummary, summarizer } from '../src/cli/snapshots/describe.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { cell, table } from '../src/cli/ui/table.ts';

export default class Snapshots extends CtxCommand {
  static override summary = 'List what ctx undo can bring back.';
  static override description = "Lists this repo's snapshots and trash, the latest first.";
  static override examples = ['<%= config.bin %> snapshots', '<%= config.bin %> snapshots --all --limit 100 --json'];
  static override enableJsonFlag = true;
  static override flags = {
    all: Flags.boolean({ description: 'List those of every repo and folder.' }),
    limit: Flags.integer({
      char: 'n',
      description: 'List at most this many.',
      default: 20,
      min: 1,
      helpValue: 'COUNT',
    }),
  };

  async run(): Promise<{ snapshots: SnapshotSummary[] }> {
    const { flags } = await this.parse(Snapshots);
    const workspace = this.workspace();
    const summarize = summarizer(workspace);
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
    const rows = snapshots.map((each) => [
      chalk.bold(each.id),
      ageOf(each.at),
      contentsOf(this.host, each, 28),
      cell(each.action, 32),
    ]);
    this.log(table([['ID', 'WHEN', 'HOLDS', 'BEFORE'].map((heading) => chalk.dim(heading)), ...rows]));
    if (hasMore) this.log(chalk.dim('There are earlier ones. --limit shows more.'));
    return { snapshots };
  }
}
