// Docker, Podman, nerdctl and Compose.

import path from 'node:path';
import { nameOnEngine, type WipeEffect } from '../../core/effects/outgoing.ts';
import { isKnown, UNKNOWN } from '../../core/unknown.ts';
import type { Call, Programs } from '../../shell/call.ts';
import type { Stream } from '../../shell/stream.ts';
import { isLoopback } from '../../support/hosts.ts';
import { type Options, parseOptions } from '../../support/options.ts';
import { connect } from '../connect.ts';
import { isRemote } from '../files/rsync.ts';
import { composeProject, connectToEngine, engineOf, globalOptions, noteContainers } from './engine.ts';
import { type Build, buildIn, sendImageFiles } from './image-files.ts';
import { isThrowaway, noteStart, readInside } from './inside.ts';

const COMPOSE_VALUED =
  '-f --file -p --project-name --profile --env-file --project-directory --ansi --progress --parallel';
const BUILD_VALUED = `-t --tag -f --file --build-arg --target --platform --secret --ssh --label --network --cache-from
  --cache-to -o --output --progress --builder --build-context --iidfile --add-host`;
const LISTING = /^\S*(docker|podman|nerdctl)\S* .*\b(ps|ls|images|list)\b/;
const PRUNED: Record<string, string> = {
  system: 'all unused containers and images',
  container: 'all stopped containers',
  image: 'all unused images',
  volume: 'all unused volumes',
};

const remove = (call: Call, what: string, more?: Partial<WipeEffect>): void =>
  call.emit({ kind: 'wipe', of: 'containers', summary: `remove ${what}`, ...more });

/** The line's builds, by the names of their images. */
const buildsByImage = (): Map<string, Build | undefined> => new Map();

const imageName = (image: string): string => image.replace(/:latest$/, '');

/** An image that the line has neither built nor pulled is taken to come from the working folder. */
function buildOf(call: Call, image: string): Build | undefined {
  const builds = call.state(buildsByImage);
  return builds.has(imageName(image)) ? builds.get(imageName(image)) : { folder: call.path('.') };
}

