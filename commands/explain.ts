import { CtxCommand } from '../src/cli/command.ts';
import { type Explanation, explain, formatExplanation } from '../src/cli/log/explain.ts';
import { requireEntry } from '../src/cli/log/overrides.ts';
import { entryIdArg } from '../src/cli/ui/flags.ts';
import { isProbe } from '../src/install/doctor/probe.ts';
import { type LogEntry, readLog } from '../src/state/log.ts';
import { CtxError } from '../src/support/errors.ts';

export default class Explain extends CtxCommand {
  static override summary = 'Tell the whole story of a denial or another log entry.';
  static override description =
    "Shows the call, the effects that ctx saw in it, each rule that spoke with the line of today's registry behind it, and how to allow or undo it.";
  static override examples = [
    '<%= config.bin %> explain 41',
    { description: 'The latest denial:', command: '<%= config.bin %> explain' },
  ];
  static override enableJsonFlag = true;
  static override args = { id: entryIdArg({ description: 'The number in a denial or in ctx log.' }) };

  async run(): Promise<Explanation> {
    const { args } = await this.parse(Explain);
    const entry = args.id === undefined ? this.latestDenial() : requireEntry(this.host, args.id);
    // A broken registry is no reason to withhold the log.
    const story = explain(this.inspect(), entry);
    this.log(formatExplanation(this.host, entry, story));
    return story;
  }

  private latestDenial(): LogEntry {
    for (const entry of readLog(this.host)) if (entry.outcome === 'denied' && !isProbe(entry)) return entry;
    throw new CtxError('The log holds no denial.');
  }
}
