// Commands that run on another machine or in a container.
import type { Effect } from '../../core/effects/index.ts';
import type { Call } from '../../shell/call.ts';

/** Reads a command that runs elsewhere. `here` says what each of its effects means for this machine and its user. */
export function runElsewhere(call: Call, run: () => void, here: (effect: Effect) => Effect | undefined): void {
  call.translating(run, here);
}

/** A wipe or a release matters wherever it is typed. Files and settings there are not this machine's. */
export const mattersAnywhere = ({ kind }: Effect): boolean => kind === 'wipe' || kind === 'publish';
