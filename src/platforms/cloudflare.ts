import { attempt } from '../support/errors.ts';
import { keysAt, textAt } from './shared/config-files.ts';
import type { Lookup } from './shared/lookup.ts';
import type { DeployTarget, Resolver } from './shared/types.ts';

/** wrangler looks all the way up for each name before it tries the next. */
const configFile = (lookup: Lookup): string | undefined =>
  lookup.hints.config
    ? lookup.path(lookup.hints.config)
    : (lookup.nearest('wrangler.json') ?? lookup.nearest('wrangler.jsonc') ?? lookup.nearest('wrangler.toml'));

function configOf(lookup: Lookup): unknown {
  const file = configFile(lookup);
  return file && lookup.files.data(file);
}

/** An environment is a Worker of its own. A Pages project stays the same in all of them. */
function nameIn(config: unknown, environment: string | undefined): string | undefined {
  const name = textAt(config, 'name');
  if (!environment || textAt(config, 'pages_build_output_dir')) return name;
  return textAt(config, 'env', environment, 'name') ?? (name && `${name}-${environment}`);
}

/** The Worker or Pages project, and then the account around it. The registry may list either. */
function resolve(lookup: Lookup): DeployTarget | undefined {
  const typed = lookup.argument();
  const config = typed ? attempt(() => configOf(lookup)) : configOf(lookup);
  const environment = lookup.hints.variant ?? lookup.env.CLOUDFLARE_ENV;
  const file = configFile(lookup) ?? '';
  const account =
    lookup.inFile(file, textAt(config, 'env', environment ?? '', 'account_id') ?? textAt(config, 'account_id')) ??
    lookup.variable('CLOUDFLARE_ACCOUNT_ID');
  const project = typed ?? lookup.inFile(file, nameIn(config, environment));
  return project ? { ...project, names: [...project.names, ...(account?.names ?? [])] } : account;
}

export const cloudflare: Resolver = {
  resolve,
  markers: /^wrangler\.(toml|jsonc?)$/,
  propose(lookup) {
    const config = configOf(lookup);
    return [undefined, ...keysAt(config, 'env')].map((environment) => nameIn(config, environment));
  },
};
