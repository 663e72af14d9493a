// Logs what git's hooks could not log from inside the client's sandbox.
import { clientNamed } from '../../clients/index.ts';
import type { Situation } from '../../session/situation.ts';
import { spendGrant } from '../../state/grants.ts';
import { takeLeftLines } from '../../state/left-entries.ts';
import { appendLog, entriesIn, type LogEntry } from '../../state/log.ts';
import { runOf } from '../../state/runs.ts';
import { likenessOf, sandboxedFingerprint } from '../overrides.ts';

/** Any sandboxed program could have written the entry. So a grant opens only git's hooks, or the target that it shows. */
function adopt({ host, actor }: Situation, { id, at, ...left }: LogEntry): number | undefined {
  const fingerprint = left.fingerprint && sandboxedFingerprint(actor, left.fingerprint);
  if (fingerprint && left.outcome === 'granted') spendGrant(host, fingerprint);
  const findings = left.findings.map((finding) => ({ ...finding, likeness: likenessOf(actor, finding) }));
  return appendLog(host, { ...left, via: 'git', session: actor.session, fingerprint, findings });
}

/** Returns the way out of each refusal, for the model. */
export function logSandboxedGit(situation: Situation, agent: string): string | undefined {
  const { host, actor } = situation;
  // Under ctx run, git's hooks are judged outside any sandbox.
  if (!actor.session || host.dryRun || runOf(host)) return undefined;
  const lines = takeLeftLines(host, actor.session, clientNamed(agent).temporaryFolders?.(host) ?? []);
  const waysOut = [...entriesIn(lines)].flatMap((entry) => {
    const id = entry.outcome === 'override' ? undefined : adopt(situation, entry);
    return id && entry.outcome === 'denied'
      ? `ctx has logged its refusal in git as #${id}. If the user wants this, they can run: ctx allow ${id}`
      : [];
  });
  return waysOut.join('\n');
}
