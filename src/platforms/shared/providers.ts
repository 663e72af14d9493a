// Infrastructure tools reach a cloud through its provider: a plug-in that has its own way to choose an account.
import type { DeployTarget, Lookup } from './lookup.ts';

/** One provider, or one backend, that a command would use. */
export interface ProviderUse {
  /** As the tool spells it. `*` stands for any, where the project's files do not say. */
  name: string;
  /** By their names in lower case, without `_`. A value may be unknown. */
  settings: Record<string, string>;
  /** The file that holds the settings. */
  file: string;
  /** It only keeps the tool's state. */
  isBackend?: boolean;
  /** It falls back on the files of the platform's own program without being told to. */
  findsOwnFiles?: boolean;
}

/** What a platform is to such tools. */
export interface AsProvider {
  /** The names of its providers and backends, separated by spaces. */
  names: string;
  /** The target that one of them would use. */
  aim(use: ProviderUse, lookup: Lookup): DeployTarget | undefined;
}

export const ANY_PROVIDER: ProviderUse = { name: '*', settings: {}, file: '' };

export const settingName = (key: string): string => key.toLowerCase().replaceAll('_', '');
