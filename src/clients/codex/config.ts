import { attempt } from '../../support/errors.ts';
import type { Fields } from '../../support/fields.ts';
import { readText, type TextSource } from '../../support/files.ts';
import { parseToml } from '../../support/formats.ts';

export interface HookState {
  trusted_hash?: string;
  enabled?: boolean;
}

export interface CodexConfig extends Fields {
  features?: Fields;
  hooks?: { state?: Record<string, HookState> };
  default_permissions?: string;
  sandbox_mode?: string;
  sandbox_workspace_write?: { network_access?: boolean; writable_roots?: string[] };
  projects?: Record<string, { trust_level?: string }>;
}

/** One layer of Codex's settings. Empty if the file is missing or damaged. */
export const readConfig = (file: string, read: TextSource = readText): CodexConfig =>
  attempt(() => parseToml(read(file) ?? '') as CodexConfig) ?? {};
