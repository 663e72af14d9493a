// Joins the host to the clients and platforms, which lie above the code that asks it about them.
import { CLIENTS } from '../clients/index.ts';
import { PLATFORM_CREDENTIALS } from '../platforms/derived/traits.ts';
import { type Env, type Host, hostWith } from '../support/host.ts';

export const createHost = (program: string, env?: Env, cwd?: string): Host =>
  hostWith(program, { clients: CLIENTS, platformCredentials: PLATFORM_CREDENTIALS }, env, cwd);
