import type { Effect } from '../../core/effects/index.ts';
import { Interpreter } from '../../shell/interpreter.ts';
import { MAX_COMMAND_LENGTH } from '../../shell/limits.ts';
import { Scope } from '../../shell/scope.ts';
import { NO_INPUT } from '../../shell/stream.ts';
import { type Surroundings, Trace } from '../../shell/trace.ts';
import { CtxError } from '../../support/errors.ts';
import { formatSize } from '../../support/units.ts';

/** What a command line would do if it ran in `cwd` now. Throws a CtxError past a limit. */
export function readCommandLine(command: string, cwd: string, surroundings: Surroundings): Effect[] {
  if (command.length > MAX_COMMAND_LENGTH) {
    throw new CtxError(`the command is longer than the limit of ${formatSize(MAX_COMMAND_LENGTH)}`);
  }
  const trace = new Trace(surroundings);
  new Interpreter(trace).source(command, { scope: new Scope(cwd, surroundings.host.env), stdin: NO_INPUT });
  return trace.effects;
}
