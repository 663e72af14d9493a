import { Args, Flags } from '@oclif/core';
import { requireRepo } from '../src/cli/choose-repo.ts';
import { CtxCommand } from '../src/cli/command.ts';
import { wireAdded } from '../src/cli/install/plan.ts';
import { repoHolding } from '../src/cli/registry/discovery/find.ts';
import { propose, type RepoSurvey, survey } from '../src/cli/registry/discovery/propose.ts';
import { contextFields, repoFields } from '../src/cli/registry/entries.ts';
import {
  claimFolder,
  contextForFolder,
  type NewFolder,
  newFolderHolding,
  readNewFolder,
} from '../src/cli/registry/new-folder.ts';
import { folderToRegister, knownRepo, register, registerContext, type Wishes } from '../src/cli/registry/register.ts';
import { identityFix, identityState, wrongIdentity } from '../src/cli/status/identity.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { isInteractive, yesFlag } from '../src/cli/ui/confirm.ts';
import { fieldList } from '../src/cli/ui/layout.ts';
import { notify } from '../src/cli/ui/messages.ts';
import { askContext } from '../src/cli/ui/name-questions.ts';
import { requireFolder } from '../src/cli/ui/questions.ts';
import { KNOWN_NAMES } from '../src/guards/registry.ts';
import type { NamedFolder } from '../src/install/repos.ts';
import { compileRegistry } from '../src/registry/compile.ts';
import { currentSource, editRegistry } from '../src/registry/edit/file.ts';
import { isBareAddress } from '../src/registry/schema.ts';
import type { Registry } from '../src/registry/types.ts';
import { termAdvice } from '../src/scan/names/ordinary-words.ts';
import { noteFolders } from '../src/state/noted-folders.ts';
import { readSwitch, storeSwitch } from '../src/state/switch.ts';
import { isInside } from '../src/support/paths.ts';

interface Report {
  repo: string;
  context: string;
  path: string;
  remotes: string[];
  /** False if the repo was registered before. */
  added: boolean;
  file: string;
}

interface ContextReport {
  repo: null;
  context: string;
  added: boolean;
  file: string;
}

const list = (description: string, helpValue: string) =>
  Flags.string({ description: `${description} Repeatable.`, helpValue, multiple: true, multipleNonGreedy: true });

export default class Add extends CtxCommand {
  static override summary = "Register a repo, or change its entry or its context's.";
  static override description =
    "The remotes and the identity come from git. From a subfolder or a worktree, the main checkout is registered. A new folder beside your clients' folders is registered whole, with its repos. If ctx is installed, the repo gets its git hooks too.";
  static override examples = [
    '<%= config.bin %> add',
    '<%= config.bin %> add ~/clients/acme/api --context acme --term Acme --ticket ACM',
    '<%= config.bin %> add ~/oss/queue --context personal --shared',
    '<%= config.bin %> add --no-repo --context acme --folder ~/clients/acme --set branches.protected=main',
    '<%= config.bin %> add --set secretZones=config/prod --unset links=acme-sdk --unset context.hosts',
  ];
  static override enableJsonFlag = true;
  static override args = {
    path: Args.string({
      description: "A folder in the repo, or a new client's folder.",
      default: '.',
      ignoreStdin: true,
    }),
  };
  static override flags = {
    context: Flags.string({ char: 'c', description: 'Its context, new or existing.', helpValue: 'NAME' }),
    name: Flags.string({ char: 'n', description: 'Its name in ctx.', helpValue: 'NAME' }),
    shared: Flags.boolean({ description: 'Other contexts may read and name this context.', allowNo: true }),
    term: list('A name that must stay inside the context.', 'TEXT'),
    domain: list("One of the context's own domains.", 'HOST'),
    ticket: list('A ticket prefix, such as ACM.', 'PREFIX'),
    email: list("An address to commit with, instead of git's.", 'ADDRESS'),
    link: list('A repo that work in this one may also write to.', 'REPO'),
    folder: list("A folder whose loose files and later clones are the context's.", 'PATH'),
    host: list("One of the context's own addresses, ranges or ssh aliases.", 'HOST'),
    'mcp-server': list("One of the context's own MCP servers.", 'NAME'),
    target: list('A cluster, cloud profile or other deploy target that only this context may use.', 'PLATFORM:NAME'),
    sees: list('A context that this one may read and name, or * for all.', 'CONTEXT'),
    set: list(
      "Set any key, or add to a list. It is the repo's if a repo can have it; context.KEY is the context's.",
      'KEY=VALUE',
    ),
    unset: list('Take out a key, or one item of a list.', 'KEY[=VALUE]'),
    'no-repo': Flags.boolean({
      description: 'Change or create only the context.',
      dependsOn: ['context'],
      exclusive: ['name', 'link'],
    }),
    yes: yesFlag,
  };

