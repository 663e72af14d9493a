// What `ctx switch` does to a shell, the machine or a session.
import fs from 'node:fs';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import type { ShellName } from '../../install/shell/dialects.ts';
import { hasStartupLine, loginShell, startupLine } from '../../install/shell/startup.ts';
import { environmentAfter, type ShellTarget, switchScript } from '../../install/shell/switch-script.ts';
import { SCRIPT_DESCRIPTOR } from '../../install/shell/wrapper.ts';
import { contextEnvironment } from '../../registry/parse.ts';
import type { Repo } from '../../registry/types.ts';
import { ownWorktree, repoScope } from '../../session/choose.ts';
import { updatePin } from '../../state/pins.ts';
import { readSwitch, storeSwitch } from '../../state/switch.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { realPath } from '../../support/paths.ts';
import type { Workspace } from '../command.ts';
import { chalk } from '../ui/colour.ts';
import { paragraph } from '../ui/layout.ts';
import { notify } from '../ui/messages.ts';
import { cell, table } from '../ui/table.ts';
import { formatOverview, type Overview, overviewOf } from './overview.ts';
import { recentSessions, requireSession, type SessionSummary, sessionRow } from './sessions.ts';

export type SwitchReport =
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

export class Switcher {
  constructor(
    private readonly host: Host,
    private readonly log: (text: string) => void,
  ) {}

  shell(workspace: Workspace, repo: Repo, shell: ShellName): Overview {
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

  machine(workspace: Workspace, repo: Repo): Overview {
    const { host } = this;
    const overview = overviewOf(workspace, repo);
    storeSwitch(host, repo.name);
    this.log(`Switched to ${formatOverview(host, overview)}\n`);
    this.log(`This holds for the whole machine, until ctx switch --clear.\n${integrationAdvice(host)}`);
    if (host.env.CTX_ACTIVE !== repo.name) this.warnOfShellChoice();
    return overview;
  }

  session(workspace: Workspace, repo: Repo, prefix: string): SwitchReport {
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
  clear(shell: ShellName | undefined): SwitchReport {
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

  showSessionsElsewhere(workspace: Workspace, repo: Repo): SessionSummary[] {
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
