import { Args, Flags } from '@oclif/core';
import { pickRepo, requireRepoOrContext, topFolderOf } from '../src/cli/choose-repo.ts';
import { CtxCommand, type Workspace } from '../src/cli/command.ts';
import { Switcher, type SwitchReport, type SwitchTarget } from '../src/cli/status/switcher.ts';
import { isInteractive } from '../src/cli/ui/confirm.ts';
import { mendGit } from '../src/install/mend.ts';
import { SHELLS } from '../src/install/shell/dialects.ts';
import { readSwitch } from '../src/state/switch.ts';
import { attempt, CtxError } from '../src/support/errors.ts';

export default class Switch extends CtxCommand {
  static override summary = 'Choose the active repo or context.';
  static override description =
    "With shell integration, this changes folder and sets the context's variables, in this shell only. Without it, the choice holds for the whole machine. Running agent sessions stay where they are.";
  static override examples = [
    '<%= config.bin %> switch acme-api',
    { description: 'Work in all of a context:', command: '<%= config.bin %> switch acme' },
    { description: 'Go back to the repo before:', command: '<%= config.bin %> switch -' },
    { description: 'Move one agent session:', command: '<%= config.bin %> switch acme-web --session 3f2a' },
    { description: 'Let the folder decide again:', command: '<%= config.bin %> switch --clear' },
  ];
  static override enableJsonFlag = true;
  static override args = {
    repo: Args.string({
      description: 'A repo, a context, or - for the one before. Leave it out to pick.',
      ignoreStdin: true,
    }),
  };
  static override flags = {
    clear: Flags.boolean({ description: 'End the switch.', exclusive: ['session'] }),
    session: Flags.string({
      description: 'Move only this agent session. The start of its id will do.',
      helpValue: 'ID',
    }),
    // The shell function passes these two.
    shell: Flags.option({ options: SHELLS, hidden: true })(),
    previous: Flags.string({ hidden: true }),
  };

  async run(): Promise<SwitchReport> {
    const { args, flags } = await this.parse(Switch);
    if (flags.clear && args.repo) this.error('--clear takes no name.');
    const switcher = new Switcher(this.host, (text) => this.log(text));
    if (flags.clear) return switcher.clear(flags.shell);

    const workspace = this.workspace();
    const repo = await this.chooseRepo(
      workspace,
      args.repo,
      flags.shell ? flags.previous : readSwitch(this.host).previous,
    );
    const folder = topFolderOf(workspace, repo) ?? this.host.cwd;
    const context = 'path' in repo ? workspace.owners.contextNamed(repo.context) : repo;
    const near = [...('path' in repo ? [repo.path] : []), ...(context?.folders ?? []), this.host.cwd];
    attempt(() => mendGit(this.host, workspace, near));
    if (flags.session !== undefined) return switcher.session(workspace, repo, flags.session);

    const overview = flags.shell
      ? switcher.shell(workspace, repo, folder, flags.shell)
      : switcher.machine(workspace, repo);
    const sessionsElsewhere = switcher.showSessionsElsewhere(workspace, repo);
    return { source: flags.shell ? 'shell' : 'machine', ...overview, sessionsElsewhere };
  }

  private async chooseRepo({ host, registry }: Workspace, name?: string, previous?: string): Promise<SwitchTarget> {
    if (name === '-' && !previous) throw new CtxError('There is no earlier switch to go back to.');
    if (name !== undefined) return requireRepoOrContext(registry, name === '-' && previous ? previous : name);
    if (!isInteractive()) this.error('Name a repo: there is no terminal to pick one on.');
    return pickRepo(host, registry, 'Switch to');
  }
}
