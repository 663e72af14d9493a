import type { Call } from '../../shell/call.ts';

/** The words of each program that the command line has started so far, this one last. */
export const commandsSoFar = (call: Call): string[][] =>
  call.earlier.flatMap((effect) => (effect.kind === 'run' ? [effect.argv] : []));

export const hasRun = (call: Call, command: RegExp): boolean =>
  commandsSoFar(call).some((argv) => command.test(argv.join(' ')));
