// Which paths are secret: the built-in kinds, and a repo's own `secretZones`.

import path from 'node:path';
import { isInPackage } from '../support/dependency-folders.ts';
import { isFolder, readText } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { memoize } from '../support/memo.ts';
import { isInside } from '../support/paths.ts';
import { decidingPattern, foldName, PathPattern } from '../support/patterns.ts';
import { words } from '../support/text.ts';
import type { Place } from './owner.ts';
import { TERRAFORM_FILE, terraformSecret } from './terraform-files.ts';
import type { Repo } from './types.ts';

export interface Zone {
  /** What it is, in words that name no context. */
  kind: string;
  /** The line of `secretZones` behind it. */
  pattern?: string;
  /** An environment file is secret only for those of its values that could be. */
  isEnvFile?: boolean;
  isKeychain?: boolean;
}

export const CREDENTIALS_FILE = 'a credentials file';

const ENV_FILE = /^\.env(rc)?([._-].*)?$|^[^.].*\.env$|^\.dev\.vars(\..*)?$/;
const NOT_REAL_VALUES =
  /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|stub)([._-]|$)|\.(d\.ts|[cm]?[jt]s|md|py|go|rs)$/;
/** Projects commit these on purpose. */
const USUALLY_COMMITTED = /^\.envrc$|(^|\.)(test|testing|ci|e2e)(\.env)?$/;
const PRIVATE_KEY = /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)([._-].*)?$|\.(p12|pfx|ppk|jks)$/;
/** These hold a key as often as a certificate or something else, so the content decides. */
const MAYBE_PRIVATE_KEY = /\.(pem|key|p8)$/;
/** These are taken for a key unless their content says otherwise. */
const LIKELY_PRIVATE_KEY = /^(?!.*pub)(.*(priv|key).*\.pem|.+\.key)$/;
/** A certificate or a public key with no private one beside it, or a Keynote document. */
const NOT_PRIVATE = /^PK|-----BEGIN /;
/** Inside a repo these usually hold plain settings, so the content decides. */
const MAYBE_CREDENTIALS = /^\.(npmrc|yarnrc\.yml|pypirc)$/;
const LITERAL_CREDENTIAL =
  /^[^#;\n]*(_authToken|_auth|_password|npmAuthToken|npmAuthIdent|password)"?\s*[=:][ \t]*["']?[^\s$"']/im;
const CREDENTIALS = /^([._]netrc|\.git-credentials|\.pgpass|\.vault-token)$/;
const PUBLIC_SSH_FILE = /(^|\/)(config|known_hosts.*|allowed_signers|.*\.pub)$|^config\.d(\/|$)/;
/** Settings and public keys in a folder of credentials. */
const SETTINGS = /^\.gnupg\/([\w-]+\.conf|pubring\.\w+|sshcontrol)$|^\.oci\/(oci_cli_rc|.*_public\.pem)$/;

/** Files and folders, from the home folder. Each deploy platform and each client adds its own. */
const HOME_CREDENTIALS: readonly string[] = words(`
  .ssh .gnupg .docker/config.json .config/gh/hosts.yml .config/glab-cli/config.yml .config/git/credentials
  .git-credentials .netrc .pgpass .my.cnf .vault-token .npmrc .yarnrc.yml .pypirc .gem/credentials .cargo/credentials
  .cargo/credentials.toml .m2/settings.xml .composer/auth.json .config/composer/auth.json .config/pypoetry/auth.toml
  .config/rclone/rclone.conf .config/sops/age .cache/huggingface/token .config/hub .config/stripe/config.toml
  .config/containers/auth.json .databrickscfg .bundle/config .gradle/gradle.properties
  .config/pnpm/auth.ini .password-store .local/share/kwalletd Library/Cookies
`).concat('.config/Bitwarden CLI/data.json');
/** These usually hold plain settings, so the content decides. */
const HOME_SETTINGS = '.config/pip/pip.conf .pip/pip.conf .config/pnpm/rc .config/helm/repositories.yaml';
const LOGIN_IN_URL = /^[^#;\n]*:\/\/[^\s/@:]+:[^\s/@$]+@/m;
const BROWSER_STORE =
  /^(\.mozilla|(\.config|library\/application support)\/(google|chromium|bravesoftware|microsoft.edge|vivaldi|firefox|mozilla|arc\/)).*\/(login data|cookies|logins\.json|key4\.db|cookies\.sqlite)$/;

/** The folders of the systems' own stores of passwords. */
export const KEYCHAINS = { macos: 'Library/Keychains', gnome: '.local/share/keyrings' };

/** On macOS, a tool that follows its customs keeps in one of two folders what Linux has in the XDG ones. */
function withMacTwins(entry: string): string[] {
  const [, rest] = /^\.(?:config|local\/share)\/(.+)/.exec(entry) ?? [];
  return rest ? [entry, `Library/Application Support/${rest}`, `Library/Preferences/${rest}`] : [entry];
}

type Home = Pick<Host, 'home' | 'clients' | 'platformCredentials'>;

export const homeCredentials = ({ clients, platformCredentials }: Home): string[] =>
  HOME_CREDENTIALS.concat(
    platformCredentials,
    clients.flatMap(({ credentialFiles = [] }) => credentialFiles),
  )
    .flatMap(withMacTwins)
    .concat(Object.values(KEYCHAINS));

export const isEnvExampleName = (name: string): boolean => /env/i.test(name) && NOT_REAL_VALUES.test(name);

export const isEnvFileName = (name: string): boolean => ENV_FILE.test(name) && !NOT_REAL_VALUES.test(name);

export const isUsuallyCommitted = (file: string): boolean => USUALLY_COMMITTED.test(path.basename(file));

/** Whether a file of this name is, or may be, a built-in secret. A quick filter for walks over many files. */
export function mayBeSecretName(fileName: string): boolean {
  const name = foldName(fileName);
  return (
    isEnvFileName(name) ||
    [PRIVATE_KEY, MAYBE_PRIVATE_KEY, MAYBE_CREDENTIALS, CREDENTIALS, TERRAFORM_FILE].some((kind) => kind.test(name))
  );
}

export const zonePatterns = memoize((repo: Repo): PathPattern[] =>
  repo.secretZones.map((line) => new PathPattern(line)),
);

function zoneByName(file: string, text?: string): Zone | undefined {
  const name = foldName(path.basename(file));
  const holds = (content: RegExp): boolean => content.test(text ?? readText(file, 65_536) ?? '');
  if (isEnvFileName(name)) return isFolder(file) ? undefined : { kind: 'an environment file', isEnvFile: true };
  if (PRIVATE_KEY.test(name)) return { kind: 'a private key' };
  if (MAYBE_PRIVATE_KEY.test(name) && holds(/PRIVATE KEY-----|^[\da-f]{32,}\s*$/)) return { kind: 'a private key' };
  if (LIKELY_PRIVATE_KEY.test(name) && !holds(NOT_PRIVATE) && !isFolder(file)) return { kind: 'a private key' };
  if (CREDENTIALS.test(name) || (MAYBE_CREDENTIALS.test(name) && holds(LITERAL_CREDENTIAL)))
    return { kind: CREDENTIALS_FILE };
  return undefined;
}

function zoneAtHome(file: string, host: Home): Zone | undefined {
  const { home } = host;
  const name = isInside(file, home) ? foldName(file.slice(home.length + 1)) : '';
  if (!name.startsWith('.') && !name.startsWith('library/')) return undefined;
  const covers = (entry: string): boolean => isInside(name, entry.toLowerCase());
  if (Object.values(KEYCHAINS).some(covers)) return { kind: "the user's keychain", isKeychain: true };
  if (BROWSER_STORE.test(name)) return { kind: "a browser's store of logins" };
  const settings = words(HOME_SETTINGS).flatMap(withMacTwins).some(covers) ? readText(file, 65_536) : undefined;
  if (settings && (LITERAL_CREDENTIAL.test(settings) || LOGIN_IN_URL.test(settings))) return { kind: CREDENTIALS_FILE };
  const entry = homeCredentials(host).find(covers);
  if (!entry || (entry === '.ssh' && PUBLIC_SSH_FILE.test(name.slice('.ssh/'.length)))) return undefined;
  return SETTINGS.test(name) ? undefined : { kind: CREDENTIALS_FILE };
}

const SYSTEM_CREDENTIALS =
  /^\/etc\/(g?shadow|ssh\/\w+_key|ssl\/private\/.+|mysql\/debian\.cnf|[\w-]+\/(super-)?admin\.conf|rancher\/k3s\/k3s\.yaml)$|^(\/var)?\/run\/secrets\/(?!.*(\.crt|\/namespace)$)./;

/** For a file on another machine, where only its name can tell. `host.home` stands for any user's home there. */
export function zoneElsewhere(file: string, host: Home): Zone | undefined {
  const name = path.basename(file);
  if (isEnvFileName(name)) return { kind: 'an environment file', isEnvFile: true };
  if (PRIVATE_KEY.test(name) || LIKELY_PRIVATE_KEY.test(name)) return { kind: 'a private key' };
  if (CREDENTIALS.test(name) || SYSTEM_CREDENTIALS.test(file)) return { kind: CREDENTIALS_FILE };
  const atHome = file.replace(/^\/(root|(home|Users)\/[^/]+)(?=\/)/, host.home);
  return name.startsWith('authorized_keys') ? undefined : zoneAtHome(atHome, host);
}

/** A `!` line in the repo's `secretZones` also lifts a built-in zone. `text` stands in for the content on disk. */
export function zoneOf(place: Place, host: Home & Pick<Host, 'env'>, text?: string): Zone | undefined {
  const { path: file, repo = place.folder, scratch } = place;
  if (place.isAgentLogin) return { kind: CREDENTIALS_FILE };
  const root = place.folder?.path ?? place.root;
  const pattern =
    repo && root && file !== root ? decidingPattern(zonePatterns(repo), file.slice(root.length + 1)) : undefined;
  if (pattern?.negated) return undefined;
  if (pattern) {
    // A line such as `.env*` only repeats the built-in zone. One such as `config/prod/**` closes all that is there.
    const isEnvFile = /\.env[^/]*$/.test(pattern.line) && zoneByName(file)?.isEnvFile;
    return { kind: 'in a secret zone', pattern: pattern.line, ...(isEnvFile && { isEnvFile }) };
  }
  const guarded = !scratch && (root !== undefined || isInside(file, host.home)) && !isInPackage(file);
  if (!guarded) return zoneAtHome(file, host);
  const kind = terraformSecret(host, file, place.root, text);
  return zoneAtHome(file, host) ?? (kind ? { kind } : zoneByName(file, text));
}
