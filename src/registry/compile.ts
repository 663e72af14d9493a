import { readGitConfig, remoteUrls, urlRewrites } from '../git/config.ts';
import { remoteKey, rewriteUrl, type UrlRewrite, withoutCredentials } from '../git/remote-url.ts';
import type { Host } from '../support/host.ts';
import { once } from '../support/memo.ts';
import { expandHome, realPath } from '../support/paths.ts';
import { RegistryError, readRegistrySource } from './parse.ts';
import type { ContextSource, RegistrySource, RepoSource } from './schema.ts';
import type { KnownNames } from './types.ts';
import {
  type Context,
  EMPTY_REGISTRY,
  type Identity,
  type Registry,
  type RegistryProblem,
  type Repo,
} from './types.ts';

export function compileFile(
  host: Host,
  file: string,
  names: KnownNames,
): { registry: Registry } | { problem: RegistryProblem } {
  try {
    return { registry: compileRegistry(host, readRegistrySource(file, names), names.targetVariables()) };
  } catch (error) {
    if (error instanceof RegistryError) return { problem: { cause: error.cause, message: error.message } };
    throw error;
  }
}

/** Of each context's `env`, only `targetVariables` are kept. */
export function compileRegistry(host: Host, source: RegistrySource, targetVariables: readonly string[] = []): Registry {
  const { $schema, version, contexts = {}, snapshots, ...settings } = source;
  const rewrites = once(() => urlRewrites(readGitConfig(host, '/')));
  return {
    settings,
    snapshots: { ...EMPTY_REGISTRY.snapshots, ...snapshots },
    contexts: Object.entries(contexts).map(([name, context]) => compileContext(name, context, targetVariables)),
    repos: Object.entries(contexts).flatMap(([contextName, context]) =>
      Object.entries(context.repos ?? {}).map(([name, repo]) => ({
        name,
        context: contextName,
        ...compileRepo(host, { identity: context.identity, ...repo }, rewrites),
      })),
    ),
  };
}

const compileIdentity = (identity: ContextSource['identity']): Identity | undefined =>
  identity && { name: identity.name, emails: [identity.email].flat() };

function compileContext(name: string, source: ContextSource, targetVariables: readonly string[]): Context {
  const {
    shared = false,
    identity,
    accounts = {},
    terms = [],
    domains = [],
    tickets = [],
    env = {},
    repos,
    ...settings
  } = source;
  return {
    name,
    shared,
    identity: compileIdentity(identity),
    accounts,
    terms,
    domains: domains.map((domain) => domain.toLowerCase().replace(/^(\w+:\/\/|\*?\.|@)|[/.]+$/g, '')),
    tickets: tickets.map((prefix) => prefix.replace(/-$/, '')),
    targetEnv: Object.fromEntries(Object.entries(env).filter(([variable]) => targetVariables.includes(variable))),
    settings,
  };
}

function compileRepo(host: Host, source: RepoSource, rewrites: () => UrlRewrite[]): Omit<Repo, 'name' | 'context'> {
  const {
    path: written,
    remotes = [],
    identity,
    links = [],
    secretZones = [],
    protectedPaths = [],
    exceptions = [],
    branches,
    deploy = [],
    verify,
    format,
    ...settings
  } = source;
  const path = realPath(expandHome(written, host.home));
  const urls = remotes.length
    ? remotes.flatMap((url) => [url, rewriteUrl(url, rewrites())])
    : remoteUrls(readGitConfig(host, path));
  return {
    path,
    remotes: remotes.map(withoutCredentials),
    remoteKeys: [...new Set(urls.map((url) => remoteKey(url, path, host.home)))],
    identity: compileIdentity(identity),
    links,
    secretZones,
    protectedPaths,
    exceptions,
    branches: { protected: [], allowed: [], ...branches },
    deploy,
    verify,
    format,
    settings,
  };
}
