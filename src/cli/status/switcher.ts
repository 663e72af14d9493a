// What `ctx switch` does to a shell, the machine or a session.

import fs from 'node:fs';
import { KNOWN_NAMES } from '../../guards/registry.ts';
import type { ShellName } from '../../install/shell/dialects.ts';
import { hasStartupLine, loginShell, startupLine } from '../../install/shell/startup.ts';
import { environmentAfter, type ShellTarget, switchScript } from '../../install/shell/switch-script.ts';
import { SCRIPT_DESCRIPTOR } from '../../install/shell/wrapper.ts';
import { contextEnvironments } from '../../registry/parse.ts';
import type { Context, Repo } from '../../registry/types.ts';
import { ownWorktree } from '../../session/choose.ts';
import { scopeName } from '../../session/situation.ts';
import { updatePin } from '../../state/pins.ts';
import { isRunning, storedRuns } from '../../state/runs.ts';
import { readSwitch, storeSwitch } from '../../state/switch.ts';
import { CtxError } from '../../support/errors.ts';
import type { Host } from '../../support/host.ts';
import { realPath } from '../../support/paths.ts';
import { scopeOf } from '../choose-repo.ts';
import type { Workspace } from '../command.ts';
import { chalk } from '../ui/colour.ts';
import { type Field, paragraph } from '../ui/layout.ts';
import { notify } from '../ui/messages.ts';
import { cell, table } from '../ui/table.ts';
import { formatContext, formatOverview, type Overview, overviewOf } from './overview.ts';
import { recentSessions, requireSession, type SessionSummary, sessionRow } from './sessions.ts';

/** A repo, or a context with all its repos and folders. */
export type SwitchTarget = Repo | Context;

type Summary = Overview | { repo: null; context: string };

export type SwitchReport =
  | ({ source: 'shell' | 'machine'; sessionsElsewhere: SessionSummary[] } & Summary)
  | ({ source: 'session'; session: string } & Summary)
  | { cleared: 'shell' | 'machine' | null };

/** A session that has been silent for longer has probably ended. */
const RUNNING_WITHIN_MS = 2 * 3_600_000;
const MAX_SESSIONS_SHOWN = 5;

function integrationAdvice(host: Host): string {
  const shell = loginShell(host) ?? 'bash';
  if (hasStartupLine(host, shell)) return 'In a new shell, ctx switch acts on that shell alone.';
  return `To switch one shell and its variables instead, put this in its start-up file:\n  ${chalk.cyan(startupLine(shell))}`;
}

const nameOf = (target: SwitchTarget): string => scopeName(scopeOf(target, 'shell')) ?? '';

function describe(
  workspace: Workspace,
  target: SwitchTarget,
  more: Field[] = [],
  worktree?: string,
): [Summary, string] {
  if ('path' in target) {
    const overview = overviewOf(workspace, target, worktree);
    return [overview, formatOverview(workspace.host, overview, more)];
  }
  return [{ repo: null, context: target.name }, formatContext(workspace, target, more)];
}

export class Switcher {
  constructor(
    private readonly host: Host,
    private readonly log: (text: string) => void,
  ) {}

  shell(workspace: Workspace, chosen: SwitchTarget, folder: string, shell: ShellName): Summary {
    const { host, file, status } = workspace;
    if (status !== 'valid') throw new CtxError("The context's variables cannot be read until the registry is mended.");
    const target: ShellTarget = {
      repo: nameOf(chosen),
      folder,
      env: contextEnvironments(host, file, KNOWN_NAMES)['path' in chosen ? chosen.context : chosen.name] ?? {},
    };
    const switched = { ...workspace, host: { ...host, env: environmentAfter(host.env, target) } };
    const [summary, text] = describe(switched, chosen, [['sets', Object.keys(target.env).join(', ')]]);
    fs.writeFileSync(SCRIPT_DESCRIPTOR, switchScript(shell, host.env, target));
    this.log(`Switched to ${text}`);
    return summary;
  }

  machine(workspace: Workspace, target: SwitchTarget): Summary {
    const { host } = this;
    const [summary, text] = describe(workspace, target);
    storeSwitch(host, nameOf(target));
    this.log(`Switched to ${text}\n`);
    this.log(`This holds for the whole machine, until ctx switch --clear.\n${integrationAdvice(host)}`);
    if (host.env.CTX_ACTIVE !== nameOf(target)) this.warnOfShellChoice();
    return summary;
  }

  session(workspace: Workspace, target: SwitchTarget, prefix: string): SwitchReport {
    const { host, owners } = workspace;
    const pin = requireSession(workspace, prefix);
    if (storedRuns(host).some((run) => run.id === pin.run && isRunning(run)))
      throw new CtxError('ctx run holds that session to its repo. End it, and start another with ctx run.');
    const scope = scopeOf(target, 'session');
    const worktree = ownWorktree(scope, owners.placeOf(realPath(pin.scope.worktree ?? pin.launchDir)));
    const [summary, text] = describe(workspace, target, [], worktree);
    updatePin(host, { ...pin, scope: { ...scope, worktree } });
    this.log(`Moved session ${cell(pin.session, 8)} to ${text}`);
    if (pin.scope.context && pin.scope.context !== scope.context)
      this.log(chalk.yellow(paragraph(`The agent still remembers what it read in ${pin.scope.context}.`)));
    return { source: 'session', session: pin.session, ...summary };
  }

  /** Ends the nearest switch: this shell's if it has one, and otherwise the machine's. */
  clear(shell: ShellName | undefined): SwitchReport {
    const { host } = this;
    const onMachine = readSwitch(host).repo;
    if (shell && host.env.CTX_ACTIVE) {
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

  showSessionsElsewhere(workspace: Workspace, target: SwitchTarget): SessionSummary[] {
    const running = recentSessions(workspace, Date.now() - RUNNING_WITHIN_MS).filter(({ ended }) => !ended);
    const elsewhere = running.filter((session) => ('path' in target ? session.repo : session.context) !== target.name);
    if (elsewhere.length === 0) return [];
    this.log('\nThese agent sessions stay where they are:');
    this.log(table(elsewhere.slice(0, MAX_SESSIONS_SHOWN).map((session) => ['', ...sessionRow(session, running)])));
    if (elsewhere.length > MAX_SESSIONS_SHOWN) this.log(`  and ${elsewhere.length - MAX_SESSIONS_SHOWN} more`);
    this.log(chalk.dim(`To move one: ctx switch ${target.name} --session ID`));
    return elsewhere;
  }
}
