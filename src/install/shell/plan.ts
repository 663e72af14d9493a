import type { Host } from '../../support/host.ts';
import { planStep, type Step } from '../step.ts';
import { SHELLS } from './dialects.ts';
import { startupFile, startupLineRemoval } from './startup.ts';

/** Takes out the line that `ctx init` added to a start-up file. */
export const planUnwireShells = (host: Host): Step[] =>
  SHELLS.map((shell) =>
    planStep({ kind: 'shell', name: shell, place: startupFile(host, shell) }, () => ({
      edits: startupLineRemoval(host, shell),
    })),
  );
