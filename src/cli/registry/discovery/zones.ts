// Secret zones worth proposing, beyond the built-in ones.
import path from 'node:path';
import { mayBeSecretName } from '../../../registry/zones.ts';
import { readText } from '../../../support/files.ts';
import type { Host } from '../../../support/host.ts';
import { askGit } from '../../git.ts';

const MAX_ZONES = 12;

const SECRET_FOLDER = /(^|\/)\.?(secrets?|credentials|private-keys)\/$|(^|\/)config\/prod(uction)?\/$/i;
const SECRET_FILE =
  /(^|[._-])(secrets?|credentials?|service[-_]?account|adminsdk)([._-].*)?\.(json|ya?ml|toml|ini|conf|properties|txt)$|^\.?(secrets|credentials|kubeconfig)$|\.keystore$/i;
const GIT_CRYPT_LINE = /^([^#\s]\S*)\s.*\bfilter=git-crypt/gm;

const asPattern = (file: string): string => file.replace(/[*?[\]{}()!\\]/g, '\\$&');

function zoneFor(ignored: string): string | undefined {
  const name = path.basename(ignored);
  if (ignored.endsWith('/')) return SECRET_FOLDER.test(ignored) ? `${asPattern(ignored)}**` : undefined;
  return SECRET_FILE.test(name) && !mayBeSecretName(name) ? asPattern(ignored) : undefined;
}

/** Only what the project keeps out of git, or encrypts in it. A tracked `secrets/` is usually source code. */
export async function proposeZones(host: Host, folder: string): Promise<string[]> {
  const listing = await askGit(host, folder, (git) =>
    git.raw('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'),
  );
  const ignored = (listing ?? '').split('\0').flatMap((file) => zoneFor(file) ?? []);
  const attributes = readText(path.join(folder, '.gitattributes')) ?? '';
  const encrypted = [...attributes.matchAll(GIT_CRYPT_LINE)].flatMap(([, pattern]) => pattern ?? []);
  const zones = [...new Set([...encrypted, ...ignored])];
  const isCovered = (zone: string): boolean =>
    zones.some((other) => other !== zone && other.endsWith('/**') && zone.startsWith(other.slice(0, -2)));
  return zones.filter((zone) => !isCovered(zone)).slice(0, MAX_ZONES);
}
