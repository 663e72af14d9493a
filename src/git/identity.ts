import type { Env } from '../support/host.ts';
import { configValue, type GitConfig } from './config.ts';

export type Role = 'author' | 'committer';

/** Reads `Name <address> date`, of which any part may be missing. */
export function parseIdent(ident: string): { name?: string; email?: string; date?: string } {
  const [, name, email, date] = /^(.*?)\s*<([^<>]*)>\s*(.*)$/.exec(ident) ?? [];
  return { name, email, date };
}

/** Who git would name, and the setting or variable that gives the address. */
export function identityIn(role: Role, config: GitConfig, env: Env): { name?: string; email?: string; setBy: string } {
  const sources = (field: string): Array<[setBy: string, value: string | undefined]> => {
    const variable = `GIT_${role}_${field}`.toUpperCase();
    return [
      [variable, env[variable]],
      [`${role}.${field}`, configValue(config, `${role}.${field}`) || undefined],
      [`user.${field}`, configValue(config, `user.${field}`) ?? (field === 'email' ? env.EMAIL : undefined)],
    ];
  };
  const first = (field: string) => sources(field).find(([, value]) => value !== undefined);
  const [setBy = 'user.email', email] = first('email') ?? [];
  return { name: first('name')?.[1], email, setBy };
}
