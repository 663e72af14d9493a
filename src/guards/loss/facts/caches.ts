// The caches that tools keep under the home folder, and fill again by themselves.
import path from 'node:path';
import { checkoutAt } from '../../../git/checkout.ts';
import { homeCredentials, mayBeSecretName } from '../../../registry/zones.ts';
import { entryOf, listFolder } from '../../../support/files.ts';
import type { Host } from '../../../support/host.ts';
import { isInside } from '../../../support/paths.ts';
import { words } from '../../../support/text.ts';

/** Any program may keep a folder in these. */
const SHARED = ['.cache', 'Library/Caches'];
/** One tool's own. The clones and test keys in them came with the packages. */
const OF_ONE_TOOL =
  words(`.npm .pnpm-store .local/share/pnpm/store Library/pnpm/store .yarn/berry/cache .bun/install/cache
  .node-gyp .gradle/caches .gradle/daemon .gradle/wrapper/dists .m2/repository .ivy2/cache .cargo/registry .cargo/git
  go/pkg/mod .nuget/packages .composer/cache .pub-cache/hosted .cocoapods/repos/trunk .ccache .android/cache
  .terraform.d/plugin-cache .kube/cache Library/Developer/Xcode/DerivedData Library/Developer/CoreSimulator/Caches
  .cache/pre-commit .cache/uv .cache/yay Library/Caches/Homebrew Library/Caches/CocoaPods Library/Caches/org.swift.swiftpm`);
const LOGIN_FILE = /^(tokens?|stored_tokens|credentials?|auth)(\.\w+)?$/i;
const MAX_DEPTH = 3;
const MAX_FOLDERS = 2000;

/** Looks near the top only, where a person would put a clone and a program its login. */
function holdsMoreThanCache(top: string): boolean {
  let level = [top];
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const next: string[] = [];
    for (const folder of level.slice(0, MAX_FOLDERS)) {
      for (const entry of listFolder(folder)) {
        const { name } = entry;
        if (name === '.git' && checkoutAt(folder)) return true;
        if (entry.isDirectory()) next.push(`${folder}/${name}`);
        else if (depth < 2 && (LOGIN_FILE.test(name) || mayBeSecretName(name))) return true;
      }
    }
    level = next.filter((folder) => !OF_ONE_TOOL.some((name) => folder.endsWith(`/${name}`)));
  }
  return false;
}

/** `file` is a known path in no checkout. */
export function isToolCache(file: string, host: Host): boolean {
  const { home, env } = host;
  const isUnder = (names: readonly string[]): boolean => names.some((name) => isInside(file, path.resolve(home, name)));
  if (isUnder(OF_ONE_TOOL)) return true;
  const chosen = /^\/.*cache/i.test(env.XDG_CACHE_HOME ?? '') ? [env.XDG_CACHE_HOME ?? ''] : [];
  if (!isUnder([...SHARED, ...chosen]) || LOGIN_FILE.test(path.basename(file))) return false;
  const logins = homeCredentials(host).map((name) => `${home}/${name}`);
  return !logins.some((login) => isInside(login, file) && entryOf(login)) && !holdsMoreThanCache(file);
}
