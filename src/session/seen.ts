// The files that a session has read or written, kept only where `readBeforeEdit` is on.
import type { WriteEffect } from '../core/effects/files.ts';
import type { Effect } from '../core/effects/index.ts';
import { isKnown, showUnknown } from '../core/unknown.ts';
import { settingsFor } from '../registry/lookup.ts';
import { sessionFile } from '../state/pins.ts';
import { appendRecord, readRecords } from '../state/store.ts';
import type { Host } from '../support/host.ts';
import type { Situation } from './situation.ts';

const seenFile = (session: string): string => sessionFile(session, 'seen.jsonl');

/** A change whose text the agent wrote. Copies, a program's output and formatting do not count. */
export function isHandEdit({ how, text, oldText, from, recursive, select }: WriteEffect): boolean {
  if (recursive || select || from) return false;
  if (how === 'edit') return (text ?? oldText) !== undefined;
  return (how === 'replace' || how === 'append') && text !== undefined && (!text || /[^…\s]/.test(showUnknown(text)));
}

/** The file that an effect shows to the agent, or fills with the agent's own text. */
export function fileSeenIn(effect: Effect): string | undefined {
  const isRead = effect.kind === 'read' && effect.use === 'show';
  const isWritten = effect.kind === 'write' && (effect.how === 'replace' || isHandEdit(effect));
  return (isRead || isWritten) && isKnown(effect.path) ? effect.path : undefined;
}

export function noteSeen({ host, loaded, owners, actor }: Situation, effects: readonly Effect[]): void {
  const { registry } = loaded;
  const isKept = (file: string): boolean =>
    settingsFor(registry, actor.scope).readBeforeEdit ||
    settingsFor(registry, { repo: owners.placeOf(file).repo?.name }).readBeforeEdit;
  const files = effects.flatMap((effect) => fileSeenIn(effect) ?? []).filter(isKept);
  if (actor.session && files.length > 0) appendRecord(host, seenFile(actor.session), { files });
}

export const filesSeenBy = (host: Host, session: string): Set<string> =>
  new Set(readRecords<{ files: string[] }>(host, seenFile(session)).flatMap(({ files }) => files));
