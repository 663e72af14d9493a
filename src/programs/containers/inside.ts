// The command that runs inside a container.

import type { Effect } from '../../core/effects/index.ts';
import { mattersAnywhere } from '../../core/effects/index.ts';
import { isKnown, UNKNOWN } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import type { Stream } from '../../shell/stream.ts';
import { type Options, parseOptions } from '../../support/options.ts';
import { isInside } from '../../support/paths.ts';
import { runElsewhere } from '../elsewhere/index.ts';
import { noteContainers } from './engine.ts';

const VALUED = `-e --env --env-file --env-from-file -u --user -w --workdir -v --volume --mount -p --publish --name --network
  --net --entrypoint -l --label -h --hostname -m --memory --memory-swap --cpus -c --cpu-shares --platform --restart --add-host
  --cap-add --cap-drop --device --dns --gpus --ipc --pid --link --log-driver --log-opt --pull --security-opt --shm-size
  --tmpfs --ulimit --volumes-from --health-cmd --health-interval --health-retries --health-timeout --stop-signal
  --stop-timeout --index -a --attach --expose --group-add --userns --runtime --cidfile --detach-keys --pids-limit
  --network-alias --sysctl --ip`;

interface Mount {
  source: string;
  target: string;
}

const parseRun = (args: readonly string[]): Options => parseOptions(args, { valued: VALUED, stopAtOperand: true });

/** A made-up id that is known, so that a later command can be matched with the `run` that printed it. */
const STARTED_ID = 'started-by-this-line';

/** Whether the command line itself started this container. */
export const isThrowaway = (call: Call, container: string): boolean =>
  container === STARTED_ID ||
  call.commands.some(
    (argv) =>
      argv[0]?.endsWith(call.name) &&
      argv.includes('run') &&
      parseRun(argv.slice(argv.indexOf('run') + 1)).value('--name') === container,
  );

export function noteStart(call: Call, verb: string, args: readonly string[]): void {
  const options = parseRun(args);
  const isDetached = verb === 'create' || options.has('-d', '--detach');
  // One that removes itself is gone when it ends in the foreground.
  if (options.has('--help') || (options.has('--rm') && !isDetached)) return;
  noteContainers(call, isDetached ? 'detach' : 'run', options.values('--name'));
}

/** The folders of this machine that the container gets. A bare name is a volume. */
function bindMounts(call: Call, options: Options): Mount[] {
  const field = (spec: string, names: string): string =>
    new RegExp(`(?:^|,)(?:${names})=([^,]*)`).exec(spec)?.[1] ?? '';
  return [
    ...options.values('-v', '--volume').map((spec) => spec.split(':')),
    ...options.values('--mount').map((spec) => [field(spec, 'source|src'), field(spec, 'target|destination|dst')]),
  ].flatMap(([source = '', target]) =>
    target && /^[./]/.test(source) ? { source: call.path(source), target: target.replace(/(.)\/+$/, '$1') } : [],
  );
}

/** What happens in a mounted folder happens to this machine's files. */
function throughMount(effect: Effect, mounts: readonly Mount[]): Effect | undefined {
  if (effect.kind !== 'read' && effect.kind !== 'write' && effect.kind !== 'delete') return undefined;
  const outside = (file: string): string | undefined => {
    const mount = mounts.findLast(({ target }) => isInside(file, target));
    return mount && mount.source + file.slice(mount.target.length);
  };
  const path = outside(effect.path);
  if (path === undefined) return undefined;
  if (effect.kind === 'write') return { ...effect, path, from: effect.from?.flatMap((file) => outside(file) ?? []) };
  // A copy that stays in the container is how a build gets its sources.
  return effect.kind === 'read' && effect.use === 'copy' ? { ...effect, path, use: 'load' } : { ...effect, path };
}

/** `run`, `create` and `exec`, of docker and of compose. */
export function readInside(call: Call, verb: string, args: readonly string[]): Stream | string {
  const options = parseRun(args);
  if (options.has('--help')) return UNKNOWN;
  const [container = '', ...command] = options.operands;
  const mounts = bindMounts(call, options);
  for (const file of options.values('--env-file', '--env-from-file')) call.read(file, 'load');
  for (const { source } of mounts) call.read(source, 'load', { recursive: true });

  const isOwn = verb === 'exec' && isKnown(container) && isThrowaway(call, container);
  const argv = [...options.values('--entrypoint').filter(Boolean), ...command];
  const env = Object.fromEntries(options.values('-e', '--env').map((setting) => setting.split(/=(.*)/s, 2)));
  if (verb === 'exec' && !isOwn)
    return runElsewhere(call, 'container', argv, { cwd: options.value('-w', '--workdir'), env });
  call.translating(
    () => call.run(argv, { cwd: options.value('-w', '--workdir') ?? UNKNOWN, env }),
    (effect) => (mattersAnywhere(effect) && !isOwn ? effect : throughMount(effect, mounts)),
  );
  return verb === 'create' || (verb === 'run' && options.has('-d', '--detach')) ? STARTED_ID : UNKNOWN;
}
