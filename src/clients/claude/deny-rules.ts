// Claude Code's own rules also stop an `@.env` in a command's or an instruction file's text, which reaches no hook. But
// they refuse harmless commands on those files too, and `ctx allow` cannot lift them. So only `strict` repos get them.

import { settingsFor } from '../../registry/lookup.ts';
import type { Registry, Repo } from '../../registry/types.ts';
import { zonePatterns } from '../../registry/zones.ts';
import type { Host } from '../../support/host.ts';
import { isInside } from '../../support/paths.ts';
import { decidingPattern } from '../../support/patterns.ts';
import { words } from '../../support/text.ts';

/** Spelled out, because `.env.*` would hide `.env.example`. */
const ENV_FILES = words(
  '.env .env.local .env.*.local .env.dev .env.development .env.staging .env.prod .env.production .dev.vars',
);
/** Braces and extended globs, which minimatch has and Claude Code's gitignore syntax lacks. */
const UNSUPPORTED_GLOB = /[{(]/;

/** In these rules, one leading slash would mean the folder of the settings file. */
function folderPattern({ path: folder }: Repo, { home }: Host): string {
  const anchored = home !== '/' && isInside(folder, home) ? `~${folder.slice(home.length)}` : `/${folder}`;
  return anchored.replace(/[*?[\]\\]/g, '\\$&');
}

function envFilePatterns(host: Host, repo: Repo): string[] {
  const isLifted = (name: string): boolean =>
    Boolean(decidingPattern(zonePatterns(repo), name)?.negated) ||
    repo.secretZones.some((line) => line.startsWith('!') && line.endsWith(`/${name}`));
  return ENV_FILES.filter((name) => !isLifted(name)).map((name) => `${folderPattern(repo, host)}/**/${name}`);
}

function ownZonePatterns(host: Host, repo: Repo): string[] {
  const lastException = repo.secretZones.findLastIndex((line) => line.startsWith('!'));
  return repo.secretZones
    .slice(lastException + 1)
    .filter((line) => !UNSUPPORTED_GLOB.test(line))
    .map((line) => line.replace(/^\.\//, '/').replace(/\/+$/, ''))
    .map((glob) => `${folderPattern(repo, host)}/${glob.includes('/') ? glob.replace(/^\//, '') : `**/${glob}`}`);
}

/** A sandbox would apply them to git's hooks as well, and hide the secret files from ctx. So with one, there are none. */
export function secretZoneRules(host: Host, registry: Registry, isSandboxed: () => boolean): string[] {
  const strict = registry.repos.filter(({ name }) => settingsFor(registry, { repo: name }).preset === 'strict');
  if (strict.length === 0 || isSandboxed()) return [];
  const patterns = strict.flatMap((repo) => [...envFilePatterns(host, repo), ...ownZonePatterns(host, repo)]);
  return [...new Set(patterns)].map((pattern) => `Read(${pattern})`);
}
