// Shows the plan of `ctx init`, and lets the user change it until they accept it.
import { confirm, log, multiselect, select, text } from '@clack/prompts';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import { addContexts, type Contexts, extended, putRepo, type RepoEntry, reposIn } from '../../registry/edit/changes.ts';
import { checkedDraft, currentSource } from '../../registry/edit/file.ts';
import { contextNamed } from '../../registry/lookup.ts';
import type { Registry } from '../../registry/types.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { expandHome } from '../../support/paths.ts';
import { plural, printable } from '../../support/text.ts';
import { termAdvice } from '../inventory/ordinary-words.ts';
import { propose, type RepoSurvey } from '../registry/discovery/propose.ts';
import { paragraph, shortenStart } from '../ui/layout.ts';
import { answerTo, askContext, askName, ON_SCREEN } from '../ui/questions.ts';
import { cell } from '../ui/table.ts';
import { editInEditor } from './editor.ts';
import { formatPlan, INNER_WIDTH } from './format.ts';

async function askList(message: string, items: string | string[] | undefined): Promise<string[] | undefined> {
  const typed = await answerTo(text({ message, initialValue: [items ?? []].flat().join(', '), ...ON_SCREEN }));
  return extended(
    undefined,
    (typed ?? '')
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean),
  );
}

export class Review {
  constructor(
    private readonly host: Host,
    private readonly registry: Registry,
    private readonly survey: RepoSurvey,
    private plan: Contexts,
  ) {}

  /** The plan that the user accepts. */
  async run(): Promise<Contexts> {
    for (;;) {
      this.plan = Object.fromEntries(
        Object.entries(this.plan).filter(([, { repos }]) => Object.keys(repos ?? {}).length),
      );
      const count = reposIn(this.plan).length;
      if (count === 0) return this.plan;
      log.message(formatPlan(this.host, this.plan, this.registry, this.survey), ON_SCREEN);
      const options = [
        { value: undefined, label: 'Yes', hint: 'save the registry and install the hooks' },
        {
          value: () => this.editContext(),
          label: 'Edit a context',
          hint: 'name, identity, terms, domains, tickets',
          disabled: this.newContexts().length === 0,
        },
        { value: () => this.moveRepos(), label: 'Move repos to another context' },
        { value: () => this.leaveOut(), label: 'Leave repos out' },
        { value: () => this.editWhole(), label: 'Open the plan in an editor' },
      ];
      const edit = await answerTo(
        select({ message: `Guard ${plural(count, 'repo')} like this?`, options, ...ON_SCREEN }),
      );
      if (edit) await edit();
      const fault = this.fault();
      if (fault) log.error(printable(fault), ON_SCREEN);
      else if (!edit) return this.plan;
    }
  }

  private fault(): string | undefined {
    try {
      const draft = currentSource(this.host, KNOWN_NAMES);
      addContexts(draft, this.plan);
      checkedDraft(draft, KNOWN_NAMES);
      return undefined;
    } catch (error) {
      if (error instanceof CtxError) return error.message;
      throw error;
    }
  }

  private newContexts(): string[] {
    return Object.keys(this.plan).filter((name) => !contextNamed(this.registry, name));
  }

  private allContexts(): string[] {
    return [...Object.keys(this.plan), ...this.registry.contexts.map(({ name }) => name)];
  }

  private async editContext(): Promise<void> {
    const options = this.newContexts().map((value) => ({ value, label: value }));
    const before = await answerTo(select({ message: 'Which context?', options, maxItems: 12, ...ON_SCREEN }));
    const { identity, terms, domains, tickets, shared, repos, ...rest } = this.plan[before] ?? {};
    const name = await askName('Its name', this.allContexts(), before);
    const isShared = await answerTo(
      confirm({
        message: 'May other contexts read and name it, like open source?',
        initialValue: shared ?? false,
        ...ON_SCREEN,
      }),
    );
    const [email, ...more] = (await askList('Addresses to commit with, separated by commas', identity?.email)) ?? [];
    const marks = isShared
      ? { shared: true }
      : {
          terms: await askList('Names that must stay inside it: company, products, code names', terms),
          domains: await askList('Its own domains', domains),
          tickets: await askList('Its ticket prefixes, such as ACM for ACM-123', tickets),
        };
    for (const warning of marks.terms?.flatMap((term) => termAdvice(term) ?? []) ?? [])
      log.warn(paragraph(printable(warning), INNER_WIDTH), ON_SCREEN);
    const edited = {
      identity: email ? { name: identity?.name, email: more.length ? [email, ...more] : email } : undefined,
      ...marks,
      ...rest,
    };
    this.plan = Object.fromEntries(
      Object.entries(this.plan).map(([key, context]) =>
        key === before ? [name, { ...edited, repos: {} }] : [key, context],
      ),
    );
    for (const entry of reposIn({ [before]: { repos } })) this.place(entry, name);
  }

  /** Moves a repo to a context. If its name starts with the old context's, that prefix changes too. */
  private place({ name, context: from, repo }: RepoEntry, context: string): void {
    const renamed = name.startsWith(`${from}-`) ? context + name.slice(from.length) : name;
    const isTaken = [...reposIn(this.plan), ...this.registry.repos].some((other) => other.name === renamed);
    putRepo(this.plan, { name: isTaken ? name : renamed, context, repo });
  }

  /** Takes the repos that the user picks out of the plan. */
  private async takeRepos(message: string): Promise<RepoEntry[]> {
    const options = reposIn(this.plan).map((value) => ({
      value,
      label: `${cell(value.name, 30)}  ${shortenStart(cell(value.repo.path ?? ''), 40)}`,
    }));
    const picked = await answerTo(multiselect({ message, options, required: false, maxItems: 15, ...ON_SCREEN }));
    for (const { context, name } of picked) delete this.plan[context]?.repos?.[name];
    return picked;
  }

  private async moveRepos(): Promise<void> {
    const picked = await this.takeRepos('Move which repos?');
    if (picked.length === 0) return;
    const context = await askContext('To which context?', this.allContexts());
    if (!this.allContexts().includes(context)) {
      const folders = picked.map(({ repo }) => expandHome(repo.path ?? '', this.host.home));
      const repos = this.survey.repos.filter(({ path }) => folders.includes(path));
      const proposed = propose(this.host, this.registry, { ...this.survey, repos }, { context });
      this.plan[context] = { ...proposed[context], repos: {} };
    }
    for (const entry of picked) this.place(entry, context);
  }

  private async leaveOut(): Promise<void> {
    await this.takeRepos('Leave out which repos?');
  }

  private async editWhole(): Promise<void> {
    this.plan = await editInEditor(this.host, this.plan);
  }
}
