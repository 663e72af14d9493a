// Codex takes its commands' variables from `shell_environment_policy`, which it reads before any hook runs.
// No other way is safe: a changed command needs ctx to answer "allow", and gets past Codex's own rules.
// A policy in a profile or on the command line is not seen.
import { stringify } from 'smol-toml';
import { checkoutAt, mainFolderOf } from '../../git/checkout.ts';
import { type Fields, fieldsOf } from '../../support/fields.ts';
import type { Host } from '../../support/host.ts';
import { matchesWildcard } from '../../support/patterns.ts';
import type { EnvChanges } from '../../support/variables.ts';
import type { VariablesFile } from '../client.ts';
import { upToCheckout } from '../imports.ts';
import { textsOf } from '../payload.ts';
import type { AgentEvent, VariableWay } from '../types.ts';
import { readConfig } from './config.ts';
import { userFolder } from './memory.ts';

const PROJECT_FILE = '.codex/config.toml';
/** What `inherit = "core"` keeps. */
const CORE = /^(PATH|SHELL|TMPDIR|TEMP|TMP|HOME|LANG|LC_ALL|LC_CTYPE|LOGNAME|USER)$/;

/** A worktree is trusted with its repo. */
function isTrusted(root: string, host: Host): boolean {
  const { projects } = readConfig(`${userFolder(host)}/config.toml`);
  const checkout = checkoutAt(root);
  const levels = [root, checkout ? mainFolderOf(checkout) : root].map((each) => projects?.[each]?.trust_level);
  return levels.find(Boolean) === 'trusted';
}

export const variablesFile = (): VariablesFile => ({
  name: PROJECT_FILE,
  isRead: isTrusted,
  text: (set) => stringify({ shell_environment_policy: { set } }),
});

function changesBy(policies: readonly Fields[], { env }: Host): EnvChanges {
  const { inherit, exclude, include_only: only, filters }: Fields = Object.assign({}, ...policies);
  const filtered = (how: string): string[] =>
    Object.entries(fieldsOf(filters)).flatMap(([pattern, each]) => (each === how ? pattern : []));
  const [excluded, included] = [
    textsOf(exclude).concat(filtered('exclude')),
    textsOf(only).concat(filtered('include')),
  ];
  const isIn = (patterns: string[], name: string): boolean =>
    patterns.some((pattern) => matchesWildcard(name.toUpperCase(), pattern.toUpperCase()));
  const isInherited = (name: string): boolean =>
    inherit !== 'none' && (inherit !== 'core' || CORE.test(name)) && !isIn(excluded, name);
  const set: Fields = Object.assign({}, ...policies.map((policy) => fieldsOf(policy.set)));
  const changes = Object.keys({ ...env, ...set }).flatMap((name) => {
    if (included.length > 0 && !isIn(included, name)) return [[name, null]];
    if (typeof set[name] === 'string') return [[name, set[name]]];
    return isInherited(name) ? [] : [[name, null]];
  });
  return Object.fromEntries(changes);
}

export function variableWay(event: AgentEvent, host: Host): VariableWay | undefined {
  // After a compaction the files may be newer than what Codex has read.
  if (event.type === 'session-start' && event.cause === 'compact') return undefined;
  const upwards = upToCheckout(event.launchDir);
  const folders = isTrusted(upwards.at(-1) ?? '', host) ? upwards.toReversed() : [];
  const files = [`${userFolder(host)}/config.toml`, ...folders.map((folder) => `${folder}/${PROJECT_FILE}`)];
  const policies = files.map((file) => fieldsOf(readConfig(file).shell_environment_policy));
  return { by: 'fixed', changes: changesBy(policies, host) };
}
