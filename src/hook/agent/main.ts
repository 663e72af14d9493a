import { DEFAULT_CLIENT } from '../../clients/index.ts';
import { setDeadline } from '../../support/deadline.ts';
import { readStandardInput, writeAll } from '../../support/stdio.ts';
import { MEGABYTE } from '../../support/units.ts';
import { createHost } from '../host.ts';
import { respond } from './respond.ts';

const MAX_PAYLOAD_BYTES = 64 * MEGABYTE;
/** The installed hooks give ctx 30 seconds. */
const DEADLINE_MS = 20_000;

export async function main(args: string[], program: string): Promise<number> {
  setDeadline(DEADLINE_MS);
  const agent = /--agent[= ](\S+)/.exec(args.join(' '))?.[1] ?? DEFAULT_CLIENT.name;
  const { status, stdout, stderr } = await respond(createHost(program), agent, () =>
    readStandardInput(MAX_PAYLOAD_BYTES),
  );
  writeAll(1, stdout);
  writeAll(2, stderr);
  return status;
}