function push(call: Call, image = UNKNOWN): void {
  const [first = '', ...rest] = image.replace(/^docker:\/\//, '').split('/');
  const host = rest.length && /[.:]|^localhost$/.test(first) ? first.replace(/:\d+$/, '').toLowerCase() : undefined;
  call.emit({ kind: 'publish', of: 'image', summary: 'push an image to a registry', host });
  const build = host && isLoopback(host) ? undefined : buildOf(call, image);
  if (build) sendImageFiles(call, build);
}

function readRemoval(call: Call, noun: string, options: Options): void {
  const { operands } = options;
  const isFromListing = !operands.every(isKnown) && call.hasRun(LISTING);
  const isBuiltHere = (image: string): boolean =>
    call.commands.some((argv) => argv.includes('build') && argv.includes(image));
  const isOwn = (name: string): boolean =>
    isKnown(name) && (noun === 'image' ? isBuiltHere(name) : isThrowaway(call, name));
  const removes = operands.map((name) => nameOnEngine(engineOf(call), noun, name));
  if (noun === 'container') noteContainers(call, 'remove', operands);
  if (isFromListing || options.has('-a', '--all')) remove(call, `${noun}s in bulk`);
  else if (noun === 'volume') remove(call, 'a volume and its data', { removes });
  else if (options.has('-f', '--force') && !operands.every(isOwn))
    remove(call, `${noun === 'image' ? 'an' : 'a'} ${noun} by force`, { removes });
}

function readBuild(call: Call, args: readonly string[]): void {
  const options = parseOptions(args, { valued: BUILD_VALUED });
  for (const context of options.operands.filter((word) => word !== '-' && !isRemote(word)))
    call.read(context, 'load', { recursive: true });
  for (const file of options.values('-f', '--file')) call.read(file, 'load');
  const isPushed = options.has('--push') || /type=registry|push=true/.test(options.values('-o', '--output').join());
  const build = buildIn(call, options.operands[0] ?? '.', options);
  for (const tag of options.has('-t', '--tag') ? options.values('-t', '--tag') : [UNKNOWN]) {
    call.state(buildsByImage).set(imageName(tag), build);
    if (isPushed) push(call, tag);
  }
}

function readCopy(call: Call, [source = '', target = '']: readonly string[]): void {
  if (!isRemote(source)) call.read(source, 'load', { recursive: true });
  else if (call.isFolder(target)) call.write(`${target}/${path.basename(source.replace(/^[^:]*:/, ''))}`, 'generate');
  else call.write(target, 'replace');
}

function readCompose(call: Call, args: readonly string[]): Stream | string {
  const leading = parseOptions(args, { valued: COMPOSE_VALUED, stopAtOperand: true });
  for (const file of leading.values('-f', '--file', '--env-file', '--project-directory')) call.read(file, 'load');
  const [verb = '', ...rest] = leading.operands;
  if (leading.has('--dry-run')) return UNKNOWN;
  if (verb === 'exec' || verb === 'run') return readInside(call, verb, rest);
  const options = parseOptions(rest, { valued: '-t --timeout --rmi' });
  if (options.has('--help', '--dry-run')) return UNKNOWN;
  if (verb === 'up' || verb === 'create') noteContainers(call, 'compose');
  if (/^(down|rm)$/.test(verb) && options.has('-v', '--volumes'))
    remove(call, "the project's volumes and their data", { target: composeProject(call, leading) });
  else if (verb === 'down' && options.value('--rmi') === 'all')
    remove(call, "all of the project's images", { target: composeProject(call, leading) });
  else if (verb === 'push' || (verb === 'build' && options.has('--push'))) push(call);
  else if (verb === 'cp') readCopy(call, options.operands);
  return UNKNOWN;
}

function readContainerClient(call: Call): Stream | string {
  connectToEngine(call);
  call.read('.', 'list');
  if (call.name.endsWith('-compose')) return readCompose(call, call.args);
  const words = [...globalOptions(call).operands];
  if (words[0] === 'compose') return readCompose(call, words.slice(1));
  const group = /^(container|image|volume|system|buildx|builder|manifest)$/.test(words[0] ?? '')
    ? words.shift()
    : undefined;
  const [verb = '', ...args] = words;
  if (/^(run|create)$/.test(verb) && (group ?? 'container') === 'container') noteStart(call, verb, args);
  if (/^(run|create|exec)$/.test(verb) && (group ?? 'container') === 'container') return readInside(call, verb, args);
  const options = parseOptions(args, {
    valued: '-t --time --filter -o --output --platform -u --username -p --password',
  });
  if (options.has('--help', '-h', '--dry-run')) return UNKNOWN;
  const [registry = ''] = options.operands;
  if (verb === 'login' || (/^(pull|push)$/.test(verb) && /^[^/]*[.:][^/]*\//.test(registry))) connect(call, registry);
  // Without --all, only images that have neither a name nor a container go.
  if (verb === 'prune' && group === 'image' && !options.has('-a', '--all')) return UNKNOWN;
  const noun = verb === 'rmi' ? 'image' : (group ?? 'container');
  if (/^(rm|rmi|remove)$/.test(verb) && noun in PRUNED) readRemoval(call, noun, options);
  else if (verb === 'create' && group === 'volume') noteContainers(call, 'volume', args);
  else if (verb === 'prune' && group && PRUNED[group]) remove(call, PRUNED[group]);
  else if (verb === 'reset' && group === 'system') remove(call, 'all containers, images and volumes');
  else if (verb === 'push') push(call, options.operands.at(-1));
  else if (verb === 'pull') call.state(buildsByImage).set(imageName(registry), undefined);
  else if (verb === 'tag') call.state(buildsByImage).set(imageName(options.operands[1] ?? ''), buildOf(call, registry));
  else if (verb === 'build') readBuild(call, args);
  else if (verb === 'cp') readCopy(call, options.operands);
  else if (verb === 'save' || verb === 'export') call.write(options.value('-o', '--output') ?? '', 'replace');
  return UNKNOWN;
}

export const containerPrograms: Programs = {
  'docker podman nerdctl docker-compose podman-compose': readContainerClient,
};
