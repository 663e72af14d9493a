// Which files the guard itself is made of.

import path from 'node:path';
import { CLIENTS, clientNamed } from '../../clients/index.ts';
import { programOf } from '../../core/effects/commands.ts';
import type { ReadEffect, Target } from '../../core/effects/files.ts';
import { type Effect, type EffectOf, isChange, pathOf } from '../../core/effects/index.ts';
import { storedOrigin } from '../../core/effects/origin.ts';
import { isKnown } from '../../core/unknown.ts';
import { GIT_HOOKS } from '../../git/checkout.ts';
import type { AgentHome } from '../../registry/homes.ts';
import { showsAny } from '../../scan/env/file.ts';
import type { Situation } from '../../session/situation.ts';
import { sessionFile } from '../../state/pins.ts';
import { statePath } from '../../state/store.ts';
import { entryOf, listFolder, readText } from '../../support/files.ts';
import { LAUNCHER_FILE } from '../../support/host.ts';
import { once } from '../../support/memo.ts';
import { isInside, realPath, selfAndParents } from '../../support/paths.ts';
import { foldName, matchesWildcard } from '../../support/patterns.ts';
import type { BaseFacts } from '../base-facts.ts';
import { harmToProjectHooks, harmToUserHooks } from './client-settings.ts';

export interface GuardFacts extends BaseFacts {
  guard: GuardAnswers;
}

/** Each answer says what the target is or holds, in words for a denial. */
interface GuardAnswers {
  /** The files that list other contexts. */
  privateFileIn(read: ReadEffect): string | undefined;
  /** The files whose change could switch the guard off. */
  guardFileIn(target: Target): string | undefined;
  /** Why a change to an agent client's settings or plugins is the user's to make, if it is. */
  harmToSettings(change: EffectOf<'write' | 'delete'>): string | undefined;
}

type Guarded = readonly [path: string, what: string];

/** Nobody starts an agent in these. */
const FIXTURES = /\/(fixtures|__fixtures__|testdata)\//;

const HOOK_SETTINGS = "an agent client's hook settings";

/** A file or folder in an agent home. `at` is its path there, or else where it leads: often into a dotfiles repo. */
interface HomeEntry {
  home: AgentHome;
  name: string;
  at: string;
  isPlugins: boolean;
}

function entriesOf(home: AgentHome): HomeEntry[] {
  const { guardedFiles, pluginFolders = [] } = clientNamed(home.client.name);
  const isThere = entryOf(home.folder) !== undefined;
  return [...guardedFiles, ...pluginFolders].flatMap((each) => {
    const name = path.join(home.folder, each);
    const places = isThere && entryOf(name) ? [name, realPath(name)] : [name];
    return places.map((at) => ({ home, name, at, isPlugins: pluginFolders.includes(each) }));
  });
}

/** A profile may have any name, and its removal turns nothing off. */
function profileAt({ kind, path: file }: EffectOf<'write' | 'delete'>, home: AgentHome): HomeEntry[] {
  const { profileFiles } = clientNamed(home.client.name);
  const name = path.join(home.folder, path.basename(file));
  const isProfile = kind === 'write' && profileFiles && matchesWildcard(path.basename(file), profileFiles);
  return isProfile && realPath(name) === file ? [{ home, name, at: file, isPlugins: false }] : [];
}

/** The folder that holds the innermost client's folder in a path. */
function projectAround(file: string): string | undefined {
  const lowered = `${file}/`.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const starts = CLIENTS.map(({ projectFolder }) => lowered.lastIndexOf(`/${projectFolder}/`));
  const start = Math.max(...starts);
  return start > 0 ? file.slice(0, start) : undefined;
}

const makesExecutable = ({ by }: Effect): boolean =>
  programOf(by) === 'chmod' && by.argv.some((word) => /^([ugoa]*\+[rwx]+|0?7[0-7]{2})$/.test(word));

