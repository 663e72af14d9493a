import { basename } from 'node:path';
import { Args } from '@oclif/core';
import { requireRepo } from '../src/cli/choose-repo.ts';
import { CtxCommand, type Workspace } from '../src/cli/command.ts';
import { unwireRemoved } from '../src/cli/install/plan.ts';
import { asRemoved } from '../src/cli/offboard/footprint.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { isInteractive, requireConsent, yesFlag } from '../src/cli/ui/confirm.ts';
import { paragraph, shownPath } from '../src/cli/ui/layout.ts';
import { requireFolder, typedPath } from '../src/cli/ui/questions.ts';
import { cell } from '../src/cli/ui/table.ts';
import { mainFolderOf } from '../src/git/checkout.ts';
import { KNOWN_NAMES } from '../src/guards/registry.ts';
import { enclosingRepository } from '../src/install/git/checkouts.ts';
import { guardedFolders } from '../src/install/repos.ts';
import { claimsIn, claimsOn, matching } from '../src/platforms/derived/claims.ts';
import { removeRepo } from '../src/registry/edit/changes.ts';
import { editRegistry } from '../src/registry/edit/file.ts';
import type { Registry, Repo } from '../src/registry/types.ts';
import { readLog } from '../src/state/log.ts';
import { noteFolders } from '../src/state/noted-folders.ts';
import { noteRemoved } from '../src/state/removed-repos.ts';
import { readSnapshots } from '../src/state/snapshots/store.ts';
import { readSwitch, storeSwitch } from '../src/state/switch.ts';
import { attempt, CtxError } from '../src/support/errors.ts';
import { plural } from '../src/support/text.ts';

interface Report {
  /** Null for a repo of no context. */
  repo: string | null;
  context: string | null;
  path: string;
  /** The repos whose `links` named it. */
  unlinked: string[];
}

/** No name starts with a dot or holds a slash. */
const IS_PATH = /^[.~]|\//;

export default class Remove extends CtxCommand {
  static override summary = 'Take a repo out of the registry.';
  static override description =
    "Unless its folder or its remote still gives it an owner, its git hooks are put back as they were and it stays unchecked. So does a repo of no context, given by its path. No file of the repo is deleted. Its context stays, so a former client's names remain guarded.";
  static override examples = ['<%= config.bin %> remove acme-web', '<%= config.bin %> remove . --yes'];
  static override enableJsonFlag = true;
  static override args = {
    repo: Args.string({ description: 'Its name, or a path in it.', required: true, ignoreStdin: true }),
  };
  static override flags = { yes: yesFlag };

  async run(): Promise<Report> {
    const { args, flags } = await this.parse(Remove);
    const { host } = this;
    const before = this.workspace();
    const unfiled = this.unfiledRepoAt(before, args.repo);
    if (unfiled) return this.leaveOut(before.registry, unfiled, flags.yes);
    const repo = this.findRepo(before, args.repo);
    const { name, context, path } = repo;
    if (repo.unregistered)
      this.error(`${name} has no entry. It belongs to ${context} by its folder or its remote.`, { exit: 1 });
    if (isInteractive())
      await requireConsent(`Stop guarding ${name} (${shownPath(host, path, 40) || 'not cloned'})?`, flags.yes);

    const folders = guardedFolders(host, before.registry).filter((folder) => folder.name === name);
    attempt(() => noteRemoved(host, [asRemoved(before, repo)]));
    const unlinked = await editRegistry(host, KNOWN_NAMES, (draft) => removeRepo(draft.contexts ?? {}, name));
    noteFolders(
      host,
      'declined',
      folders.map((folder) => folder.path),
    );
    if (readSwitch(host).repo === name) storeSwitch(host, undefined);

    const { registry, owners } = this.workspace();
    this.log(`Removed ${chalk.bold(name)} from the registry. Its files are untouched.`);
    if (unlinked.length) this.log(paragraph(`It is no longer among the links of ${unlinked.join(', ')}.`));
    if (!registry.repos.some((other) => other.context === context))
      this.log(paragraph(`The context ${context} has no repos now. It stays until you delete it from the registry.`));
    const heir = path && owners.placeOf(path).context;
    if (heir)
      this.log(paragraph(`By its folder or its remote, it still belongs to ${heir}, and has that context's rules.`));
    this.sayWhatRemains(repo, registry);
    const news = unwireRemoved(host, registry, folders);
    if (news) this.log(news);
    return { repo: name, context, path, unlinked };
  }

  private async leaveOut(registry: Registry, path: string, yes: boolean): Promise<Report> {
    const { host } = this;
    if (isInteractive()) await requireConsent(`Stop checking ${shownPath(host, path, 40)}?`, yes);
    noteFolders(host, 'declined', [path]);
    this.log(
      paragraph(`Left out ${shownPath(host, path)}. Its commits and pushes go unchecked, until ctx add files it.`),
    );
    const news = unwireRemoved(host, registry, [{ name: basename(path), path }]);
    if (news) this.log(news);
    return { repo: null, context: null, path, unlinked: [] };
  }

  /** The top of the repo of no context that a typed path is in. */
  private unfiledRepoAt({ host, owners }: Workspace, typed: string): string | undefined {
    if (!IS_PATH.test(typed)) return undefined;
    const folder = typedPath(host, typed);
    const { context, checkout = enclosingRepository(host, folder) } = owners.placeOf(folder);
    return context || !checkout ? undefined : mainFolderOf(checkout);
  }

  private sayWhatRemains({ name, context, deploy }: Repo, registry: Registry): void {
    const { host } = this;
    const snapshots = [...readSnapshots(host)].filter(({ repo }) => repo === name).length;
    let entries = 0;
    for (const { repo } of readLog(host)) if (repo === name) entries++;
    const claims = claimsIn(registry);
    const targets = deploy.flatMap((entry) =>
      'platform' in entry && !matching(claimsOn(claims, entry.platform), [entry.target]).length
        ? cell(entry.target)
        : [],
    );
    const lines = [
      ...(snapshots + entries
        ? [`ctx still holds ${plural(snapshots, 'snapshot')} of its files, and ${plural(entries, 'line')} in the log.`]
        : []),
      ...(targets.length ? [`These deploy targets are no longer guarded: ${[...new Set(targets)].join(', ')}.`] : []),
      `If you have left the client, ctx offboard ${context} purges what ctx holds, and keeps its systems guarded.`,
    ];
    this.log(lines.map((line) => paragraph(line)).join('\n'));
  }

  private findRepo({ host, registry, owners }: Workspace, typed: string): Repo {
    const uncloned = registry.contexts.flatMap((context) => context.uncloned).find(({ name }) => name === typed);
    if (!IS_PATH.test(typed)) return uncloned ?? requireRepo(registry, typed);
    const folder = typedPath(host, typed);
    // Its folder may be gone.
    const repo = registry.repos.find(({ path }) => path === folder) ?? owners.placeOf(requireFolder(host, typed)).repo;
    if (!repo) throw new CtxError(`${typed} is in no registered repo.`);
    return repo;
  }
}
