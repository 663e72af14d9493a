import { forgeRules } from './forge.ts';
import { leakRules } from './leaks.ts';
import { sendingRules } from './sending.ts';
import { wipeRules } from './wipes.ts';

export const outgoingRules = [...forgeRules, ...leakRules, ...sendingRules, ...wipeRules];
