// The scripts that config hooks and stubs source. Every repo on the machine runs them, so they start Node only where
// there may be something to judge. Whose a repo is, is decided there.
import { GIT_HOOKS, WIRE_CLONE } from '../../git/checkout.ts';
import type { Host } from '../../support/host.ts';
import { selfAndParents } from '../../support/paths.ts';
import { shellQuote } from '../../support/text.ts';
import { quote } from './include.ts';
import { configHookName, sharedCheckFile } from './layout.ts';
import { afterFirstCheckout, checkBody, type ScriptOptions, skipBesideConfigHook } from './scripts.ts';
import { type HookCheck, NOTE_CONFIG_HOOK } from './shortcuts.ts';

/** Where a repo may have an owner though it has no remote. */
export interface WatchedPlaces {
  /** Any repo whose git folder is in one of these. */
  folders: string[];
  /** But not one that lies loose in one of these. */
  workingTrees: string[];
  /** While `registry` is newer than `record`, the lists may be out of date. */
  registry: string;
  record: string;
}

const SORTING = 'sorting';

/**
 * The first pattern that matches decides, so the deepest comes first. A shell reads them all at each commit, so a watched
 * folder has none where the one around it says the same.
 */
function watchedCases({ folders, workingTrees }: WatchedPlaces): string {
  const below = (folder: string): string => `${shellQuote(folder.replace(/\/?$/, '/'))}*`;
  const [watched, trees] = [new Set(folders), new Set(workingTrees)];
  const isCovered = (folder: string): boolean => {
    const [, ...above] = selfAndParents(folder);
    const nearest = above.find((each) => watched.has(each) || trees.has(each));
    return nearest !== undefined && !trees.has(nearest) && !trees.has(folder);
  };
  return [
    ...[...watched].flatMap((folder) => (isCovered(folder) ? [] : { folder, line: `${below(folder)}) kind=watched` })),
    ...workingTrees.map((folder) => ({ folder, line: `${below(folder)}?) kind=loose` })),
  ]
    .sort((a, b) => b.folder.length - a.folder.length)
    .map(({ line }) => `    ${line}; return ;;\n`)
    .join('');
}

/** Sets `repo` to the git folder that worktrees share, `common` in a linked one, and `kind`. Scratch is what `createScratchTest` says. */
const sorting = ({ home }: Host, places: WatchedPlaces): string => `home=${shellQuote(home)} start=$PWD
resolve() { CDPATH= cd -P -- "$1" 2>/dev/null && found=$PWD && cd "$start"; }
kind_of() {
  kind=watched
  [ ! ${shellQuote(places.registry)} -nt ${shellQuote(places.record)} ] && resolve "$1" || return 0
  place=$found/
  case $place in
${watchedCases(places)}  esac
  kind=scratch
  if resolve "\${TMPDIR:-/tmp}"; then
    case $home/ in "$found"/*) ;; *) case $place in "$found"/*) return ;; esac ;; esac
  fi
  case $place in
    "$home"/*) kind=other ;;
    /tmp/* | /var/tmp/* | /private/tmp/* | /private/var/tmp/* | /private/var/folders/*/*/T/*) ;;
    *) kind=other ;;
  esac
}
has_remote() { git config --get-regexp '^remote\\..*url$' "$1" >/dev/null 2>&1; }
on_a_server='^[^/]+:([^/]|/[^/]|//[^/])'
repo=\${GIT_DIR:-.git} common=
if [ -f "$repo" ] && IFS= read -r pointer <"$repo"; then repo=\${pointer#gitdir: }; fi
if [ -f "$repo/commondir" ] && IFS= read -r common <"$repo/commondir"; then
  case $common in /*) repo=$common ;; *) repo=$repo/$common ;; esac
fi
kind_of "$repo"
`;

/** Each exits if the hook has nothing to do in a repo of this kind. */
const EXITS = {
  commit: [
    'case $kind in',
    // A clone that ctx has given an identity is somebody's.
    '  scratch) grep -qs /install/repos/ "$repo/config" || exit 0 ;;',
    '  loose) has_remote "$on_a_server" || exit 0 ;;',
    '  other) has_remote . || exit 0 ;;',
    'esac',
  ],
  push: [
    'case $kind in scratch | loose)',
    '  kind_of "${2#file://}"',
    '  case $kind in scratch | loose) exit 0 ;; esac ;;',
    'esac',
  ],
  clone: [
    // A bare clone has no index, and is first heard of when it gets a worktree.
    '[ -z "$common" ] || [ ! -f "$repo/index" ] || exit 0',
    'case $kind in',
    '  scratch | loose) has_remote "$on_a_server" || exit 0 ;;',
    // Package managers and editors keep their clones in hidden folders.
    '  other) case $place in "$home"/.*/*/.git/) exit 0 ;; esac; has_remote . || exit 0 ;;',
    'esac',
  ],
};

/** By file. */
export function sharedChecks(host: Host, options: ScriptOptions, places: WatchedPlaces): Array<[string, string]> {
  const fileOf = (name: string): string => sharedCheckFile(host.stateDir, name);
  const script = (hook: HookCheck): string => {
    const exits = hook === WIRE_CLONE ? EXITS.clone : hook === 'pre-push' ? EXITS.push : EXITS.commit;
    // Only a stub sets this variable.
    const once =
      options.configHooks && hook !== WIRE_CLONE
        ? [
            `[ -z "\${ctx_shared-}" ] || ${skipBesideConfigHook(hook)}`,
            `[ -n "\${ctx_shared-}" ] || [ ! -f "$repo/hooks/${hook}" ] || ${NOTE_CONFIG_HOOK}`,
          ]
        : [];
    const unless = [`. ${shellQuote(fileOf(SORTING))}`, ...exits, ...once];
    return `${checkBody(options.launcher, hook, unless).join('\n')}\n`;
  };
  const hooks: HookCheck[] = [...GIT_HOOKS, WIRE_CLONE];
  return [
    [fileOf(SORTING), sorting(host, places)],
    ...hooks.map((hook): [string, string] => [fileOf(hook), script(hook)]),
  ];
}

/** Git adds the arguments to each command. */
export function configHookSettings({ stateDir }: Host): string {
  const source = (hook: HookCheck): string => `. ${shellQuote(sharedCheckFile(stateDir, hook))}`;
  const section = (name: string, event: string, command: string): string =>
    `[hook "${name}"]\n\tevent = ${event}\n\tcommand = ${quote(command)}\n`;
  return [
    ...GIT_HOOKS.map((hook) => section(configHookName(hook), hook, source(hook))),
    section(`ctx-${WIRE_CLONE}`, 'post-checkout', `${afterFirstCheckout(`(${source(WIRE_CLONE)})`)}; :`),
  ].join('');
}
