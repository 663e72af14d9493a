// Which engine a container client talks to, and which Compose project it means.
import type { ContainerEffect } from '../../core/effects/outgoing.ts';
import { UNKNOWN } from '../../core/unknown.ts';
import type { GrantTarget } from '../../core/ways-out.ts';
import type { Call } from '../../shell/call.ts';
import { readText } from '../../support/files.ts';
import { type Options, parseOptions } from '../../support/options.ts';
import { abbreviateHome } from '../../support/paths.ts';

export const GLOBAL_VALUED = '-H --host -c --context --config -l --log-level --connection --url -n --namespace';
const VARIABLES = ['DOCKER_HOST', 'DOCKER_CONTEXT', 'CONTAINER_HOST', 'CONTAINER_CONNECTION', 'CONTAINERD_NAMESPACE'];

/** All that chooses the engine, as one name. It is unknown on another machine, and after a change of context. */
export function engineOf(call: Call): string {
  if (call.files.isElsewhere || call.hasRun(/ (context use|connection default) /)) return UNKNOWN;
  const { env, host } = call;
  const options = parseOptions(call.args, { valued: GLOBAL_VALUED, stopAtOperand: true });
  const settings = readText(`${options.value('--config') ?? env.DOCKER_CONFIG ?? `${host.home}/.docker`}/config.json`);
  return [
    call.name.replace('-compose', ''),
    ...options.values('-H', '--host', '-c', '--context', '--connection', '--url', '-n', '--namespace'),
    ...VARIABLES.map((name) => env[name]),
    /"currentContext"\s*:\s*"([^"]*)"/.exec(settings ?? '')?.[1],
  ]
    .filter(Boolean)
    .join(' ');
}

export function noteContainers(call: Call, how: ContainerEffect['how'], names: string[] = []): void {
  const summary = how === 'remove' ? 'remove a container' : `start a ${how === 'volume' ? how : 'container'}`;
  call.emit({ kind: 'container', engine: engineOf(call), how, names, summary, readOnly: true });
}

/** `leading` are Compose's options before its verb. A project with no name is known by its files or its folder. */
export function composeProject(call: Call, leading: Options): GrantTarget {
  const { COMPOSE_PROJECT_NAME, COMPOSE_FILE } = call.env;
  const files = [...leading.values('-f', '--file', '--env-file'), ...(COMPOSE_FILE ? [COMPOSE_FILE] : [])];
  const paths = [leading.value('--project-directory') ?? '.', ...files].map((each) =>
    abbreviateHome(call.path(each), call.host.home),
  );
  const name = leading.value('-p', '--project-name') ?? COMPOSE_PROJECT_NAME ?? `of ${paths.join(', ')}`;
  return { kind: 'Compose project', name, within: engineOf(call) };
}
