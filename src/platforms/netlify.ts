import type { Lookup } from './shared/lookup.ts';
import type { Resolver } from './shared/types.ts';

const stateFile = (lookup: Lookup): string | undefined => lookup.nearest('.netlify/state.json');

export const netlify: Resolver = {
  resolve: (lookup) =>
    lookup.argument() ??
    lookup.variable('NETLIFY_SITE_ID') ??
    lookup.selected() ??
    lookup.setting(stateFile(lookup), ['siteId']),
  selectionStore: (lookup) => stateFile(lookup) ?? lookup.cwd,
  markers: /^(\.netlify|netlify\.toml)$/,
};
