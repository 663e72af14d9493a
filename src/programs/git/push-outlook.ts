import { branchOf, checkoutAt } from '../../git/checkout.ts';
import { parseArguments } from '../../git/grammar.ts';
import { resolvePush } from '../../git/push.ts';
import { branchIn } from '../../git/refs.ts';
import { remoteKey, withoutCredentials } from '../../git/remote-url.ts';
import { Repository } from '../../git/repository.ts';
import { protectsBranch } from '../../registry/lookup.ts';
import { createOwners } from '../../registry/owner.ts';
import { mayPushTo, reposAtRemote } from '../../registry/push-targets.ts';
import type { Registry, Repo } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';

export interface PushOutlook {
  remote: string;
  /** Without credentials. */
  urls: string[];
  /** Their names on the remote. */
  branches: string[];
  /** Why the registry refuses this push, in words that name no other repo. */
  mismatch: string | null;
}

/** Where a bare `git push` in a checkout would land now. Undefined if it has no remote to go to. */
export function pushOutlook(host: Host, registry: Registry, repo: Repo, root: string): PushOutlook | undefined {
  const checkout = checkoutAt(root);
  if (!checkout) return undefined;
  const repository = new Repository(host, { cwd: root });
  const { remote, urls, updates } = resolvePush(parseArguments([]), {
    config: repository.config(),
    branch: branchOf(host, checkout),
    refs: () => [...repository.refs().keys()],
  });
  if (urls.length === 0) return undefined;
  const owners = createOwners(host, registry);
  const isOwn = (url: string): boolean =>
    mayPushTo(repo, reposAtRemote(registry, owners, remoteKey(url, root, host.home)));
  const branches = updates.flatMap(({ ref }) => branchIn(ref) ?? []);
  const guarded = branches.find((branch) => protectsBranch(repo, branch));
  return {
    remote: withoutCredentials(remote),
    urls: urls.map(withoutCredentials),
    branches,
    mismatch: urls.every(isOwn) ? (guarded ? `${guarded} is protected` : null) : `not a remote of ${repo.name}`,
  };
}
