import type { LoadedRegistry } from '../../registry/load.ts';
import type { Registry } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { planWireAgent } from '../agent/plan.ts';
import { gitWiring, planWireGit } from '../git-wiring.ts';
import { currentLauncher, currentRelease, type HookLauncher } from '../launcher.ts';
import { wantedLauncher } from '../launcher-script.ts';
import type { InstallPlan } from '../plan.ts';
import { type MachineRecord, readMachineRecord } from '../records.ts';
import { agentChecks, agentWiring } from './agents.ts';
import type { Check } from './check.ts';
import { containerChecks } from './containers.ts';
import { missingParts, pauseChecks, programCheck, registryCheck } from './machine.ts';
import { newCloneChecks } from './new-clones.ts';
import { repoChecks } from './repos.ts';
import { savedFileChecks } from './saved-files.ts';

/** The installed one while it works: running doctor under another Node is no reason to rewire. */
const launcherToKeep = (host: Host, record: MachineRecord | undefined): HookLauncher =>
  record && missingParts(record).length === 0 ? record.launcher : currentLauncher(host);

/** Changes nothing, but each probe leaves a line in the log. */
export function runChecks(given: Host, loaded: LoadedRegistry): Check[] {
  const host = { ...given, gitSettings: new Map() };
  const record = readMachineRecord(host);
  const examination = { host, registry: loaded.registry, launcher: launcherToKeep(host, record) };
  return [
    registryCheck(loaded),
    programCheck(host, loaded.registry, record),
    ...pauseChecks(host),
    ...agentChecks(examination),
    ...repoChecks(examination),
    ...newCloneChecks(examination),
    ...containerChecks(examination),
    ...savedFileChecks(examination),
  ];
}

export const isHealthy = (checks: readonly Check[]): boolean => checks.every(({ status }) => status !== 'fail');

/** The safe fixes: ctx's own entries, where the user has installed it. A setting of the user's is never changed. */
export function planFixes(host: Host, registry: Registry): InstallPlan {
  const record = readMachineRecord(host);
  const launcher = launcherToKeep(host, record);
  const { homes, wired, missed } = agentWiring(host, registry);
  const targets = record ? [...wired, ...missed] : wired;
  const steps = [
    ...targets.map((target) => planWireAgent(host, registry, launcher, target)),
    ...(record ? planWireGit(host, registry, gitWiring(host, registry, launcher)) : []),
  ];
  const now = currentRelease(host);
  // If ctx's files changed and its version did not, only ctx install may accept them.
  const isNewCopy =
    launcher.program === host.program && (record?.launcher.program !== host.program || record.release !== now.release);
  const machine = record && { ...record, launcher, ...(isNewCopy ? now : {}) };
  const script = steps.length > 0 ? wantedLauncher(launcher, registry) : undefined;
  return { action: 'install', steps: steps.filter(({ edits }) => edits.length > 0), homes, script, machine };
}
