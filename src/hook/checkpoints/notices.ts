// What the model and the user are told of checkpoints.
import { type BaseFacts, createBaseFacts } from '../../guards/base-facts.ts';
import type { Situation } from '../../session/situation.ts';
import { isNews } from '../../session/told.ts';
import type { ListState } from '../../state/checkpoints/lists.ts';
import type { Area, Checkpoint } from '../../state/checkpoints/types.ts';
import { briefly } from '../../state/snapshots/left-out.ts';
import { plural, printable, someOf, truncate } from '../../support/text.ts';
import { masked } from '../logging.ts';
import type { Surprises } from './surprises.ts';

const MAX_NAMED = 5;
const MAX_ACTION = 60;

const listed = (names: readonly string[]): string => someOf(names, MAX_NAMED);

const forModel = (text: string, facts: BaseFacts): string =>
  printable(facts.scanner().maskNames(masked(text, facts), { context: facts.actor.scope.context }));

/** Names each thing once a session. */
export function unsavedNotice(
  situation: Situation,
  facts: BaseFacts,
  areas: readonly Area[],
  isDiskFull: boolean,
): string | undefined {
  const unsaved = areas.flatMap(({ files, skipped }) => [
    ...skipped,
    ...Object.entries(files).flatMap(([file, { content, isLeftover }]) => (content || isLeftover ? [] : file)),
  ]);
  const names = briefly(unsaved).filter((name) => isNews(situation, `unsaved ${name}`));
  if (names.length === 0) return undefined;
  const cause = isDiskFull ? 'the disk is too full' : 'that is too much, or cannot be read';
  const text = `ctx keeps no copy of ${listed(names.map(facts.show))}, since ${cause}. If a command changes or deletes it, ctx undo cannot bring it back.`;
  return forModel(text, facts);
}

function subjectOf({ origin }: Checkpoint, late: ListState | undefined): string {
  const action = truncate(origin.action.split('\n', 1)[0] ?? '', MAX_ACTION);
  if (late === 'lasting') return `since \`${action}\` was left running, it or someone else has`;
  return late ? `the earlier call \`${action}\` has` : 'that call has';
}

/** `late` is the checkpoint's state, if the call's own answer has gone out already. */
export function lossNotice(
  situation: Situation,
  checkpoint: Checkpoint,
  surprises: Surprises,
  late?: ListState,
): string | undefined {
  const { files, staged, stashes, readOnly } = surprises;
  if (files.length + staged + stashes + readOnly.length === 0) return undefined;
  const facts = createBaseFacts(situation, []);
  const subject = subjectOf(checkpoint, late);
  const losses = [
    ...files.map(({ path, how, kept }) => `${facts.show(path)} (${how}${kept.content ? '' : ', and not saved'})`),
    ...(staged ? [`the staged version of ${plural(staged, 'file')}`] : []),
    ...(stashes ? [stashes === 1 ? 'a stash' : `${stashes} stashes`] : []),
  ];
  const isSaved = checkpoint.snapshot && (staged + stashes > 0 || files.some(({ kept }) => kept.content));
  const advice = isSaved ? ` If that was not meant, ctx undo ${checkpoint.snapshot} brings it back.` : '';
  const lines = [
    losses.length > 0 && `ctx: ${subject} destroyed uncommitted work that it did not name: ${listed(losses)}.${advice}`,
    readOnly.length > 0 &&
      `ctx: ${subject} changed ${listed(readOnly.map(facts.show))}, which this session may only read. git status there shows how.`,
  ];
  return forModel(lines.filter(Boolean).join('\n'), facts);
}
