import { type Fields, fieldsOf } from '../../support/fields.ts';
import { readJson } from '../../support/files.ts';
import type { Host } from '../../support/host.ts';
import { headOf } from '../memory.ts';
import { firstText, textOf } from '../payload.ts';
import { addressIn } from '../token-address.ts';
import type { Login, LoginClues } from '../types.ts';
import { readConfig } from './config.ts';
import { userFolder } from './memory.ts';

function hasOwnProvider(config: Fields): boolean {
  const profile = fieldsOf(fieldsOf(config.profiles)[textOf(config.profile) ?? '']);
  const name = firstText({ ...config, ...profile }, 'model_provider') ?? 'openai';
  return name !== 'openai' && fieldsOf(fieldsOf(config.model_providers)[name]).requires_openai_auth !== true;
}

/** Only `codex exec` takes CODEX_API_KEY. */
const isInteractive = (transcript?: string): boolean =>
  /"source":\s*"(cli|vscode)"/.test((transcript && headOf(transcript)) ?? '');

export function login(host: Host, { transcript }: LoginClues = {}): Login {
  const folder = userFolder(host);
  const config = readConfig(`${folder}/config.toml`);
  // A file beside a keyring is left over from an earlier login.
  if (/^(keyring|ephemeral)$/.test(textOf(config.cli_auth_credentials_store) ?? '')) return {};
  const auth = fieldsOf(readJson(`${folder}/auth.json`));
  const tokens = fieldsOf(auth.tokens);
  const causes = {
    CODEX_API_KEY: host.env.CODEX_API_KEY && !isInteractive(transcript),
    model_provider: hasOwnProvider(config),
    'a stored API key': textOf(auth.auth_mode)?.toLowerCase() === 'apikey',
  };
  return {
    name: addressIn(tokens.id_token) ?? firstText(tokens, 'account_id'),
    outrankedBy: Object.entries(causes).find(([, holds]) => holds)?.[0],
  };
}
