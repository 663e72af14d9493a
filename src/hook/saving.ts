// Takes the snapshot that a verdict asks for, and says what it could not save.
import { type Effect, isChange } from '../core/effects/index.ts';
import { asFarAsItFits, isRealLoss } from '../core/effects/loss.ts';
import type { RuleFinding } from '../core/rule.ts';
import type { BaseFacts } from '../guards/base-facts.ts';
import { isHandEdit } from '../session/calls.ts';
import type { Situation } from '../session/situation.ts';
import { whereaboutsOf } from '../session/whereabouts.ts';
import { oncePerCall } from '../state/journal.ts';
import { type Taken, takeSnapshot } from '../state/snapshots/take.ts';
import { entryOf } from '../support/files.ts';
import { printable, quoteAfterHome, someOf } from '../support/text.ts';
import type { AttemptLabel } from './logging.ts';

const MAX_NAMED = 5;

const isNewText = (effect: Effect): boolean => effect.kind === 'write' && isHandEdit(effect) && effect.text !== '';

export function saveFor(
  { host, loaded, owners }: Situation,
  effects: readonly Effect[],
  findings: readonly RuleFinding[],
  { action, cwd, session, repo }: AttemptLabel,
  isGranted: boolean,
): Taken {
  const salvage = findings.flatMap((finding) => finding.salvage ?? []);
  return oncePerCall(host, 'snapshot', () =>
    takeSnapshot(host, loaded.registry.snapshots, isGranted ? salvage.map(asFarAsItFits) : salvage, {
      action,
      cwd,
      session,
      repo,
      weight: effects.filter(isChange).every(isNewText) ? 'rewrite' : undefined,
      ...whereaboutsOf({ host, owners }, effects),
    }),
  );
}

const sizeOf = (file: string): number => entryOf(file)?.size ?? 0;

/** The trash needs room for its record, and a full disk has none. A rename needs none. */
function wayForward(findings: readonly RuleFinding[], isDiskFull: boolean, { show }: BaseFacts): string {
  const files = findings.flatMap(({ salvage }) => salvage?.files ?? []).map((file) => ({ file, size: sizeOf(file) }));
  const [largest] = files.sort((a, b) => b.size - a.size);
  if (!largest) return 'keep the commits under another name first: git branch <name> <commit>.';
  const word = quoteAfterHome(show(largest.file));
  if (isDiskFull)
    return `make room first by deleting build output or caches, which need no snapshot, and run it again. Or keep it under another name, which takes no room: mv ${word} ${word}.old`;
  return `move what is large aside with ctx trash <path>, which takes a file or folder of any size and can be undone. Then run the rest again. The largest file is ${word}`;
}

/** The findings of a call whose snapshot failed, led by a denial. */
export function unsaved(
  findings: readonly RuleFinding[],
  { cause, isDiskFull }: NonNullable<Taken['failure']>,
  facts: BaseFacts,
): RuleFinding[] {
  const first = findings.find(({ salvage }) => salvage && isRealLoss(salvage));
  if (!first) return [...findings];
  const why = `${first.why} ctx could not save it first: ${cause}.`;
  const denial: RuleFinding = { ...first, tier: 'deny', why, instead: wayForward(findings, isDiskFull, facts) };
  return [denial, ...findings.filter((finding) => finding !== first)];
}

export function leftOutNotice({ id, leftOut }: Taken, { show, scanner, actor }: BaseFacts): string {
  const names = leftOut.slice(0, MAX_NAMED).map((name) => (name.startsWith('/') ? show(name) : name));
  const text = `ctx ${id ? `left this out of snapshot ${id}` : 'could not save this'}, in whole or in part: ${someOf(names, MAX_NAMED, leftOut.length)}. If the call changes or deletes it, ctx undo cannot bring it back.`;
  return printable(scanner().maskNames(text, { context: actor.scope.context }));
}
