import type { Owners } from '../registry/owner.ts';
import type { Registry } from '../registry/types.ts';
import type { WorkScope } from '../state/pins.ts';
import type { Host } from '../support/host.ts';
import { scopeAtLaunch } from './choose.ts';
import type { Actor } from './scope.ts';

/** An agent's pin or, for a person, the pin that an agent would get if it started here now. */
export const activeScope = (host: Host, registry: Registry, owners: Owners, caller: Actor): WorkScope =>
  caller.kind === 'agent' ? caller.scope : scopeAtLaunch(host, registry, owners, host.cwd);

/** The repo's name, `context/*` for a whole context, and otherwise nothing. */
export const scopeName = ({ repo, context }: WorkScope): string | undefined => repo ?? (context && `${context}/*`);
