import type { JSONPath } from 'jsonc-parser';
import type { ClientName, Handler } from '../../clients/client.ts';
import { shellQuote } from '../../support/text.ts';
import type { Launcher } from '../launcher.ts';

/** Clients fill in `$NAME` before any shell sees the line, so a pair of quotes parts each `$` from what follows. */
const quote = (word: string): string => shellQuote(word).replaceAll('$', () => "$''");

export const hookLine = ({ node, program }: Launcher, client: ClientName): string =>
  `${quote(node)} ${quote(program)} hook --agent ${client}`;

/** True for the line of any install, wherever Node and ctx were then. */
export const isHookLine = (command: unknown): boolean =>
  typeof command === 'string' && /\/ctx\.cjs'? hook --agent \w+$/.test(command);

export interface InstalledHandler {
  /** Its place below the event. */
  keys: JSONPath;
  handler: Handler;
}

/** ctx's handlers for one event, in the `hooks` of a settings file, which may hold anything. */
export function installedHandlers(hooks: unknown, event: string): InstalledHandler[] {
  const search = (list: unknown, above: JSONPath): InstalledHandler[] =>
    (Array.isArray(list) ? list : []).flatMap((entry, index) =>
      isHookLine(entry?.command)
        ? [{ keys: [...above, index], handler: entry }]
        : search(entry?.hooks, [...above, index, 'hooks']),
    );
  return search((hooks as Record<string, unknown> | undefined)?.[event], []);
}
