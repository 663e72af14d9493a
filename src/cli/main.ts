import { execute, settings } from '@oclif/core';

/** Runs the command that the process's arguments name. `program` is the `ctx` binary, from which oclif finds the package. */
export async function runCommand(program: string): Promise<void> {
  settings.enableAutoTranspile = false;
  await execute({ dir: program });
}
