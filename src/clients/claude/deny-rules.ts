// `@.env` in a prompt reaches no hook, so Claude Code's own rules have to stop it. They know no exceptions and
// `ctx allow` cannot lift them, so they cover only what is certainly a secret zone.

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

function envFilePatterns(host: Host, repos: readonly Repo[], name: string): string[] {
  const lifts = (repo: Repo): boolean =>
    Boolean(decidingPattern(zonePatterns(repo), name)?.negated) ||
    repo.secretZones.some((line) => line.startsWith('!') && line.endsWith(`/${name}`));
  if (!repos.some(lifts)) return [`**/${name}`];
  return repos.filter((repo) => !lifts(repo)).map((repo) => `${folderPattern(repo, host)}/**/${name}`);
}

function ownZonePatterns(host: Host, repo: Repo): string[] {
  const lastException = repo.secretZones.findLastIndex((line) => line.startsWith('!'));
  return repo.secretZones
    .slice(lastException + 1)
    .filter((line) => !UNSUPPORTED_GLOB.test(line))
    .map((line) => line.replace(/^\.\//, '/').replace(/\/+$/, ''))
    .map((glob) => `${folderPattern(repo, host)}/${glob.includes('/') ? glob.replace(/^\//, '') : `**/${glob}`}`);
}

export function secretZoneRules(host: Host, { repos }: Registry): string[] {
  const patterns = [
    ...ENV_FILES.flatMap((name) => envFilePatterns(host, repos, name)),
    ...repos.flatMap((repo) => ownZonePatterns(host, repo)),
  ];
  return [...new Set(patterns)].map((pattern) => `Read(${pattern})`);
}
