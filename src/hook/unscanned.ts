// Tells the user what left without being scanned.
import type { Effect } from '../core/effects/index.ts';
import type { SendEffect } from '../core/effects/outgoing.ts';
import type { BaseFacts } from '../guards/base-facts.ts';
import { isMisread } from '../support/content.ts';
import { isLoopback } from '../support/hosts.ts';
import { onOneLine, printable, someOf } from '../support/text.ts';

const MAX_NAMED = 5;

export function gapIn({ to, what, form, text, unscanned }: SendEffect): string[] {
  const reason = unscanned ?? (form === 'message' && isMisread(text) ? 'invalid-text' : undefined);
  if (!reason || (to.type === 'host' && isLoopback(to.host))) return [];
  return [reason === 'invalid-text' ? `all of ${what} (not valid text)` : `${what} (${reason.replace('-', ' ')})`];
}

export function unscannedNote(effects: readonly Effect[]): string | undefined {
  const gaps = [...new Set(effects.flatMap((effect) => (effect.kind === 'send' ? gapIn(effect) : [])))];
  return gaps.length ? printable(`ctx did not scan ${onOneLine(someOf(gaps, MAX_NAMED))}.`) : undefined;
}

/** Only the secret files of the repo that gets a commit or a push are named. Doctor knows the others. */
export function unreadNote(effects: readonly Effect[], facts: BaseFacts): string | undefined {
  const isForGit = effects.some((effect) => effect.kind === 'send' && /^(repository|remote)$/.test(effect.to.type));
  const repo = isForGit ? (facts.activeRepo ?? facts.placeOf(facts.cwd)?.repo) : undefined;
  const files = repo ? facts.scanner().unreadFiles(repo.name).slice(0, MAX_NAMED) : [];
  if (files.length === 0) return undefined;
  return printable(
    `ctx cannot read ${onOneLine(files.join(', '))}, so it did not look for the secrets in there. Run ctx doctor.`,
  );
}
