import type { Call } from '../../../shell/call.ts';
import { readText } from '../../../support/files.ts';
import type { Options } from '../../../support/options.ts';
import { matchesWildcard } from '../../../support/patterns.ts';
import { words } from '../../../support/text.ts';

const SETTING = /^\s*(\w+)[\s=]+"?(.*?)"?\s*$/;

function matchesAny(alias: string, patterns: readonly string[]): boolean {
  const matching = patterns.filter((pattern) => matchesWildcard(alias, pattern.replace(/^!/, '')));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

/** The host that ssh would reach for `[user@]alias`. As in ssh, the first `HostName` that applies wins. */
export function realHost(call: Call, address: string, options?: Options): string {
  const alias = address.replace(/^.*@/, '').toLowerCase();
  const config = options?.value('-F') ?? `${call.host.home}/.ssh/config`;
  let applies = true;
  for (const line of [...(options?.values('-o') ?? []), ...(readText(call.path(config)) ?? '').split('\n')]) {
    const [, name, value = ''] = SETTING.exec(line.toLowerCase()) ?? [];
    if (name === 'host' || name === 'match') applies = name === 'host' && matchesAny(alias, words(value));
    else if (name === 'hostname' && applies) return value.replaceAll('%h', alias);
  }
  return alias;
}
