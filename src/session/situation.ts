import type { LoadedRegistry } from '../registry/load.ts';
import type { Owners } from '../registry/owner.ts';
import type { Scanner } from '../scan/types.ts';
import type { Host } from '../support/host.ts';
import type { Actor } from './scope.ts';

/** Who acts, on which machine, under which registry. */
export interface Situation {
  host: Host;
  loaded: LoadedRegistry;
  owners: Owners;
  actor: Actor;
  /** For judging many calls in one process, without loading the scanner's indexes for each. */
  scanner?: Scanner;
}
