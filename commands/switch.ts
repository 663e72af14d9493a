import fs from 'node:fs';
import { Args, Flags } from '@oclif/core';
import { pickRepo, requireRepo } from '../src/cli/choose-repo.ts';
import { CtxCommand, type Workspace } from '../src/cli/command.ts';
import { formatOverview, type Overview, overviewOf, vanishedFolder } from '../src/cli/status/overview.ts';
import { recentSessions, requireSession, type SessionSummary, sessionRow } from '../src/cli/status/recent-sessions.ts';
import { chalk } from '../src/cli/ui/colour.ts';
import { isInteractive } from '../src/cli/ui/confirm.ts';
import { paragraph, shownPath } from '../src/cli/ui/layout.ts';
import { notify } from '../src/cli/ui/messages.ts';
import { cell, table } from '../src/cli/ui/table.ts';
import { KNOWN_NAMES } from '../src/guards/registry.ts';
import { SHELLS, type Shell } from '../src/install/shell/dialects.ts';
import { hasStartupLine, loginShell, startupLine } from '../src/install/shell/startup.ts';
import { environmentAfter, type ShellTarget, switchScript } from '../src/install/shell/switch-script.ts';
import { SCRIPT_DESCRIPTOR } from '../src/install/shell/wrapper.ts';
import { contextEnvironment } from '../src/registry/environment.ts';
import type { Repo } from '../src/registry/types.ts';
import { ownWorktree, repoScope } from '../src/session/choose.ts';
import { updatePin } from '../src/state/pins.ts';
import { readSwitch, storeSwitch } from '../src/state/switch.ts';
import { CtxError } from '../src/support/errors.ts';
import { isFolder } from '../src/support/files.ts';
import type { Host } from '../src/support/host.ts';
import { realPath } from '../src/support/paths.ts';

type Report =
  | ({ source: 'shell' | 'machine'; sessionsElsewhere: SessionSummary[] } & Overview)
  | ({ source: 'session'; session: string } & Overview)
  | { cleared: 'shell' | 'machine' | null };

/** A session that has been silent for longer has probably ended. */
const RUNNING_WITHIN_MS = 2 * 3_600_000;
const MAX_SESSIONS_SHOWN = 5;

function integrationAdvice(host: Host): string {
  const shell = loginShell(host) ?? 'bash';
  if (hasStartupLine(host, shell)) return 'In a new shell, ctx switch acts on that shell alone.';
  return `To switch one shell and its variables instead, put this in its start-up file:\n  ${chalk.cyan(startupLine(shell))}`;
}

