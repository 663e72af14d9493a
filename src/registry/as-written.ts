import { isDeepStrictEqual } from 'node:util';
import type { Host } from '../support/host.ts';
import { abbreviateHome } from '../support/paths.ts';
import { type Contexts, putRepo } from './edit/changes.ts';
import type { ContextSource } from './schema.ts';
import type { Context, Identity, Repo } from './types.ts';

const writtenIdentity = (identity: Identity | undefined): ContextSource['identity'] =>
  identity && { name: identity.name, email: identity.emails };

/** The main fields of compiled entries in the file's shape, for display. The file itself may be invalid just now. */
export function asWritten(host: Host, contexts: readonly Context[], repos: readonly Repo[]): Contexts {
  const written: Contexts = {};
  for (const { name: context, shared, identity: inherited, terms, domains, tickets } of contexts) {
    written[context] = { shared, identity: writtenIdentity(inherited), terms, domains, tickets };
    for (const { name, path, identity, links, secretZones, deploy } of repos.filter(
      (repo) => repo.context === context,
    )) {
      const own = isDeepStrictEqual(identity, inherited) ? undefined : writtenIdentity(identity);
      putRepo(written, {
        name,
        context,
        repo: { path: abbreviateHome(path, host.home), identity: own, links, secretZones, deploy },
      });
    }
  }
  return written;
}
