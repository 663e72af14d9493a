// Which files the guard itself is made of.

import path from 'node:path';
import type { Client } from '../../clients/client.ts';
import { CLIENTS } from '../../clients/index.ts';
import type { Target } from '../../core/effects/files.ts';
import { isKnown } from '../../core/unknown.ts';
import type { Situation } from '../../session/situation.ts';
import { sessionFile } from '../../state/pins.ts';
import { statePath } from '../../state/store.ts';
import { entryOf } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { once } from '../../support/memo.ts';
import { expandHome, isInside, realPath, selfAndParents } from '../../support/paths.ts';
import { foldName } from '../../support/patterns.ts';
import type { BaseFacts } from '../base-facts.ts';

export interface GuardFacts extends BaseFacts {
  guard: GuardAnswers;
}

/** Each answer says what the target is or holds, in words for a denial. */
interface GuardAnswers {
  /** The files that list other contexts. */
  privateFileIn(target: Target): string | undefined;
  /** The files whose change could switch the guard off. */
  guardFileIn(target: Target): string | undefined;
}

type Guarded = readonly [path: string, what: string];

const HOOK_SETTINGS = "an agent client's hook settings";

function userFiles(client: Client, host: Host): string[] {
  const folder = expandHome(client.userFolder(host), host.home);
  return [...client.guardedFiles, ...(client.pluginFolders ?? [])].map((name) => path.resolve(host.home, folder, name));
}

/** The folder that holds the innermost client's folder in a path. */
function projectAround(file: string): string | undefined {
  const lowered = `${file}/`.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const starts = CLIENTS.map(({ projectFolder }) => lowered.lastIndexOf(`/${projectFolder}/`));
  const start = Math.max(...starts);
  return start > 0 ? file.slice(0, start) : undefined;
}

function reaches({ path: top, recursive, select }: Target, [guarded]: Guarded): boolean {
  if (isInside(foldName(top), foldName(guarded))) return true;
  if (!recursive || !isInside(guarded, top) || !entryOf(guarded)) return false;
  if (!select) return true;
  const between = [...selfAndParents(guarded)].filter((each) => each !== top && isInside(each, top)).reverse();
  for (const each of select.exact ? between : []) {
    const isFolder = entryOf(each)?.isDirectory() ?? false;
    if (select.matches(each, isFolder)) return true;
    if (isFolder && !select.enters(each)) break;
  }
  return false;
}

export function createGuardFacts({ host, loaded, actor }: Situation, { placeOf }: BaseFacts): GuardAnswers {
  const privateFiles = once((): Guarded[] => [
    [realPath(loaded.file), "ctx's registry"],
    [host.configDir, "ctx's registry"],
    [host.stateDir, "ctx's state"],
  ]);

  /** A checkout of ctx is guarded only in the parts that run, so that it can still be worked on. */
  function installedFiles(): string[] {
    const root = path.dirname(path.dirname(host.program));
    if (entryOf(`${root}/.git`)) return [`${root}/dist`, realPath(`${root}/node_modules`), `${root}/package.json`];
    const sharesDependencies = path.basename(path.dirname(root)) === 'node_modules' && !entryOf(`${root}/node_modules`);
    return [sharesDependencies ? path.dirname(root) : root];
  }

  const fixedFiles = once((): Guarded[] => {
    const clientFiles = CLIENTS.flatMap((client) => userFiles(client, host));
    const machineWide = CLIENTS.flatMap(({ machineFolders = [] }) => machineFolders);
    // A settings file is often a link into a dotfiles repo.
    const linkTargets = clientFiles.filter((file) => entryOf(file)).map((file) => realPath(file));
    return [
      ...privateFiles(),
      ...installedFiles().map((file): Guarded => [file, "ctx's installed files"]),
      [process.execPath, 'the Node that runs ctx'],
      ...[...clientFiles, ...linkTargets, ...machineWide].map((file): Guarded => [file, HOOK_SETTINGS]),
    ];
  });

  function projectFiles(target: Target): Guarded[] {
    const place = placeOf(target.path);
    if (!place || place.scratch) return [];
    const folder = projectAround(target.path);
    const settings = CLIENTS.flatMap((each) => each.guardedFiles.map((name) => `${each.projectFolder}/${name}`));
    const gitDir = place.repo && (place.innermost ?? place.checkout)?.commonDir;
    return [
      ...(folder ? settings.map((file): Guarded => [`${folder}/${file}`, HOOK_SETTINGS]) : []),
      ...(folder ? [[`${folder}/.claude/protected.txt`, 'the list of protected paths'] as const] : []),
      ...(gitDir && isInside(target.path, gitDir) && target.path !== gitDir
        ? ['hooks', 'config', 'config.worktree', 'ctx'].map(
            (name): Guarded => [`${gitDir}/${name}`, "git's hooks and settings"],
          )
        : []),
    ];
  }

  const isOwnReport = (file: string): boolean =>
    actor.session !== undefined && isInside(file, statePath(host, sessionFile(actor.session, 'reports')));

  return {
    privateFileIn: (target) =>
      isOwnReport(target.path) ? undefined : privateFiles().find((file) => reaches(target, file))?.[1],
    guardFileIn(target) {
      if (isKnown(target.path) && path.basename(target.path) === 'ctx' && realPath(target.path) === host.program)
        return "ctx's installed files";
      return [...fixedFiles(), ...projectFiles(target)].find((file) => reaches(target, file))?.[1];
    },
  };
}