  async run(): Promise<Report | ContextReport> {
    const { args, flags } = await this.parse(Add);
    const { host } = this;
    if (flags.email?.some((address) => !isBareAddress(address)))
      this.error('--email takes a bare address, such as dana@acme.test.', { exit: 2 });
    const { name, shared, term: terms, domain: domains, ticket: tickets, email: emails, link: links } = flags;
    const folders = flags.folder?.map((typed) => `folders=${typed}`);
    const lists = { hosts: flags.host, mcpServers: flags['mcp-server'], targets: flags.target, sees: flags.sees };
    const named = Object.entries(lists).flatMap(([key, values = []]) => values.map((value) => `${key}=${value}`));
    const set = [...(folders ?? []), ...named, ...(flags.set ?? [])];
    const keys = { set, unset: flags.unset, terms, domains, tickets, emails, links, shared };
    const wishes: Wishes = { name, context: flags.context, ...keys };
    const changesKeys = set.length > 0 || flags.unset !== undefined;
    if (flags.context && (flags['no-repo'] || (changesKeys && !repoHolding(host, requireFolder(host, args.path)))))
      return this.changeContext(flags.context, wishes);

    const before = compileRegistry(host, currentSource(host, KNOWN_NAMES));
    const typed = requireFolder(host, args.path);
    const newFolder = newFolderHolding(host, before, typed);
    const isAsking = wishes.context === undefined && !flags.yes && isInteractive();
    if (newFolder && !isInside(repoHolding(host, typed) ?? '/', newFolder))
      return this.addFolder(await readNewFolder(host, before, newFolder), before, wishes, isAsking);

    const folder = folderToRegister(host, args.path);
    const found = await survey(host, [folder]);
    if (isAsking) wishes.context = await this.ask(found, before, wishes);

    const { entry, context } = await editRegistry(host, KNOWN_NAMES, (draft) => {
      const entry = register(host, draft, compileRegistry(host, draft), found, wishes);
      // A folder that holds a registered repo is no longer new, so its other files would be nobody's.
      if (newFolder && !isInside(newFolder, folder) && !draft.contexts?.[entry.context]?.shared)
        claimFolder(host, draft, entry.context, newFolder);
      return { entry, context: draft.contexts?.[entry.context] ?? {} };
    });

    const { repo, formerName, isClone } = entry;
    const isNew = formerName === undefined;
    if (!isNew && readSwitch(host).repo === formerName) storeSwitch(host, entry.name);
    if (isClone) {
      noteFolders(host, 'clones', [folder]);
      this.log(`This is another clone of ${entry.name}. To register it apart, give it a --name.`);
    }
    const place = `${context.shared ? 'shared' : 'private'} context ${chalk.bold(entry.context)}`;
    this.log(`${isNew ? 'Added' : 'Updated'} ${chalk.bold(entry.name)} ${isNew ? 'to' : 'in'} the ${place}`);
    const described = [
      ...contextFields({ ...context, identity: repo.identity ?? context.identity }),
      ...repoFields({ ...repo, identity: undefined }),
    ];
    this.log(fieldList([['folder', repo.path], ['remotes', repo.remotes?.join(', ')], ...described]));

    const { registry, file } = this.workspace();
    this.finish(registry, wishes, [{ name: entry.name, path: folder }]);
    return { repo: entry.name, context: entry.context, path: folder, remotes: repo.remotes ?? [], added: isNew, file };
  }

  private async addFolder(
    folder: NewFolder,
    registry: Registry,
    wishes: Wishes,
    isAsking: boolean,
  ): Promise<ContextReport> {
    const proposed = wishes.context ?? contextForFolder(this.host, registry, folder);
    const known = registry.contexts.map(({ name }) => name);
    return this.changeContext(
      isAsking ? await askContext('Whose folder is this?', [proposed, ...known]) : proposed,
      wishes,
      folder,
    );
  }

  private async changeContext(typed: string, wishes: Wishes, folder?: NewFolder): Promise<ContextReport> {
    const { host } = this;
    const { name, context, added } = await editRegistry(host, KNOWN_NAMES, (draft) =>
      registerContext(host, draft, typed, wishes, folder),
    );
    this.log(`${added ? 'Added' : 'Updated'} the ${context.shared ? 'shared' : 'private'} context ${chalk.bold(name)}`);
    const repos = folder && Object.keys(context.repos ?? {}).join(', ');
    this.log(fieldList([...contextFields(context), ['repos', repos]]));
    const { registry, file } = this.workspace();
    const gained = registry.repos.filter(({ path }) => folder && isInside(path, folder.path));
    this.finish(registry, wishes, gained);
    return { repo: null, context: name, added, file };
  }

  /** Wiring may give a repo its identity, so it comes before the look at that. */
  private finish(registry: Registry, { terms = [] }: Wishes, repos: readonly NamedFolder[]): void {
    const { host } = this;
    for (const warning of terms.flatMap((term) => termAdvice(term) ?? [])) notify(warning);
    const news = wireAdded(host, registry, repos);
    for (const { name, path } of repos) {
      const identity = identityState(host, requireRepo(registry, name), path);
      if (identity.ok) continue;
      const fix = identityFix(host, path, identity);
      notify(`Here ${wrongIdentity(identity)}.${fix ? ` To mend it:\n  ${fix}` : ''}`);
    }
    if (news) this.log(news);
  }

  /** Asks which context a new repo belongs to. */
  private async ask(found: RepoSurvey, registry: Registry, wishes: Wishes): Promise<string | undefined> {
    if (found.repos.some((evidence) => knownRepo(registry, evidence, wishes.name))) return undefined;
    const proposed = Object.keys(propose(this.host, registry, found, wishes));
    return askContext('Whose repo is this?', [...proposed, ...registry.contexts.map(({ name }) => name)]);
  }
}
