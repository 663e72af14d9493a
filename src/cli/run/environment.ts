import { KNOWN_NAMES } from '../../guards/registry.ts';
import { environmentAfter } from '../../install/shell/switch-script.ts';
import { readRegistrySource } from '../../registry/parse.ts';
import { scopeName } from '../../session/situation.ts';
import type { WorkScope } from '../../state/pins.ts';
import type { Env } from '../../support/host.ts';
import { expandHome } from '../../support/paths.ts';
import type { Workspace } from '../command.ts';

/** Nothing runs without these, whoever set them. */
const ESSENTIAL = /^(PATH|HOME)$/;

/** The user's environment as `ctx switch` would leave it, less every variable that still has another context's value. */
export function sessionEnvironment({ host, file }: Workspace, scope: WorkScope, folder: string): Env {
  const contexts = Object.entries(readRegistrySource(file, KNOWN_NAMES).contexts ?? {});
  const settings = contexts.flatMap(([context, entry]) =>
    Object.entries(entry?.env ?? {}).map(([name, text]) => ({
      context,
      name,
      text,
      value: expandHome(text, host.home),
    })),
  );
  const own = Object.fromEntries(
    settings.filter(({ context }) => context === scope.context).map(({ name, value }) => [name, value]),
  );
  // The first of these would hand the old values on, and the second may name another client's folder.
  const { CTX_RESTORE, OLDPWD, ...env } = environmentAfter(host.env, {
    repo: scopeName(scope) ?? '',
    folder,
    env: own,
  });
  const isOthers = (variable: string, now: string | undefined): boolean =>
    !(variable in own || ESSENTIAL.test(variable)) &&
    settings.some(({ name, text, value }) => name === variable && (now === value || now === text));
  return { ...Object.fromEntries(Object.entries(env).filter(([name, now]) => !isOthers(name, now))), PWD: folder };
}
