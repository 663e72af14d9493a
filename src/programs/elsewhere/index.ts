// A command that runs on another machine. The same interpreter reads it, and what matters of it there is kept.
import { isDiskDevice } from '../../core/effects/files.ts';
import { type Deed, doneBy, type Effect, type EffectOf, mattersAnywhere } from '../../core/effects/index.ts';
import { storedOrigin } from '../../core/effects/origin.ts';
import { changedText, isKnown, showUnknown } from '../../core/unknown.ts';
import { zoneElsewhere } from '../../registry/zones.ts';
import type { Call } from '../../shell/call.ts';
import type { Launch } from '../../shell/launch.ts';
import type { Stream } from '../../shell/stream.ts';
import type { Surroundings } from '../../shell/trace.ts';
import { noteSentScript } from '../script-file.ts';
import { lostData, type Machine, REMOTE_HOME } from './data.ts';

/** A container on this machine is taken to hold the project that it is started from. */
function surroundingsThere(call: Call): Surroundings {
  const here = call.surroundings;
  const cwd = /^(docker|podman|nerdctl)/.test(call.name) && !call.files.isElsewhere ? call.path('.') : REMOTE_HOME;
  const host = { ...here.host, cwd, home: REMOTE_HOME, env: { HOME: REMOTE_HOME } };
  return { ...here, host, isSecret: (file) => zoneElsewhere(file, host) !== undefined, isEnvFile: () => false };
}

const shown = (file: string): string => showUnknown(file.replace(/^\/(?=~|\P{ASCII})/u, ''));

function secretShown(
  { path, use, select, through, origin }: EffectOf<'read'>,
  { host }: Surroundings,
): Deed | undefined {
  const files = use === 'show' ? [path, ...(select?.names ?? []).map((name) => `${path}/${name}`)] : [];
  for (const file of files) {
    const zone = zoneElsewhere(file.replace(/(?<!\/)\*+$/, ''), host);
    const isEnvFile = zone?.isEnvFile === true;
    if (zone) return { kind: 'remote-secret', file: shown(file), through, isEnvFile, origin, readOnly: true };
  }
  return undefined;
}

/** Reads a shell line, or a program with its arguments, that runs on another machine. Returns what it prints. */
export function runElsewhere(call: Call, machine: Machine, line: string | readonly string[], launch?: Launch): Stream {
  const there = surroundingsThere(call);
  const folder = call.path('.');
  noteSentScript(call);
  const whatMatters = (effect: Effect): Deed | undefined => {
    const { origin } = effect;
    if (effect.kind === 'read') return secretShown(effect, there);
    if (effect.kind === 'delete') {
      const lost = lostData(effect, machine, effect.by.argv);
      // The agent cannot spell out the targets of code that is not its own.
      if (lost === undefined || (!isKnown(lost) && storedOrigin(effect))) return undefined;
      const place = machine === 'container' ? 'in a container' : 'on another machine';
      return { kind: 'wipe', of: 'remote-files', summary: `delete ${shown(lost)} ${place}`, origin };
    }
    // Which account or cluster the other machine would use is not known.
    if (effect.kind === 'deploy' && /^(delete|destroy|edit-state)$/.test(effect.action))
      return { ...effect, platform: undefined, path: folder };
    const harmsServer = effect.kind === 'run-download' || (effect.kind === 'write' && isDiskDevice(effect.path));
    return mattersAnywhere(effect) || (machine === 'server' && harmsServer) ? effect : undefined;
  };
  // Here it is the doing of the command that reaches the machine, whose words also say which one.
  const translate = (effect: Effect): Effect | undefined => {
    const deed = whatMatters(effect);
    return deed && doneBy(call.command, deed, folder);
  };
  const run = (remote: Call): Stream =>
    typeof line === 'string' ? remote.script(line, launch) : remote.run(line, launch);
  const { text, routes } = call.translating(() => call.elsewhere(there, run), translate);
  return { text: () => changedText(text()), files: [], routes };
}
