import { builtInRule } from '../guards/index.ts';
import type { Actor, Situation } from '../session/situation.ts';
import { pausedUntil, spendGrant, storeGrant } from '../state/grants.ts';
import type { LogEntry } from '../state/log.ts';
import { attempt } from '../support/errors.ts';

/** Long enough for a slow pre-commit hook to finish before ctx's own hook runs. */
const FOLLOW_ON_MS = 5 * 60_000;

/** Names one action of one session, or of a person. */
export function fingerprintOf(actor: Actor, parts: readonly string[]): string {
  const { createHash } = process.getBuiltinModule('node:crypto');
  return createHash('sha256')
    .update(JSON.stringify([actor.session, ...parts]))
    .digest('hex')
    .slice(0, 32);
}

/** Whether a pause or a grant lifts a denial by these rules. */
export function overrideFor(
  { host, actor }: Situation,
  via: string,
  fingerprint: string,
  rules: readonly string[],
): Pick<LogEntry, 'outcome' | 'grantFor'> | undefined {
  // A change to ctx itself would outlast the pause.
  if (pausedUntil(host) && !rules.some((rule) => builtInRule(rule)?.guardsCtx)) return { outcome: 'paused' };

  // A granted command meets the same rules again while it runs: in git's hooks, or in `ctx trash` and `ctx undo`.
  const isRunning = via === 'git' || via === 'ctx';
  const whileRunning = (rule: string): string => fingerprintOf(actor, ['while running', rule]);
  const grant = spendGrant(host, fingerprint);
  if (grant && !isRunning) {
    const until = new Date(Date.now() + FOLLOW_ON_MS).toISOString();
    const followOn = { denial: grant.denial, until, once: false, followOn: true };
    for (const rule of rules) attempt(() => storeGrant(host, { ...followOn, fingerprint: whileRunning(rule) }));
  }
  const followOns = isRunning && actor.session ? rules.map((rule) => spendGrant(host, whileRunning(rule))) : [];
  const used = grant ?? (followOns.every(Boolean) ? followOns[0] : undefined);
  return used && { outcome: 'granted', grantFor: used.denial };
}
