// What one `ctx switch` changes in the shell that ran it.
import { z } from 'zod';
import { attempt } from '../../support/errors.ts';
import type { Env } from '../../support/host.ts';
import { DIALECTS, type ShellName } from './dialects.ts';
import { PREVIOUS_VARIABLE } from './wrapper.ts';

export interface ShellTarget {
  repo: string;
  folder: string;
  env: Record<string, string>;
}

/** Null stands for a variable that is not set. */
type Values = Record<string, string | null>;

// CTX_RESTORE holds this. It is exported, so that a shell started from a switched one can switch away too.
const savedSchema = z.object({
  version: z.literal(1),
  before: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.string().nullable()),
});

/** What the variables that the switch in force has set were before it. */
const savedValues = (env: Env): Values =>
  attempt(() => savedSchema.parse(JSON.parse(env.CTX_RESTORE ?? '')).before) ?? {};

function newValues(env: Env, target: ShellTarget | undefined): Values {
  const saved = savedValues(env);
  if (!target) return { ...saved, CTX_ACTIVE: null, CTX_RESTORE: null };
  const unswitched = { ...env, ...saved };
  const before = Object.fromEntries(Object.keys(target.env).map((name) => [name, unswitched[name] ?? null]));
  return { ...saved, ...target.env, CTX_ACTIVE: target.repo, CTX_RESTORE: JSON.stringify({ version: 1, before }) };
}

/** The script that moves a shell with this environment to a repo or, with no target, ends its switch. */
export function switchScript(shell: ShellName, env: Env, target: ShellTarget | undefined): string {
  const dialect = DIALECTS[shell];
  const left = env.CTX_ACTIVE;
  return [
    ...(target ? [dialect.enter(target.folder)] : []),
    ...Object.entries(newValues(env, target)).map(([name, value]) =>
      value === null ? dialect.unset(name) : dialect.export(name, value),
    ),
    ...(left && left !== target?.repo ? [dialect.remember(PREVIOUS_VARIABLE, left)] : []),
    '',
  ].join('\n');
}

/** The environment that the shell has after that script. */
export function environmentAfter(env: Env, target: ShellTarget): Env {
  const entries = Object.entries({ ...env, ...newValues(env, target) });
  return Object.fromEntries(entries.map(([name, value]) => [name, value ?? undefined]));
}
