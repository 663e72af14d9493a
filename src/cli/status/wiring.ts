import { installedGate } from '../../install/agent/plan.ts';
import { agentWiring } from '../../install/doctor/agents.ts';
import { readMachineRecord } from '../../install/records.ts';
import type { Workspace } from '../command.ts';
import { shownPath } from '../ui/layout.ts';

/** Each with its remedy. `release` is that of this program. */
export function wiringGaps({ host, registry }: Workspace, release: string): string[] {
  const { wired, missed } = agentWiring(host, registry);
  if (wired.length === 0) return registry.repos.length ? ['No agent is guarded. Run ctx install.'] : [];
  const unguarded = [...wired.filter((target) => !installedGate(target)), ...missed];
  const installed = readMachineRecord(host)?.release ?? release;
  return [
    ...unguarded.map(
      ({ client, file }) =>
        `${client.title} is not guarded: ${shownPath(host, file)} lacks ctx's hook. Run ctx doctor --fix.`,
    ),
    ...(installed === release
      ? []
      : [`The hooks are those of ctx ${installed}, and this is ${release}. Run ctx install.`]),
  ];
}
