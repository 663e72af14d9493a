// Tells the user what left without being scanned.
import type { Effect } from '../core/effects/index.ts';
import type { SendEffect } from '../core/effects/outgoing.ts';
import { isMisread } from '../support/content.ts';
import { isLoopback } from '../support/hosts.ts';
import { printable } from '../support/text.ts';

const MAX_NAMED = 5;

function gapIn({ to, what, form, text, unscanned }: SendEffect): string[] {
  const reason = unscanned ?? (form === 'message' && isMisread(text) ? 'invalid-text' : undefined);
  if (!reason || (to.type === 'host' && isLoopback(to.host))) return [];
  return [reason === 'invalid-text' ? `all of ${what} (not valid text)` : `${what} (${reason.replace('-', ' ')})`];
}

export function unscannedNote(effects: readonly Effect[]): string | undefined {
  const gaps = [...new Set(effects.flatMap((effect) => (effect.kind === 'send' ? gapIn(effect) : [])))];
  const more = gaps.length > MAX_NAMED ? ` and ${gaps.length - MAX_NAMED} more` : '';
  return gaps.length ? printable(`ctx did not scan ${gaps.slice(0, MAX_NAMED).join(', ')}${more}.`) : undefined;
}
