import { type Options, parseOptions } from '../../support/options.ts';

export const parsePushOptions = (args: readonly string[]): Options =>
  parseOptions(args, {
    valued: '-o --push-option --repo --receive-pack --exec --recurse-submodules',
    flags: `--all --branches --mirror --delete --tags --follow-tags --dry-run --porcelain --force --force-with-lease
      --force-if-includes --no-force --no-force-with-lease --no-dry-run --set-upstream --prune --progress --atomic`,
  });

/** The last of an option and its `--no-` form decides. */
export function isOn({ list }: Options, long: string, short?: string): boolean {
  const negation = long.replace('--', '--no-');
  const last = list.findLast(({ name }) => name === long || name === short || name === negation);
  return last !== undefined && last.name !== negation;
}

export const isDryRun = (options: Options): boolean => isOn(options, '--dry-run', '-n');
