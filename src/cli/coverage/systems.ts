// The clusters, cloud accounts and ssh hosts of this machine that no context owns.
import type { Check } from '../../install/doctor/check.ts';
import { groupBy } from '../../support/groups.ts';
import { shellQuote, someOf } from '../../support/text.ts';
import type { OwnedAsset } from '../inventory/owners.ts';

const MAX_NAMED = 6;

export const listed = (names: readonly string[]): string => someOf(names, MAX_NAMED);

/** A command that changes a context. A value that starts with a dash needs the `=`. */
export const addCommand = (context: string, options: ReadonlyArray<[flag: string, value: string]>): string =>
  [
    `ctx add --no-repo -c ${context}`,
    ...options.map(([flag, value]) => `--${flag}${value.startsWith('-') ? '=' : ' '}${shellQuote(value)}`),
  ].join(' ');

function optionsFor({ key, service, names }: OwnedAsset): Array<[string, string]> {
  if (key === 'targets') return names.map((name) => ['target', `${service}:${name}`]);
  return names.map((name) =>
    key === 'accounts' ? ['set', `accounts.${service}=${name}`] : [key === 'hosts' ? 'host' : 'mcp-server', name],
  );
}

/** As in "aws profiles dev, prod; ssh host db". */
export const describeAssets = (assets: readonly OwnedAsset[]): string =>
  [...groupBy(assets, ({ noun }) => noun)]
    .map(([noun, same]) => `${noun}${same.length > 1 ? 's' : ''} ${listed(same.map(({ names }) => names[0] ?? ''))}`)
    .join('; ');

/** What bears a context's name, and is not its own yet. */
export function namesakeChecks(context: string, assets: readonly OwnedAsset[]): Check[] {
  const named = assets.filter(({ namesake, key }) => namesake === context && key !== 'accounts');
  if (named.length === 0) return [];
  const message = `Named after it, but open to every context: ${describeAssets(named)}.`;
  return [
    {
      id: 'coverage.unowned',
      status: 'warn',
      subject: context,
      message,
      fix: addCommand(context, named.flatMap(optionsFor)),
    },
  ];
}

/** One line for each kind, with the command for the first of them. */
export function unownedChecks(assets: readonly OwnedAsset[]): Check[] {
  const unowned = assets.filter(
    ({ owners, namesake, key }) => owners.length === 0 && (!namesake || key === 'accounts'),
  );
  const about = { id: 'coverage.unowned', subject: 'No owner' };
  const gaps = [
    ...groupBy(
      unowned.filter(({ mayBeCommon }) => !mayBeCommon),
      ({ noun }) => noun,
    ).values(),
  ];
  const common = unowned.filter(({ mayBeCommon }) => mayBeCommon);
  return [
    ...gaps.map(
      (same): Check => ({
        ...about,
        status: 'warn',
        message: `Open to every context: ${describeAssets(same)}.`,
        fix: addCommand('CONTEXT', same.slice(0, 1).flatMap(optionsFor)),
      }),
    ),
    ...(common.length
      ? [{ ...about, status: 'ok' as const, message: `Taken to serve every context: ${describeAssets(common)}.` }]
      : []),
  ];
}
