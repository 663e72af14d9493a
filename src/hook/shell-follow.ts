// `ctx shell-follow`, which the shell integration runs when the folder's owner may have changed. It prints a script.
import { loadRegistry } from '../guards/registry.ts';
import { assignments, DIALECTS, type ShellName } from '../install/shell/dialects.ts';
import { changesFor } from '../install/shell/switch-script.ts';
import type { LoadedRegistry } from '../registry/load.ts';
import { createOwners, type Owners } from '../registry/owner.ts';
import { contextEnvironments } from '../registry/parse.ts';
import type { Registry } from '../registry/types.ts';
import { isOthersPrivate } from '../session/access.ts';
import { callerOf, contextOfFolder } from '../session/choose.ts';
import { scopeName } from '../session/situation.ts';
import { statePath } from '../state/store.ts';
import { SWITCH_FILE } from '../state/switch.ts';
import type { Host } from '../support/host.ts';
import { realPath, selfAndParents } from '../support/paths.ts';
import { writeAll } from '../support/stdio.ts';
import { printable } from '../support/text.ts';
import { withChanges } from '../support/variables.ts';
import { createHost } from './host.ts';

/** Matches in any letter case, in the regular expressions of all three shells. */
const anyCase = (text: string): string =>
  text.replace(/./gsu, (each) => (/[a-z]/i.test(each) ? `[${each.toLowerCase()}${each.toUpperCase()}]` : '.'));

/** What the remotes of a clone hold if it is the context's. A false match only costs a process. */
function signsOf({ contexts, repos }: Registry, isWanted: (context: string) => boolean): string {
  const wanted = contexts.filter(({ name }) => isWanted(name));
  const keys = [...repos, ...wanted.flatMap(({ uncloned }) => uncloned)].flatMap((repo) =>
    isWanted(repo.context) ? repo.remoteKeys : [],
  );
  const holders = [
    ...keys.map((key) => key.split('/').at(-2)),
    ...wanted.flatMap(({ organisations }) => organisations),
  ];
  const names = holders.flatMap((each) => each?.split('/').at(-1) || []).map((name) => `[:/@]${anyCase(name)}[:/]`);
  return [...new Set([...names, ...wanted.flatMap(({ domains }) => domains.map(anyCase))])].join('|');
}

/** The variables that follower.ts describes. */
function folderTable(host: Host, { registry, file }: LoadedRegistry, owners: Owners, owner?: string) {
  const owned = owners.registeredUnder('/');
  const above = new Set(owned.flatMap(({ path }) => [...selfAndParents(path)].slice(1)));
  const folders = [
    ...owned,
    ...[...above].map((path) => ({ path: `${path}/`, context: contextOfFolder(host, owners, path) })),
  ];
  const lines = (isOwn: boolean): string[] =>
    folders.flatMap(({ path, context }) => (context && (context === owner) === isOwn ? path : []));
  // Whatever the shell would guess of this checkout, its owner is known now.
  const { root } = owners.placeOf(realPath(host.cwd));
  return {
    _ctx_owner: owner ?? '',
    _ctx_own: `\n${lines(true)
      .concat(root ?? [])
      .join('\n')}\n`,
    _ctx_others: `\n${lines(false).join('\n')}\n`,
    _ctx_signs: signsOf(registry, (context) => context !== owner),
    _ctx_registry: file,
    _ctx_switch: statePath(host, SWITCH_FILE),
  };
}

function answer(program: string, shell: ShellName, left: string): { script: string[]; notice?: string } {
  const { remember } = DIALECTS[shell];
  const { env } = process;
  // A context's variables may move the registry itself.
  const host = createHost(program, withChanges(env, changesFor(env, undefined)));
  const loaded = loadRegistry(host);
  const { registry, file, status } = loaded;
  const owners = createOwners(host, registry);
  const caller = env.CTX_RUN ? undefined : callerOf(host, registry, owners);
  // An agent's variables follow its pin.
  if (caller?.kind !== 'person') return { script: [remember('_ctx_follows', '')] };

  const owner = contextOfFolder(host, owners, host.cwd);
  const table = Object.entries(folderTable(host, loaded, owners, owner)).map((entry) => remember(...entry));
  const switched = scopeName(caller.scope);
  const entered = owner === left ? undefined : owner;
  const own = owner && !switched && status === 'valid' ? contextEnvironments(host, file)[owner] : undefined;
  const script = [...table, ...(env.CTX_ACTIVE ? [] : assignments(shell, changesFor(env, own)))];
  if (!entered) return { script };
  if (switched && isOthersPrivate(registry, caller.scope.context, entered))
    return {
      script,
      notice: `this folder is ${entered}'s, but ctx switch chose ${switched}. To end that: ctx switch --clear`,
    };
  const isUnread = !switched && status !== 'valid';
  return { script, notice: isUnread ? `the variables of ${entered} cannot be read. Run ctx doctor.` : undefined };
}

export function main([shell, left = '']: string[], program: string): number {
  const { script, notice } = answer(program, shell as ShellName, left);
  if (notice) writeAll(2, `ctx: ${printable(notice)}\n`);
  writeAll(1, `${script.join('\n')}\n`);
  return 0;
}
