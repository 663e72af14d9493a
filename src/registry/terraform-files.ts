// Terraform's state always holds secrets. Its variable files may, or may be settings that a project commits and edits daily.
import path from 'node:path';
import { isIgnoredByGit } from '../git/run.ts';
import { readText } from '../support/files.ts';
import type { Host } from '../support/host.ts';
import { foldName } from '../support/patterns.ts';
import { MEGABYTE } from '../support/units.ts';

export const TERRAFORM_FILE = /\.tfstate(\.json|(\.\d+)?\.backup|[.-](bak|old|orig|\d+))?$|\.tfvars(\.json)?$/;
const EXAMPLE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl)[._-]/;
const TEST_DATA = /\/(testdata|(test-|__)?fixtures(__)?|\.terraform\/modules)\//;

const SECRET_SETTING =
  /(?:password|passwd|passphrase|_pass|_pwd|secret|token|(?:api|access|private|secret|license|account)_?key|credentials|connection_?string)"?\s*[=:]\s*(?:"([^"\n]+)"|<<)|:\/\/[^\s:/@"]*:([^\s/@"]+)@|PRIVATE KEY-----/gi;
/** A blank to fill in, or the name of the place where the secret is kept. */
const NO_SECRET =
  /^(\$\{|<|\.{0,2}\/|~\/|arn:|projects\/|op:|vault:)|change.?me|replace|placeholder|example|^your|^(x+|\*+|todo|dummy|true|false|none|null)$|\.json$/i;

const holdsSecret = (text: string): boolean =>
  Array.from(text.matchAll(SECRET_SETTING)).some(([, value, password]) => !NO_SECRET.test(value ?? password ?? ''));

/** What makes a file one of Terraform's secret ones, if anything does. `root` is its checkout, and `content` stands in for what is on disk. */
export function terraformSecret(
  host: Pick<Host, 'env'>,
  file: string,
  root: string | undefined,
  content?: string,
): string | undefined {
  const name = foldName(path.basename(file));
  if (!TERRAFORM_FILE.test(name) || EXAMPLE.test(name) || TEST_DATA.test(file.slice(root?.length))) return undefined;
  if (name.includes('.tfstate')) return 'a Terraform state file';
  const text = content ?? readText(file, MEGABYTE);
  if (text === undefined) return undefined;
  if (holdsSecret(text)) return 'a Terraform variable file with a secret in it';
  // Git does not call a tracked file ignored.
  const isIgnored = root && isIgnoredByGit(host, file);
  return isIgnored ? 'a Terraform variable file that is kept out of git' : undefined;
}
