// Which files of a build's folder end up in its image, by its Dockerfile and its ignore file.
// An image is judged by today's Dockerfile, not by its layers. Compose's and Bake's build settings are not read.

import path from 'node:path';
import type { Selection } from '../../core/effects/files.ts';
import { isKnown, replaceUnknown } from '../../core/unknown.ts';
import type { Call } from '../../shell/call.ts';
import { isLoopback, splitUrl } from '../../support/hosts.ts';
import type { Options } from '../../support/options.ts';
import { parseOptions } from '../../support/options.ts';
import { isInside } from '../../support/paths.ts';
import { decidingPattern, PathPattern } from '../../support/patterns.ts';
import { words } from '../../support/text.ts';

export interface Build {
  /** Absolute, like `dockerfile`. */
  folder: string;
  dockerfile?: string;
  /** The stage that becomes the image. The default is the last. */
  target?: string;
}

/** Some of the build's folder, and where it lies in a stage. */
interface Copy {
  source: string;
  to: string;
  excludes: string[];
}

interface Stage {
  name?: string;
  workdir: string;
  copies: Copy[];
}

const MAX_COPIES = 500;

const textOf = (call: Call, file: string): string | undefined =>
  [call.files.contentOf(file).text()].find((text) => isKnown(text) || call.files.wrote(file));

/** Each instruction in capitals, with its words. The JSON form gives the same ones. */
function instructionsIn(dockerfile: string): string[][] {
  const joined = dockerfile.replace(/^[ \t]*#.*\n/gm, '').replace(/\\[ \t]*\r?\n/g, ' ');
  return joined.split('\n').map((line) => {
    const [instruction = '', ...rest] = words(line.replace(/\[\s*"|"\s*[,\]]|"/g, ' '));
    return [instruction.toUpperCase(), ...rest];
  });
}

function stagesIn(dockerfile: string): Stage[] {
  const stages: Stage[] = [];
  const named = (name = ''): Stage | undefined =>
    stages.find((stage, index) => stage.name === name.toLowerCase() || String(index) === name);
  for (const [instruction, ...args] of instructionsIn(dockerfile)) {
    const operands = args.filter((word) => !word.startsWith('--'));
    const option = (name: string): string[] =>
      args.flatMap((word) => (word.startsWith(name) ? word.slice(name.length) : []));
    const stage = stages.at(-1);
    if (instruction === 'FROM') {
      const { workdir = '/', copies = [] } = named(operands[0]) ?? {};
      stages.push({ name: operands[2]?.toLowerCase(), workdir, copies: [...copies] });
    } else if (stage && instruction === 'WORKDIR') {
      stage.workdir = path.resolve(stage.workdir, operands[0] ?? '');
    } else if (stage && (instruction === 'COPY' || instruction === 'ADD')) {
      const to = path.resolve(stage.workdir, operands.pop() ?? '');
      const [from] = option('--from=');
      const taken = (source: string): Copy[] =>
        from === undefined
          ? [{ source, to, excludes: option('--exclude=') }]
          : (named(from)?.copies ?? []).flatMap((copy) =>
              isInside(copy.to, path.resolve('/', source)) ? { ...copy, to } : [],
            );
      stage.copies = [...stage.copies, ...operands.flatMap(taken)].slice(0, MAX_COPIES);
    }
  }
  return stages;
}

/** Unlike git's, these patterns all start at the top. */
function patternOf(line: string): PathPattern {
  const body = path.join('/', line.replace(/^!\s*/, ''));
  return new PathPattern(`${line.startsWith('!') ? '!' : ''}${body === '/' ? '/**' : body}`);
}

/** The files that the image holds are sent with it. */
export function sendImageFiles(call: Call, { folder, dockerfile, target }: Build): void {
  const candidates = dockerfile ? [dockerfile] : [`${folder}/Dockerfile`, `${folder}/Containerfile`];
  const file = candidates.find((each) => textOf(call, each) !== undefined);
  if (file === undefined) return;
  const stages = stagesIn(textOf(call, file) ?? '');
  const image = stages.find(({ name }) => target && name === target.toLowerCase()) ?? stages.at(-1);
  const copies = (image?.copies ?? []).map(({ source, excludes }) => [
    patternOf(source),
    ...excludes.map((pattern) => patternOf(`!${source}/${pattern}`)),
  ]);
  const ignoreFiles = [
    `${file}.dockerignore`,
    ...(/^(podman|buildah)$/.test(call.name) ? [`${folder}/.containerignore`] : []),
    `${folder}/.dockerignore`,
  ];
  const listed = ignoreFiles.map((each) => textOf(call, each)).find((text) => text !== undefined) ?? '';
  const lines = replaceUnknown(listed, '\n')
    .split('\n')
    .map((line) => line.trim());
  const ignored = lines.filter((line) => line && !line.startsWith('#')).map(patternOf);

  const covers = (patterns: readonly PathPattern[], entry: string): boolean =>
    decidingPattern(patterns, entry.slice(folder.length + 1))?.negated === false;
  const select: Selection = {
    matches: (entry, isFolder) => !isFolder && !covers(ignored, entry) && copies.some((copy) => covers(copy, entry)),
    enters: (entry) => ignored.some(({ negated }) => negated) || !covers(ignored, entry),
    exact: true,
    names: [],
  };
  if (copies.length > 0) call.read(folder, 'send', { recursive: true, select, via: 'image' });
}

export function buildIn(call: Call, folder: string, options: Options): Build {
  const dockerfile = options.value('-f', '--file');
  return {
    folder: call.path(folder),
    dockerfile: dockerfile && call.path(dockerfile),
    target: options.value('--target'),
  };
}

/** Any builder is told `build --push FOLDER`, or `push` after the line has told it to build. */
export function noteImagePushed(call: Call): void {
  const isBuild = (args: readonly string[]): boolean => /^(build|bud)$/.test(args[0] ?? '');
  const own = call.commands.filter(([program]) => program === call.command.argv[0]).map((argv) => argv.slice(1));
  const build = call.args[0] === 'push' ? own.findLast(isBuild) : [call.args].find(isBuild);
  const options = parseOptions(build?.slice(1) ?? [], { valued: '-f -t --file --tag --target' });
  const folder = options.operands.findLast((word) => call.isFolder(word));
  if (folder === undefined || options.values('-t', '--tag').some((tag) => isLoopback(splitUrl(tag).host))) return;
  sendImageFiles(call, buildIn(call, folder, options));
}
