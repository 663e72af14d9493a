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
  for (const context of contexts) {
    const { shared, terms, domains, tickets, hosts, mcpServers, targets, sees, secretZones, branches, deploy } =
      context;
    const folders = context.folders.map((folder) => abbreviateHome(folder, host.home));
    const lists = { terms, domains, tickets, folders, hosts, mcpServers, targets, sees, secretZones, branches, deploy };
    written[context.name] = { shared, identity: writtenIdentity(context.identity), ...lists };
    for (const repo of [...repos.filter((each) => each.context === context.name), ...context.uncloned]) {
      const own = {
        path: abbreviateHome(repo.path, host.home) || undefined,
        identity: isDeepStrictEqual(repo.identity, context.identity) ? undefined : writtenIdentity(repo.identity),
        links: repo.links,
        secretZones: repo.secretZones.slice(secretZones.length),
        branches: { protected: repo.branches.protected.slice(branches.protected.length) },
        deploy: repo.deploy.slice(deploy.length),
      };
      putRepo(written, { name: repo.name, context: context.name, repo: own });
    }
  }
  return written;
}
