// `ctx offboard`: the survey, and the order of the changes.

import { checkoutAt } from '../../git/checkout.ts';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import type { InstallPlan } from '../../install/plan.ts';
import { repoRecords } from '../../install/records.ts';
import { unwireCheckouts } from '../../install/sync.ts';
import { compileRegistry } from '../../registry/compile.ts';
import { checkedDraft, currentSource, editRegistry } from '../../registry/edit/file.ts';
import { contextNamed, unregisteredRepo } from '../../registry/lookup.ts';
import { createOwners } from '../../registry/owner.ts';
import type { RegistrySource } from '../../registry/schema.ts';
import type { Context, Registry, Repo } from '../../registry/types.ts';
import { collectLeftoverMessages } from '../../state/refused-messages.ts';
import { forgetRemoved, noteRemoved } from '../../state/removed-repos.ts';
import { isFolder } from '../../support/files.ts';
import { keyBy } from '../../support/groups.ts';
import type { Host } from '../../support/host.ts';
import type { Workspace } from '../command.ts';
import { type Discretion, discretionFor } from '../report/discretion.ts';
import { searchElsewhere } from '../report/elsewhere.ts';
import { strayRepos, unregisteredRepos } from '../status/unregistered.ts';
import type { ProgressListener } from '../ui/progress.ts';
import { asRemoved, type Footprint, footprintOf } from './footprint.ts';
import { type Held, Purge } from './purge.ts';
import { remainsOf, systemsOf } from './remains.ts';
import type { OffboardReport } from './report.ts';
import { claimNamesakes, retire } from './retire.ts';

export class Offboarding {
  private readonly unregistered: Repo[];
  private readonly footprint: Footprint;
  /** As it was before any of the context's repos was removed. */
  private readonly whole: Workspace;

  /** `workspace` has a host that stores nothing. */
  constructor(
    private readonly workspace: Workspace,
    private readonly context: Context,
  ) {
    const { host, registry } = workspace;
    this.unregistered = unregisteredRepos(workspace);
    this.footprint = footprintOf(workspace, context, this.unregistered);
    const restored = this.compiled((draft) => retire(workspace, draft, this.footprint, () => true));
    const own = contextNamed(restored, context.name) ?? context;
    const removed = this.footprint.removed.flatMap(({ name, path }) =>
      this.footprint.roots.includes(path) ? { ...unregisteredRepo(own, path, host.home), name } : [],
    );
    const whole = { ...registry, contexts: restored.contexts, repos: [...registry.repos, ...removed] };
    this.whole = { ...workspace, registry: whole, owners: createOwners(host, whole) };
  }

  survey(onProgress: ProgressListener): { report: OffboardReport; flagged: Repo[]; discretion: Discretion } {
    const { whole, context, footprint } = this;
    const held = new Purge(whole.host, footprint).run(onProgress);
    onProgress('clones, transcripts and profiles');
    const remains = remainsOf(whole, context.name, footprint.roots);
    const all = [...strayRepos(whole), ...this.unregistered, ...whole.registry.repos];
    const repos = [...keyBy(all, ({ path }) => path).values()];
    const discretion = discretionFor(whole, context, repos);
    const { flagged, ...elsewhere } = searchElsewhere(whole, context.name, repos, discretion, (share) =>
      onProgress('the other repos', share),
    );
    const report = { context: context.name, at: new Date().toISOString(), purged: false, held, remains, elsewhere };
    return { report, flagged, discretion };
  }

  /** The repos are noted first and forgotten last, so a run after a kill knows all that this one knew. */
  async carryOut(
    host: Host,
    transcripts: readonly string[],
    onProgress: ProgressListener,
  ): Promise<{ held: Held; unwired?: InstallPlan }> {
    const { workspace, footprint, context } = this;
    const registered = workspace.registry.repos.filter((repo) => repo.context === context.name);
    noteRemoved(host, [...footprint.removed, ...registered.map((repo) => asRemoved(workspace, repo))]);
    const wired = repoRecords(host)
      .map(({ checkout }) => checkout)
      .filter(({ root }) => footprint.whose(root) === 'its');
    // Once the folder is forgotten, the transcripts of a deleted clone would be nobody's.
    const hasTranscripts = (root: string): boolean =>
      !isFolder(root) && transcripts.some((entry) => (this.whole.owners.placeOf(entry).repo?.path ?? root) === root);
    const registry = await editRegistry(host, KNOWN_NAMES, (draft) => {
      retire(workspace, draft, footprint, hasTranscripts);
      claimNamesakes(draft, context.name, systemsOf(this.whole, context.name, footprint.roots));
      return compileRegistry(host, checkedDraft(draft, KNOWN_NAMES));
    });
    const unwired = unwireCheckouts(
      host,
      registry,
      wired.map((checkout) => ({ name: context.name, checkout })),
    );
    for (const root of [...footprint.roots, ...registry.repos.map(({ path }) => path)]) {
      const checkout = checkoutAt(root);
      if (checkout) collectLeftoverMessages(host, checkout.commonDir);
    }
    const held = new Purge(host, footprint).run(onProgress);
    forgetRemoved(host, context.name);
    return { held, unwired };
  }

  private compiled(change: (draft: RegistrySource) => void): Registry {
    const { host } = this.workspace;
    const draft = currentSource(host, KNOWN_NAMES);
    change(draft);
    return compileRegistry(host, checkedDraft(draft, KNOWN_NAMES), KNOWN_NAMES.targetVariables());
  }
}
