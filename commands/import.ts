import { isDeepStrictEqual } from 'node:util';
import { confirm } from '@clack/prompts';
import { Args, Flags } from '@oclif/core';
import { CtxCommand } from '../src/cli/command.ts';
import { wireAdded } from '../src/cli/install/plan.ts';
import { readExport } from '../src/cli/teams/export-file.ts';
import { matchRepos } from '../src/cli/teams/match.ts';
import { applyAdditions, type ImportedEntry, type ImportPlan, planImport } from '../src/cli/teams/merge.ts';
import { acceptanceCode, formatImport } from '../src/cli/teams/print.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { isInteractive, requireConsent, yesFlag } from '../src/cli/ui/confirm.ts';
import { answerTo, ON_SCREEN, requireFolder } from '../src/cli/ui/questions.ts';
import { KNOWN_NAMES } from '../src/guards/registry.ts';
import { checkedDraft, currentSource, editRegistry } from '../src/registry/edit/file.ts';
import { contextNamed } from '../src/registry/lookup.ts';
import { nameFault } from '../src/registry/schema.ts';
import { CtxError } from '../src/support/errors.ts';
import { plural } from '../src/support/text.ts';

interface Report extends Pick<ImportPlan, 'context' | 'ignored'> {
  applied: boolean;
  added: ImportedEntry[];
  /** What waits for `--accept`, and the code to give it. */
  held: ImportedEntry[];
  accept?: string;
}

export default class Import extends CtxCommand {
  static override summary = "Merge a context's export into your registry.";
  static override description =
    'It shows what it will add, keeps what you have set, and is safe to repeat. Commands, variables and loosened rules take effect only once you accept them; --yes does not.';
  static override examples = [
    '<%= config.bin %> import acme.json ~/clients/acme',
    '<%= config.bin %> import acme.json ~/clients/acme --dry-run',
    '<%= config.bin %> import acme.json ~/clients/acme --yes --accept 3f9a1c27be04',
  ];
  static override enableJsonFlag = true;
  static override strict = false;
  static override args = {
    file: Args.string({ description: 'The export, or - for standard input.', required: true, ignoreStdin: true }),
    folder: Args.string({ description: 'Where to look for its repos. The default is here.', ignoreStdin: true }),
  };
  static override flags = {
    context: Flags.string({ char: 'c', description: 'The context to merge it into.', helpValue: 'NAME' }),
    accept: Flags.string({ description: 'Accept what an earlier run showed with this code.', helpValue: 'CODE' }),
    'dry-run': Flags.boolean({ description: 'Only show what would change.' }),
    yes: yesFlag,
  };

  async run(): Promise<Report> {
    const { args, argv, flags } = await this.parse(Import);
    const { host } = this;
    const fault = flags.context === undefined ? undefined : nameFault(flags.context);
    if (fault) this.error(`--context: ${fault}.`, { exit: 2 });
    const theirs = readExport(host, args.file);
    const mine = currentSource(host, KNOWN_NAMES);
    const workspace = this.workspace();
    const typed = (argv as string[]).slice(1);
    const ownFolders = contextNamed(workspace.registry, flags.context ?? theirs.name)?.folders ?? [];
    const folders = typed.length ? typed.map((each) => requireFolder(host, each)) : [host.cwd, ...ownFolders];
    const matches = await matchRepos(workspace, theirs.name, theirs.context, folders);
    const plan = planImport(workspace, mine, theirs, matches, flags.context);
    const { context, additions, ignored } = plan;

    const risky = additions.filter(({ risk }) => risk);
    const plain = additions.filter(({ risk }) => !risk);
    const code = acceptanceCode(context, risky);
    const trial = structuredClone(mine);
    applyAdditions(trial, context, plain);
    checkedDraft(trial, KNOWN_NAMES);
    if (additions.length + ignored.length > 0) this.log(formatImport(plan));
    if (risky.length && flags.accept !== undefined && flags.accept !== code)
      throw new CtxError('That code is not for what is shown above, so nothing was changed. Run it without --accept.');

    const applied = !flags['dry-run'];
    if (applied && plain.length) await requireConsent('Add these?', flags.yes || flags.accept === code);
    const isAccepted = flags.accept === code || (applied && !flags.yes && (await this.ask(risky)));
    const [added, held] = isAccepted ? [additions, []] : [plain, risky];
    if (applied && added.length) {
      await editRegistry(host, KNOWN_NAMES, (draft) => {
        if (!isDeepStrictEqual(draft.contexts, mine.contexts))
          throw new CtxError('The registry has changed meanwhile, so nothing was imported. Run it again.');
        applyAdditions(draft, context, added);
      });
      this.log(`Imported ${plural(added.length, 'value')} into ${chalk.bold(context)}.`);
      this.wire(context);
    } else this.log(additions.length ? 'Nothing was changed.' : `${context} has all that it can take from the export.`);
    if (held.length)
      this.log(`Not accepted: ${plural(held.length, 'value')}. To accept, add ${chalk.cyan(`--accept ${code}`)}`);
    return { context, applied, added, held, accept: held.length ? code : undefined, ignored };
  }

  private async ask(risky: readonly ImportedEntry[]): Promise<boolean> {
    if (risky.length === 0 || !isInteractive()) return false;
    const message = `Accept the ${plural(risky.length, 'value')} under "Only if you accept them"?`;
    return answerTo(confirm({ message, initialValue: false, ...ON_SCREEN }));
  }

  private wire(context: string): void {
    const { host, registry } = this.workspace();
    const news = wireAdded(
      host,
      registry,
      registry.repos.filter((repo) => repo.context === context),
    );
    if (news) this.log(news);
  }
}