export default class Switch extends CtxCommand {
  static override summary = 'Choose the active repo.';
  static override description =
    "With shell integration, this changes folder and sets the context's variables, in this shell only. Without it, the choice holds for the whole machine. Running agent sessions stay where they are.";
  static override examples = [
    '<%= config.bin %> switch acme-api',
    { description: 'Go back to the repo before:', command: '<%= config.bin %> switch -' },
    { description: 'Move one agent session:', command: '<%= config.bin %> switch acme-web --session 3f2a' },
    { description: 'Let the folder decide again:', command: '<%= config.bin %> switch --clear' },
  ];
  static override enableJsonFlag = true;
  static override args = {
    repo: Args.string({ description: 'A name, or - for the one before. Leave it out to pick.', ignoreStdin: true }),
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

  async run(): Promise<Report> {
    const { args, flags } = await this.parse(Switch);
    if (flags.clear && args.repo) this.error('--clear takes no name.');
    if (flags.clear) return this.clear(flags.shell);

    const workspace = this.workspace();
    const repo = await this.chooseRepo(
      workspace,
      args.repo,
      flags.shell ? flags.previous : readSwitch(this.host).previous,
    );
    if (!isFolder(repo.path))
      throw new CtxError(`${repo.name} was at ${shownPath(this.host, repo.path)}.\n${vanishedFolder(repo.name)}`);
    if (flags.session !== undefined) return this.moveSession(workspace, repo, flags.session);

    const overview = flags.shell ? this.switchShell(workspace, repo, flags.shell) : this.switchMachine(workspace, repo);
    const sessionsElsewhere = this.showSessionsElsewhere(workspace, repo);
    return { source: flags.shell ? 'shell' : 'machine', ...overview, sessionsElsewhere };
  }

  private async chooseRepo({ host, registry }: Workspace, name?: string, previous?: string): Promise<Repo> {
    if (name === '-' && !previous) throw new CtxError('There is no earlier switch to go back to.');
    if (name !== undefined) return requireRepo(registry, name === '-' && previous ? previous : name);
    if (!isInteractive()) this.error('Name a repo: there is no terminal to pick one on.');
    return pickRepo(host, registry, 'Switch to');
  }

  private switchShell(workspace: Workspace, repo: Repo, shell: Shell): Overview {
    const { host, file, status } = workspace;
    if (status !== 'valid') throw new CtxError("The context's variables cannot be read until the registry is mended.");
    const target: ShellTarget = {
      repo: repo.name,
      folder: repo.path,
      env: contextEnvironment(host, file, repo.context, KNOWN_NAMES),
    };
    const overview = overviewOf({ ...workspace, host: { ...host, env: environmentAfter(host.env, target) } }, repo);
    fs.writeFileSync(SCRIPT_DESCRIPTOR, switchScript(shell, host.env, target));
    this.log(`Switched to ${formatOverview(host, overview, [['sets', Object.keys(target.env).join(', ')]])}`);
    return overview;
  }

  private switchMachine(workspace: Workspace, repo: Repo): Overview {
    const { host } = this;
    const overview = overviewOf(workspace, repo);
    storeSwitch(host, repo.name);
    this.log(`Switched to ${formatOverview(host, overview)}\n`);
    this.log(`This holds for the whole machine, until ctx switch --clear.\n${integrationAdvice(host)}`);
    if (host.env.CTX_ACTIVE !== repo.name) this.warnOfShellChoice();
    return overview;
  }

  private moveSession(workspace: Workspace, repo: Repo, prefix: string): Report {
    const { host, owners } = workspace;
    const pin = requireSession(workspace, prefix);
    const scope = repoScope(repo, 'session');
    const worktree = ownWorktree(scope, owners.placeOf(realPath(pin.scope.worktree ?? pin.launchDir)));
    const overview = overviewOf(workspace, repo, worktree);
    updatePin(host, { ...pin, scope: { ...scope, worktree } });
    this.log(`Moved session ${cell(pin.session, 8)} to ${formatOverview(host, overview)}`);
    if (pin.scope.context && pin.scope.context !== repo.context)
      this.log(chalk.yellow(paragraph(`The agent still remembers what it read in ${pin.scope.context}.`)));
    return { source: 'session', session: pin.session, ...overview };
  }

  /** Ends the nearest switch: this shell's if it has one, and otherwise the machine's. */
  private clear(shell: Shell | undefined): Report {
    const { host } = this;
    const onMachine = readSwitch(host).repo;
    if (shell && (host.env.CTX_ACTIVE || host.env.CTX_RESTORE)) {
      fs.writeFileSync(SCRIPT_DESCRIPTOR, switchScript(shell, host.env, undefined));
      this.log("Ended this shell's switch, and restored its variables.");
      if (onMachine) this.log(paragraph(`The machine's switch to ${cell(onMachine)} holds until you run this again.`));
      return { cleared: 'shell' };
    }
    if (onMachine) storeSwitch(host, undefined);
    this.log(onMachine ? "Ended the machine's switch." : 'The machine has no switch to end.');
    this.warnOfShellChoice();
    return { cleared: onMachine ? 'machine' : null };
  }

  private warnOfShellChoice(): void {
    const inherited = this.host.env.CTX_ACTIVE;
    if (inherited) notify(`CTX_ACTIVE=${inherited} is set here, and wins over the machine's switch.`);
  }

  private showSessionsElsewhere(workspace: Workspace, repo: Repo): SessionSummary[] {
    const running = recentSessions(workspace, Date.now() - RUNNING_WITHIN_MS);
    const elsewhere = running.filter((session) => session.repo !== repo.name);
    if (elsewhere.length === 0) return [];
    this.log('\nThese agent sessions stay where they are:');
    this.log(table(elsewhere.slice(0, MAX_SESSIONS_SHOWN).map((session) => ['', ...sessionRow(session, running)])));
    if (elsewhere.length > MAX_SESSIONS_SHOWN) this.log(`  and ${elsewhere.length - MAX_SESSIONS_SHOWN} more`);
    this.log(chalk.dim(`To move one: ctx switch ${repo.name} --session ID`));
    return elsewhere;
  }
}
