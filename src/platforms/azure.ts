import { attempt } from '../support/errors.ts';
import { listAt, textAt, valueAt } from './shared/config-files.ts';
import { type Lookup, withAliases } from './shared/lookup.ts';
import type { Resolver } from './shared/types.ts';

const profileFile = (lookup: Lookup): string => `${lookup.folder('AZURE_CONFIG_DIR', '.azure')}/azureProfile.json`;

const subscriptions = (lookup: Lookup): unknown[] => listAt(lookup.files.data(profileFile(lookup)), 'subscriptions');

const namesOf = (subscription: unknown) => [textAt(subscription, 'name'), textAt(subscription, 'id')];

export const azure: Resolver = {
  resolve(lookup) {
    const chosen = lookup.argument() ?? lookup.selected();
    if (chosen) return withAliases(chosen, attempt(() => subscriptions(lookup).map(namesOf)) ?? []);
    const current = subscriptions(lookup).find((each) => valueAt(each, 'isDefault') === true);
    return lookup.inFile(profileFile(lookup), ...namesOf(current));
  },
  selectionStore: profileFile,
};
