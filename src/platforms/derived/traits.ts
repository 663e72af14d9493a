// What the platforms say of themselves, as plain data. The build works it out, so using it loads no platform.
import { words } from '../../support/text.ts';
import { PLATFORMS } from '../index.ts';
import { others } from '../others.ts';
import type { Provider } from '../shared/platform.ts';

const PROVIDERS: readonly Provider[] = [...PLATFORMS, others];
const CLIS = PROVIDERS.flatMap(({ clis }) => Object.entries(clis));
const listed = (key: Exclude<keyof Provider, 'clis'>): string[] => PROVIDERS.flatMap((each) => words(each[key] ?? ''));

export const PLATFORM_TRAITS = PLATFORMS.map(
  ({ name, noun, variables = '', toolNames = '', pushUrl, sharesTargetsWith, namesAreLocal }) => ({
    name,
    noun,
    variables: words(variables),
    toolNames: [name, ...words(toolNames)],
    pushUrl: pushUrl?.source,
    sharesTargetsWith,
    namesAreLocal,
  }),
);

export const PLATFORM_NAMES: readonly string[] = PLATFORMS.map(({ name }) => name);
export const TARGET_VARIABLES: readonly string[] = PLATFORM_TRAITS.flatMap(({ variables }) => variables);
export const PLATFORM_CREDENTIALS: readonly string[] = listed('credentials');
export const PLATFORM_CREDENTIALS_FOLDERS: readonly string[] = listed('credentialsFolder');
export const PLATFORM_REMOTE_TOOLS: readonly string[] = listed('remoteTools');

/** Separated by spaces. */
export const CLI_NAMES: string = CLIS.map(([names]) => names).join(' ');

/** Each npm package with the program that it holds under another name. */
export const CLI_PACKAGES: Record<string, string> = Object.fromEntries(
  CLIS.flatMap(([names, cli]) => ('package' in cli ? [[cli.package, words(names)[0]]] : [])),
);
