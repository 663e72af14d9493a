// Who git would commit as in a repo, compared with the registry.
import { readGitConfig } from '../../git/config.ts';
import { identityIn } from '../../git/identity.ts';
import { acceptsEmail } from '../../registry/lookup.ts';
import type { Repo } from '../../registry/types.ts';
import type { Host } from '../../support/host.ts';
import { shellPath } from '../../support/paths.ts';
import { printable, shellQuote } from '../../support/text.ts';

export interface IdentityState {
  name: string | null;
  email: string | null;
  /** The git setting or the variable that gives the address. */
  from: string;
  /** The registered addresses. With none, any will do. */
  expected: string[];
  ok: boolean;
}

export function identityState(host: Host, repo: Repo, root: string): IdentityState {
  const config = readGitConfig(host, root);
  const expected = repo.identity?.emails ?? [];
  const author = identityIn('author', config, host.env);
  const wrong = [author, identityIn('committer', config, host.env)].find(
    ({ email }) => expected.length > 0 && !acceptsEmail(expected, email),
  );
  const { name = null, email = null, setBy } = wrong ?? author;
  return { name, email, from: setBy, expected, ok: !wrong };
}

export const wrongIdentity = ({ email, expected }: Pick<IdentityState, 'email' | 'expected'>): string =>
  `git commits as ${email ?? 'nobody'} instead of ${expected.join(' or ')}`;

/** The command that mends a wrong identity. There is none if the registry has only patterns. */
export function identityFix(host: Host, folder: string, { from, expected }: IdentityState): string | undefined {
  if (from.startsWith('GIT_')) return `unset ${from}`;
  const address = expected.find((email) => !/[*?]/.test(email));
  return address && printable(`git -C ${shellPath(folder, host.home)} config ${from} ${shellQuote(address)}`);
}
