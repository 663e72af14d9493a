import { isFolder, listFolder } from '../support/files.ts';
import type { Lookup } from './shared/lookup.ts';
import type { Resolver } from './shared/types.ts';

const CONFIG_NAME = /^fly([.-].+)?\.toml$/;

function configFile(lookup: Lookup): string {
  const given = lookup.path(lookup.hints.config ?? '.');
  return isFolder(given) ? `${given}/fly.toml` : given;
}

export const fly: Resolver = {
  resolve: (lookup) => lookup.argument() ?? lookup.variable('FLY_APP') ?? lookup.setting(configFile(lookup), ['app']),
  markers: CONFIG_NAME,
  propose: (lookup) =>
    listFolder(lookup.cwd)
      .filter(({ name }) => CONFIG_NAME.test(name))
      .map(({ name }) => lookup.setting(lookup.path(name), ['app'])?.names[0]),
};
