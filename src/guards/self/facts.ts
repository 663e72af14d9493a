// Which files the guard itself is made of.
import path from 'node:path';
import type { Target } from '../../core/effects/files.ts';
import { isKnown } from '../../core/unknown.ts';
import type { Situation } from '../../session/situation.ts';
import { sessionFile } from '../../state/pins.ts';
import { statePath } from '../../state/store.ts';
import { entryOf } from '../../support/files.ts';
import { once } from '../../support/memo.ts';
import { isInside, realPath, selfAndParents } from '../../support/paths.ts';
import { foldName } from '../../support/patterns.ts';
import { words } from '../../support/text.ts';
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
/** From a project's folder or the home folder. */
const CLIENT_FILES = words(`.claude/settings.json .claude/settings.local.json .codex/hooks.json .codex/config.toml
  .gemini/settings.json .cursor/hooks.json`);
const CLIENT_FOLDERS = words('.claude/plugins .codex/plugins .gemini/extensions');
const MACHINE_WIDE = ['/etc/claude-code', '/etc/codex', '/etc/gemini-cli', '/Library/Application Support/ClaudeCode'];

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
    const { CLAUDE_CONFIG_DIR = '~/.claude', CODEX_HOME = '~/.codex' } = host.env;
    const atHome = (file: string): string =>
      path.resolve(
        host.home,
        file
          .replace(/^\.claude/, CLAUDE_CONFIG_DIR)
          .replace(/^\.codex/, CODEX_HOME)
          .replace(/^~\//, ''),
      );
    const clientFiles = [...CLIENT_FILES, ...CLIENT_FOLDERS].map(atHome);
    // A settings file is often a link into a dotfiles repo.
    const linkTargets = clientFiles.filter((file) => entryOf(file)).map((file) => realPath(file));
    return [
      ...privateFiles(),
      ...installedFiles().map((file): Guarded => [file, "ctx's installed files"]),
      [process.execPath, 'the Node that runs ctx'],
      ...[...clientFiles, ...linkTargets, ...MACHINE_WIDE].map((file): Guarded => [file, HOOK_SETTINGS]),
    ];
  });

  function projectFiles(target: Target): Guarded[] {
    const place = placeOf(target.path);
    if (!place || place.scratch) return [];
    const folder = /^(.*)\/\.(claude|codex|gemini|cursor)(\/|$)/i.exec(target.path)?.[1];
    const gitDir = place.repo && (place.innermost ?? place.checkout)?.commonDir;
    return [
      ...(folder ? CLIENT_FILES.map((file): Guarded => [`${folder}/${file}`, HOOK_SETTINGS]) : []),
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
