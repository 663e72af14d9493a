// Version 1 keeps a login for each provider in a file. Version 2 keeps them in its database, so its plugin names the account.
import { attempt } from '../../support/errors.ts';
import { fieldsOf } from '../../support/fields.ts';
import { readJson } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { addressIn } from '../token-address.ts';
import type { Login, LoginClues } from '../types.ts';
import { dataFolder } from './memory.ts';

/** Outside a session it gives ChatGPT's sign-in, the one that is known to hold an address. */
export function login(host: Host, { provider = 'openai' }: LoginClues = {}): Login {
  const given = attempt(() => JSON.parse(host.env.OPENCODE_AUTH_CONTENT ?? ''));
  const logins = fieldsOf(given ?? readJson(`${dataFolder(host)}/auth.json`));
  return { name: addressIn(fieldsOf(logins[provider]).access) };
}
