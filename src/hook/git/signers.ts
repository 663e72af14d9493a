// Whose names the commit in the making will carry.
import type { IdentityEffect } from '../../core/effects/history.ts';
import { unfinishedCommand } from '../../git/checkout.ts';
import { configValue } from '../../git/config.ts';
import { identityIn, parseIdent, type Role } from '../../git/identity.ts';
import type { HookRun } from './hook-run.ts';

type Signer = Pick<IdentityEffect, 'name' | 'email' | 'inherited' | 'setBy'> & { date?: string };
export type Signers = Record<Role, Signer>;

const OVERRIDES = { author: '--author or GIT_AUTHOR_EMAIL', committer: 'GIT_COMMITTER_EMAIL' };

export function readSigners({ host: { env }, repository }: HookRun): Signers {
  // One start of git gives the settings and, after them, both identities.
  const lines = repository.ask('var', '-l')?.matchAll(/^([\w.]+)=(.*)$/gm) ?? [];
  const values = Array.from(lines, ([, key = '', value = '']) => [key, value] as const);
  const signer = (role: Role): Signer => {
    const ident = parseIdent(configValue(values, `GIT_${role.toUpperCase()}_IDENT`) ?? '');
    // Git exports the author to its hooks, so only the settings can tell where an address came from.
    const { email, setBy } = identityIn(role, values, { EMAIL: env.EMAIL });
    if (email !== undefined && email !== ident.email) return { ...ident, setBy: OVERRIDES[role] };
    const isTyped = env.GIT_CONFIG_PARAMETERS?.toLowerCase().includes(`'${setBy}`);
    return { ...ident, setBy: isTyped ? `-c ${setBy}` : setBy };
  };
  return { author: signer('author'), committer: signer('committer') };
}

/** The author, marked if it comes with an existing commit. */
export function storedAuthor({ host, args, gitDir, repository }: HookRun, { author, committer }: Signers): Signer {
  const show = ['log', '-1', '--no-show-signature', '--date=raw', '--format=%an <%ae> %ad'];
  const authorOf = (revision: string): ReturnType<typeof parseIdent> =>
    parseIdent(repository.ask(...show, revision, '--') ?? '');
  const isPick = unfinishedCommand(gitDir) === 'cherry-pick';
  // Unless `git commit` makes the pick, git names the user here, though the commit keeps its author.
  if (isPick && !host.env.GIT_AUTHOR_DATE) return { ...author, ...authorOf('CHERRY_PICK_HEAD'), inherited: 'copy' };
  if (author.email === committer.email) return author;

  const comesFrom = (revision: string | undefined): boolean => {
    const original = revision ? authorOf(revision) : undefined;
    return original?.email === author.email && original?.date === author.date;
  };
  if (comesFrom(isPick ? 'CHERRY_PICK_HEAD' : args[2])) return { ...author, inherited: isPick ? 'copy' : 'amend' };
  return comesFrom('HEAD') ? { ...author, inherited: 'amend' } : author;
}
