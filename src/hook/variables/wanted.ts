// The variables that a session's commands should have. `ctx run` and plain sessions both go by this.
// A variable that a command's own shell exports from a start-up file is not seen.
import { isExceptedHost } from '../../guards/systems/facts.ts';
import { changesFor } from '../../install/shell/switch-script.ts';
import { claimsIn, claimsOn, matching, platformNamedBy } from '../../platforms/derived/claims.ts';
import { mayRead } from '../../registry/lookup.ts';
import { contextEnvironments } from '../../registry/parse.ts';
import { createScanner } from '../../scan/scanner.ts';
import { MIN_SECRET_LENGTH, secretsIn } from '../../scan/values/extract.ts';
import { isOthersPrivate } from '../../session/access.ts';
import type { Situation } from '../../session/situation.ts';
import { hostsIn } from '../../support/hosts.ts';
import { once } from '../../support/memo.ts';
import { expandHome, realPath } from '../../support/paths.ts';
import { specificity } from '../../support/patterns.ts';
import { type EnvChanges, expandedValues, withChanges } from '../../support/variables.ts';

export interface WantedVariables {
  /** The context's `env`. */
  own: Record<string, string>;
  /** What must change in the host's environment. */
  changes: EnvChanges;
  /** Those of them that hold another private context's value, host or secret now. */
  foreign: string[];
}

/** Nothing runs without these, or they describe this machine, whoever's name is in them. */
const KEPT = /^(PATH|HOME|PWD|OLDPWD|TMPDIR|SHELL|USER|LOGNAME|_|CTX_.*)$/;
/** A host in these is this machine, or one to keep away from a proxy or a public registry. */
const NAMES_NO_SERVER =
  /^(HOST|HOSTNAME|DISPLAY|SESSION_MANAGER|REMOTEHOST|SSH_(CLIENT|CONNECTION)|GO(PRIVATE|NOSUMDB|INSECURE)|.*NO_?PROXY.*)$/i;
const MAX_WORDS = 200;

type Environments = Array<[context: string, env: Record<string, string>]>;

/** Each test gives, for each thing that it finds in a variable, the contexts that have it. */
type OwnerTest = (name: string, value: string) => string[][];

function ownerTests({ host, loaded, owners, actor: { scope } }: Situation, envs: Environments): OwnerTest[] {
  const { registry } = loaded;
  const scanner = createScanner(host, loaded, scope.repo);
  const claims = once(() => claimsIn(registry));
  const secrets = once(() =>
    envs.flatMap(([context, env]) =>
      secretsIn(JSON.stringify(env, null, 1)).map(({ value }) => ({ context, secret: value })),
    ),
  );
  const contextsOf = (holders: ReadonlyArray<{ context?: string }>): string[] =>
    holders.flatMap(({ context }) => context ?? []);

  const bySetting: OwnerTest = (name, value) => [
    envs.flatMap(([context, env]) => (value && env[name] === expandHome(value, host.home) ? context : [])),
  ];
  const byTarget: OwnerTest = (name, value) => {
    const platform = platformNamedBy(name);
    const matches = platform ? matching(claimsOn(claims(), platform), [value]) : [];
    return [contextsOf(matches.filter(({ target }) => specificity(target) === specificity(matches[0]?.target ?? '')))];
  };
  const byHost: OwnerTest = (name, value) => {
    if (NAMES_NO_SERVER.test(name)) return [];
    const inWords = value.split(/[\s"'=]+/, MAX_WORDS).flatMap(hostsIn);
    const isAddress = /HOST|SERVER|ADDR/i.test(name) || value.includes('://');
    return [...new Set([...hostsIn(value), ...inWords])]
      .filter((each) => (isAddress || owners.isHeldHost(each)) && !isExceptedHost(registry, scope, each))
      .map((each) => contextsOf(owners.holdersOfHost(each)));
  };
  const bySecret: OwnerTest = (_name, value) => {
    if (value.length < MIN_SECRET_LENGTH) return [];
    const inFiles = scanner
      .knownValuesIn(value)
      .map(({ context, start, end }) => ({ context, secret: value.slice(start, end) }));
    const found = [...inFiles, ...secrets().filter(({ secret }) => value.includes(secret))];
    return found.map(({ secret }) => contextsOf(found.filter((other) => other.secret.includes(secret))));
  };
  return [bySetting, byTarget, byHost, bySecret];
}

/** While the registry's file is invalid, only the variables of its last valid copy are known. */
function environments({ host, loaded: { status, file, registry } }: Situation): Environments {
  if (status === 'valid') return Object.entries(contextEnvironments(host, file));
  return registry.contexts.map(({ name, targetEnv }) => [name, expandedValues(targetEnv, host.home)]);
}

export function wantedVariables(situation: Situation): WantedVariables {
  const { host, loaded, owners, actor } = situation;
  const { registry } = loaded;
  const { context } = actor.scope;
  const envs = environments(situation);
  const own = envs.find(([name]) => name === context)?.[1] ?? {};
  const tests = ownerTests(situation, envs);

  const isPrivate = (other: string): boolean => isOthersPrivate(registry, context, other);
  const isForeign = (name: string, value: string): boolean =>
    tests.some((test) => test(name, value).some((holders) => holders.length > 0 && holders.every(isPrivate)));
  /** These go too, but are no reason to stop anybody: a shared context's setting, and a path into a closed folder. */
  function isStray(name: string, value: string): boolean {
    const holder = /^\/[^:\n]*$/.test(value) ? owners.placeOf(realPath(value)).context : undefined;
    const isSetting = envs.some(([, env]) => env[name] === expandHome(value, host.home));
    return isSetting || (holder !== undefined && !mayRead(registry, context, holder));
  }

  // CTX_RESTORE would hand the old values on.
  const restored = { ...changesFor(host.env, own), CTX_RESTORE: null };
  const removed = Object.entries(withChanges(host.env, restored)).filter(
    ([name, value = '']) => !(name in own || KEPT.test(name)) && (isForeign(name, value) || isStray(name, value)),
  );
  const all = Object.entries({ ...restored, ...Object.fromEntries(removed.map(([name]) => [name, null])) });
  const changes: EnvChanges = Object.fromEntries(all.filter(([name, value]) => (host.env[name] ?? null) !== value));
  const foreign = Object.keys(changes).filter((name) => !KEPT.test(name) && isForeign(name, host.env[name] ?? ''));
  return { own, changes, foreign };
}
