import { Flags } from '@oclif/core';
import { noRepos, requireContext, vanishedFolder } from '../src/cli/choose-repo.ts';
import { CtxCommand } from '../src/cli/command.ts';
import { formatContexts } from '../src/cli/registry/entries.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { shownPath } from '../src/cli/ui/layout.ts';
import { asWritten } from '../src/registry/as-written.ts';
import { repoNamed } from '../src/registry/lookup.ts';
import type { Context, Repo } from '../src/registry/types.ts';
import { isFolder } from '../src/support/files.ts';

interface Report {
  file: string;
  contexts: Array<{ context: string } & Pick<Context, 'shared' | 'terms' | 'domains' | 'tickets'>>;
  repos: Array<
    Pick<Repo, 'context' | 'path' | 'remotes' | 'links'> & { repo: string; emails: string[]; exists: boolean }
  >;
}

export default class List extends CtxCommand {
  static override summary = 'List the registered contexts and repos.';
  static override examples = [
    '<%= config.bin %> list',
    '<%= config.bin %> list --context acme --json',
    { description: 'One name a line, for scripts:', command: '<%= config.bin %> list --names repos' },
  ];
  static override enableJsonFlag = true;
  static override flags = {
    context: Flags.string({ char: 'c', description: 'Only this context.', helpValue: 'NAME' }),
    names: Flags.option({
      description: 'Print nothing but these names.',
      options: ['repos', 'contexts'] as const,
      exclusive: ['json'],
    })(),
  };

  async run(): Promise<Report> {
    const { flags } = await this.parse(List);
    const workspace = this.workspace();
    const { host, registry, file } = workspace;
    const contexts = flags.context === undefined ? registry.contexts : [requireContext(registry, flags.context)];
    const repos = registry.repos.filter((repo) => contexts.some(({ name }) => name === repo.context));

    if (flags.names) for (const { name } of { repos, contexts }[flags.names]) this.log(name);
    else if (contexts.length === 0) this.log(noRepos(workspace));
    else {
      const repoFault = (name: string): string | undefined => {
        const repo = repoNamed(registry, name);
        return repo && !isFolder(repo.path) ? vanishedFolder(name) : undefined;
      };
      this.log(formatContexts(asWritten(host, contexts, repos), { repoFault }));
      this.log(chalk.dim(`\nRegistry: ${shownPath(host, file)}`));
    }
    return {
      file,
      contexts: contexts.map(({ name, shared, terms, domains, tickets }) => ({
        context: name,
        shared,
        terms,
        domains,
        tickets,
      })),
      repos: repos.map(({ name, context, path, remotes, links, identity }) => ({
        repo: name,
        context,
        path,
        exists: isFolder(path),
        remotes,
        links,
        emails: identity?.emails ?? [],
      })),
    };
  }
}
