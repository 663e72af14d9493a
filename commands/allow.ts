import { Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { logOverride, requireEntry, requireLogged } from '../src/cli/log/overrides.ts';
import { type Duration, entryIdArg, parseOverrideDuration } from '../src/cli/ui/flags.ts';
import { fieldList, paragraph, shownPath } from '../src/cli/ui/layout.ts';
import { notify } from '../src/cli/ui/messages.ts';
import { localTime } from '../src/cli/ui/numbers.ts';
import { isDenial } from '../src/core/judge.ts';
import { builtInRule } from '../src/guards/index.ts';
import { revokeGrants, storeGrant } from '../src/state/grants.ts';
import type { LogEntry } from '../src/state/log.ts';
import { CtxError } from '../src/support/errors.ts';
import { truncate } from '../src/support/text.ts';

type Report =
  | { id: number; session: string | null; rules: string[]; once: boolean; until: string }
  | { id: number; revoked: boolean };

/** A single-use grant that nobody spends must not lie in wait. */
const UNSPENT_GRANT: Duration = { milliseconds: 3_600_000, text: '1h' };

export default class Allow extends CtxCommand {
  static override summary = 'Let one denied action through.';
  static override description =
    'The grant covers that same command or file, from the same folder, in the same session. It is good for one use within an hour, or for any number with --for. It also works for a commit or push that a git hook refused.';
  static override examples = [
    '<%= config.bin %> allow 41',
    '<%= config.bin %> allow 41 --for 30m',
    '<%= config.bin %> allow 41 --revoke',
  ];
  static override enableJsonFlag = true;
  static override args = { id: entryIdArg({ description: 'The number in the denial.', required: true }) };
  static override flags = {
    for: Flags.custom({ parse: parseOverrideDuration })({
      description: 'Allow it for this long, at most 24h.',
      helpValue: 'DURATION',
    }),
    revoke: Flags.boolean({ description: 'Take the grant back.', exclusive: ['for'] }),
  };

  async run(): Promise<Report> {
    const { args, flags } = await this.parse(Allow);
    const entry = requireEntry(this.host, args.id);
    const { id, outcome, fingerprint } = entry;
    if (outcome === 'error')
      throw new CtxError(`#${id} is a call that ctx could not judge, so no grant fits it. Run ctx explain ${id}.`);
    if (!fingerprint || outcome === 'override')
      throw new CtxError(`#${id} is no denial, so there is nothing to allow.`);
    return flags.revoke ? this.revoke(entry, fingerprint) : this.grant(entry, fingerprint, flags.for);
  }

  private grant(entry: LogEntry, fingerprint: string, duration: Duration | undefined): Report {
    const { host } = this;
    const { id, session, via } = entry;
    const once = duration === undefined;
    const { milliseconds, text: span } = duration ?? UNSPENT_GRANT;
    const until = new Date(Date.now() + milliseconds).toISOString();
    requireLogged(host, logOverride(host, 'allow', [String(id), ...(once ? [] : ['--for', span])], entry));
    storeGrant(host, { denial: id, fingerprint, until, once });

    const rules = entry.findings.filter(({ tier }) => isDenial(tier)).map(({ rule }) => rule);
    this.log(once ? `Allowed #${id} once, within ${span}.` : `Allowed #${id} for ${span}, until ${localTime(until)}.`);
    this.log(
      fieldList([
        ['action', truncate(`${entry.tool}: ${entry.action}`, 400)],
        ['despite', rules.join(', ')],
        ['in', shownPath(host, entry.cwd)],
        ['session', session],
      ]),
    );
    const next =
      via === 'git' && !session ? 'Run the same git command again.' : 'Ask the agent to repeat it unchanged.';
    this.log(paragraph(next));
    for (const note of rules.flatMap((rule) => builtInRule(rule)?.grantNote ?? [])) notify(note);
    return { id, session: session ?? null, rules, once, until };
  }

  private revoke(entry: LogEntry, fingerprint: string): Report {
    const { id } = entry;
    const revoked = revokeGrants(this.host, id, fingerprint);
    if (revoked) logOverride(this.host, 'allow', [String(id), '--revoke'], entry);
    this.log(revoked ? `The grant for #${id} is taken back.` : `No grant for #${id} is in force.`);
    return { id, revoked };
  }
}
