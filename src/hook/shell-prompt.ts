// `ctx current --short`, which runs for every prompt and status line, so it loads no more than the hook does.
import fs from 'node:fs';
import { loadRegistry } from '../guards/registry.ts';
import { createOwners } from '../registry/owner.ts';
import { activeScope, callerOf } from '../session/choose.ts';
import { scopeName } from '../session/situation.ts';
import { attempt } from '../support/errors.ts';
import { createHost, type Host } from '../support/host.ts';
import { readStandardInput, writeAll } from '../support/stdio.ts';
import { MEGABYTE } from '../support/units.ts';

/**
 * Claude Code describes the session to a status line's command on standard input, which is read only if the
 * environment lacks the id. Anyone else's input is left alone: it may never end, or be meant for the next command.
 */
function asStatusLine(host: Host): Host | undefined {
  const launchDir = host.env.CLAUDE_PROJECT_DIR;
  if (!launchDir || host.env.CLAUDE_CODE_SESSION_ID || fs.fstatSync(0).isCharacterDevice()) return undefined;
  const session: unknown = JSON.parse(readStandardInput(MEGABYTE)).session_id;
  if (typeof session !== 'string') return undefined;
  return { ...host, cwd: launchDir, env: { ...host.env, CLAUDE_CODE_SESSION_ID: session } };
}

function activeName(host: Host): string | undefined {
  const { registry } = loadRegistry(host);
  const owners = createOwners(host, registry);
  return scopeName(activeScope(host, registry, owners, callerOf(host, registry, owners)));
}

/** Prints the name or nothing. A prompt is no place for an error; `ctx current` explains. */
export async function main(_args: string[], program: string): Promise<number> {
  const host = createHost(program);
  const name = attempt(() => activeName(attempt(() => asStatusLine(host)) ?? host));
  if (name) writeAll(1, `${name}\n`);
  return 0;
}
