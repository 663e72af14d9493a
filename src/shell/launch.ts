import type { Env } from '../support/host.ts';
import type { Locate } from './stored-scripts.ts';
import type { Stream } from './stream.ts';

/** Where a started program differs from the one that starts it. */
export interface Launch {
  cwd?: string;
  /** Undefined removes a variable. */
  env?: Env;
  stdin?: Stream;
  /** The name of the shell that reads a script. The default is bash. */
  shell?: string;
}

/** How a program starts another one. The interpreter provides it. */
export interface Starter {
  program(argv: readonly string[], launch: Launch): Stream;
  script(source: string, launch: Launch, positional: readonly string[], locate?: Locate): Stream;
}