/** Whether a path in .git/hooks can be a script that runs ctx or the repo's own checks, or one that such a script calls. */
function isCheckingHook(file: string, { effects, work }: BaseFacts): boolean {
  const [, hook, suffix = ''] = /^([^.]*)(.*)$/s.exec(foldName(path.basename(file))) ?? [];
  if (readText(file)?.includes('ctx')) return true;
  if (!/^(\.legacy|\.d)?$/.test(suffix)) return false;
  if (hook !== 'pre-commit') return GIT_HOOKS.some((each) => each === hook);
  // ctx does not use pre-commit. Only the checks that are there already are guarded, and not from the project's set-up script.
  const isHarmless = (each: Effect): boolean => storedOrigin(each) !== undefined || makesExecutable(each);
  const changes = effects.filter((each) => isChange(each) && pathOf(each) === file);
  return entryOf(file) !== undefined && !changes.every(isHarmless) && !work()?.hasCreated(file);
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

export function createGuardFacts({ host, loaded, owners, actor }: Situation, base: BaseFacts): GuardAnswers {
  const { placeOf, effects } = base;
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
    const machineWide = CLIENTS.flatMap(({ machineFolders = [] }) => machineFolders);
    return [
      ...privateFiles(),
      ...installedFiles().map((file): Guarded => [file, "ctx's installed files"]),
      [realPath(path.join(host.home, LAUNCHER_FILE)), "ctx's installed files"],
      [process.execPath, 'the Node that runs ctx'],
      ...machineWide.map((file): Guarded => [file, HOOK_SETTINGS]),
    ];
  });

  function projectFiles(target: Target): Guarded[] {
    const place = placeOf(target.path);
    if (!place || place.scratch) return [];
    const folder = projectAround(target.path);
    const gitDir = place.repo && (place.innermost ?? place.checkout)?.commonDir;
    const isOtherHook =
      path.dirname(target.path) === `${gitDir}/hooks` && isKnown(target.path) && !isCheckingHook(target.path, base);
    return [
      ...(folder ? [[`${folder}/.claude/protected.txt`, 'the list of protected paths'] as const] : []),
      ...(gitDir && isInside(target.path, gitDir) && target.path !== gitDir
        ? [...(isOtherHook ? [] : ['hooks']), 'config', 'config.worktree', 'ctx'].map(
            (name): Guarded => [`${gitDir}/${name}`, "git's hooks and settings"],
          )
        : []),
    ];
  }

  const homeEntries = once(() => owners.agentHomes().flatMap(entriesOf));

  function harmInHome(
    change: EffectOf<'write' | 'delete'>,
    { home, name, at, isPlugins }: HomeEntry,
  ): string | undefined {
    const isInFolder = isPlugins && change.path.length > at.length;
    if (change.kind === 'delete') return isPlugins ? undefined : 'it would remove the file';
    if (isPlugins && (change.how === 'permissions' || (change.how === 'create' && !change.from))) return undefined;
    if (!isInFolder && (isPlugins || foldName(change.path) !== foldName(at)))
      return 'ctx cannot tell what they would then hold';
    return harmToUserHooks(host, home, name + change.path.slice(at.length), change, effects);
  }

  function harmToSettings(change: EffectOf<'write' | 'delete'>): string | undefined {
    const { path: file } = change;
    const target = change.kind === 'write' && change.from ? { path: file } : change;
    const profiles = owners.agentHomes().flatMap((home) => profileAt(change, home));
    const inHomes = [...homeEntries(), ...profiles].filter(({ at }) => reaches(target, [at, HOOK_SETTINGS]));
    if (inHomes.length > 0) return inHomes.map((entry) => harmInHome(change, entry)).find(Boolean);
    const name = foldName(path.basename(file));
    const folder = projectAround(file);
    const bringsText =
      change.kind === 'write' && change.how !== 'permissions' && (change.how !== 'create' || change.from);
    const isInRoot = bringsText && CLIENTS.some(({ rootFiles }) => rootFiles?.includes(name));
    const place = folder || isInRoot ? placeOf(file) : undefined;
    if (!place || place.scratch || (place.root && FIXTURES.test(file.slice(place.root.length)))) return undefined;
    const inFolders = CLIENTS.flatMap((each) =>
      each.guardedFiles.map((one) => `${folder}/${each.projectFolder}/${one}`),
    );
    const reached = folder && inFolders.find((each) => reaches(target, [each, HOOK_SETTINGS]));
    if (!reached && !isInRoot) return undefined;
    if (change.kind === 'delete') return 'it would remove the file';
    return harmToProjectHooks(host, reached ? folder : path.dirname(file), change, effects);
  }

  /** A search from above, such as `grep -r WORD ~/.config`, shows nothing of the registry if no line there matches. */
  function findsNothing({ path: top, through = [] }: ReadEffect, [guarded]: Guarded): boolean {
    if (through.length === 0 || isInside(top, guarded) || guarded === host.stateDir) return false;
    const inside = listFolder(guarded).map(({ name }) => `${guarded}/${name}`);
    return !(inside.length > 0 ? inside : [guarded]).some((file) => showsAny(file, through));
  }

  const isOwnReport = (file: string): boolean =>
    actor.session !== undefined && isInside(file, statePath(host, sessionFile(actor.session, 'reports')));

  return {
    harmToSettings,
    privateFileIn: (read) =>
      isOwnReport(read.path)
        ? undefined
        : privateFiles().find((file) => reaches(read, file) && !findsNothing(read, file))?.[1],
    guardFileIn(target) {
      if (isKnown(target.path) && path.basename(target.path) === 'ctx' && realPath(target.path) === host.program)
        return "ctx's installed files";
      return [...fixedFiles(), ...projectFiles(target)].find((file) => reaches(target, file))?.[1];
    },
  };
}
